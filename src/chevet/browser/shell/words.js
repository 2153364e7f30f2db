// @ts-check
/// <reference path="globals.d.ts" />
// The shell's own phrases: it speaks before Python has started, and when it cannot.
import { recall, remember } from "../../ui/lib.js";

const LANGUAGES = ["fr", "en"];

/**
 * The language asked for, or else the last one used, or else the browser's.
 * @param {string | undefined} asked
 * @param {boolean} forGood
 */
export function chooseLanguage(asked, forGood) {
  if (asked && forGood) remember("language", asked);
  const wishes = [asked, recall("language"), ...navigator.languages.map((tag) => tag.slice(0, 2))];
  document.documentElement.lang = wishes.find((wish) => LANGUAGES.includes(wish)) ?? "fr";
  return document.documentElement.lang;
}

/**
 * @param {string} key
 * @param {Record<string, string>} [params]
 */
export const say = (key, params = {}) =>
  PHRASES[key][LANGUAGES.indexOf(document.documentElement.lang)].replace(/\{(\w+)\}/g, (_, name) => params[name]);
