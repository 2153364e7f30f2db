// @ts-check
// Where the scripts of special forms, the screen's and a game's alike, make themselves known.

/** @type {Record<string, Kit.Builder>} */
export const special = {};

/** @type {Kit.Extras} */
export const extras = { care: () => null, tagActions: () => [], notices: async () => [] };

/**
 * @param {Record<string, Kit.Builder>} builders by the id of their form
 * @param {Partial<Kit.Extras>} more
 */
export function register(builders, more = {}) {
  Object.assign(special, builders);
  Object.assign(extras, more);
}
