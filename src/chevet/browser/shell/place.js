// @ts-check
// What a window shows is written after the # of its address, so that going elsewhere does not start Python again.
import { chooseLanguage } from "./words.js";

/** @typedef {{ language: string, campaign?: string, seat?: string }} Place As worker/session.py reads it. */

/** @returns {Place} */
export function currentPlace() {
  const { campaign, seat, language } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  // The TV may speak another language than the GM.
  return { campaign, seat, language: chooseLanguage(language, !seat) };
}

/** @param {Partial<Place>} place */
export function addressOfPlace(place) {
  const given = Object.entries(place).filter(([, value]) => value !== undefined);
  return `${location.href.split("#")[0]}#${new URLSearchParams(given)}`;
}
