// @ts-check
// Where the scripts of special forms, the screen's and a game's alike, make themselves known.

/** The forms of each script of `forms/` that is fetched when first needed. @type {Record<string, string[]>} */
export const SCRIPTS = {
  agenda: ["remind", "later"],
  combat: ["combat"],
  effect: ["effect"],
  epidemic: ["epidemic", "census"],
  field: ["field"],
  gauges: ["spend"],
  journey: ["journey"],
  note: ["note"],
  preparation: ["play", "prepare", "model", "team"],
  rewind: ["rewind"],
  roster: ["add", "set"],
  stock: ["stock"],
  table: ["table"],
  test: ["test"],
  travel: ["travel"],
};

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
