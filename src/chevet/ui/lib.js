// @ts-check
// What every page needs: its words, how it writes figures, and this browser's preferences.

/** @type {View.Page} */
export const page = JSON.parse(document.getElementById("page")?.textContent ?? "");

/** @type {(key: string, params?: Record<string, any>) => string} */
export function t(key, params = {}) {
  const phrase = page.words[key];
  if (phrase === undefined) console.error(`No phrase for ${key}`);
  return (phrase ?? key).replace(/\{(\w+)\}/g, (written, name) => params[name] ?? written);
}

// Never rounds a small risk to none, or a large one to certainty.
/** @param {number} chance */
export function percent(chance) {
  /** @type {(value: number, digits: number) => string} */
  const write = (value, digits) =>
    value.toLocaleString(page.language, { style: "percent", maximumFractionDigits: digits });
  if (chance > 1e-12 && chance < 0.001) return `< ${write(0.001, 1)}`;
  if (chance > 0.999 && chance < 1 - 1e-12) return `> ${write(0.999, 1)}`;
  return write(Math.max(0, chance), chance >= 0.1 && chance <= 0.99 ? 0 : 1);
}

/** @type {(chance: number, exact: boolean) => string} */
export const estimate = (chance, exact) => (exact ? percent(chance) : `≈ ${percent(chance)}`);

/** @param {number | string | null} value */
export const minus = (value) => String(value).replace("-", "−");

/** As a search compares it. @param {string} words */
export const fold = (words) =>
  words.normalize("NFKD").replace(/\p{M}/gu, "").replace(/[’'-]/g, " ").toLowerCase().replace(/œ/g, "oe");

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {<Value>(live: Kit.Live<Value>) => Value} */
export const current = (live) => (live instanceof Function ? live() : live);

// Map.groupBy is too recent for many a GM's tablet.
/** @type {<T, K>(items: T[], keyOf: (item: T) => K) => Map<K, T[]>} */
export function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return groups;
}

// This browser's preferences. Without storage, they are simply not kept.
/** @type {(key: string, otherwise?: any) => any} */
export function recall(key, otherwise) {
  try {
    return JSON.parse(localStorage.getItem(`chevet.${key}`) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** @type {(key: string, value: unknown) => void} */
export function remember(key, value) {
  try {
    localStorage.setItem(`chevet.${key}`, JSON.stringify(value));
  } catch {
    // See recall.
  }
}
