// @ts-check
// What several panels show in the same way.
import { h } from "../kit/draw.js";
import { chip, footnote, table } from "../kit/widgets.js";
import { estimate, t } from "../lib.js";

/** @type {(key: string, params?: Record<string, unknown>) => string} */
export const say = (key, params) => t(`panels.${key}`, params);

/** @param {Kit.Child[]} children */
export const panelOf = (...children) => h("div", { class: "stack pn" }, children);
/** @type {(title: Kit.Child, ...children: Kit.Child[]) => Kit.Sketch} */
export const titled = (title, ...children) => h("section", { class: "stack pn-tight" }, h("h3", {}, title), children);
/** @type {(label: string, ...chips: Kit.Child[]) => Kit.Sketch} */
export const chipGroup = (label, ...chips) => h("div", { class: "row", role: "group", "aria-label": label }, chips);
/** Dimmed while it is out of date. @type {(isStale: boolean | undefined, ...children: Kit.Child[]) => Kit.Sketch} */
export const results = (isStale, ...children) =>
  h("div", { class: "stack pn-results", "aria-busy": isStale || null }, children);

/** @param {View.DangerTable} danger */
export function dangerTable({ stat, scores, pv, down, exact, within, assumption }) {
  /** @param {number} chance */
  const cell = (chance) =>
    h("td", { class: chance >= 0.5 && "pn-grave", style: { "--share": chance } }, estimate(chance, exact));
  const rows = scores.map((score, row) => [score, ...down[row].map(cell)]);
  const caption = say(exact ? "danger.caption" : "danger.caption-sampled", { within });
  return [table([stat, ...pv.map((one) => `${one} PV`)], rows, { kind: "pn-danger", caption }), footnote(assumption)];
}

const HORIZONS = { hour: 3600, day: 86400, week: 7 * 86400, month: 30 * 86400, year: 365 * 86400 };
/** @param {number} seconds */
const written = (seconds) =>
  seconds < HORIZONS.day ? `${seconds / HORIZONS.hour} hours` : `${seconds / HORIZONS.day} days`;

/** How far a danger table looks. @type {(shown: number | undefined, pick: (duration: string) => unknown) => Kit.Child} */
export const horizons = (shown, pick) =>
  chipGroup(
    t("odds.horizon"),
    Object.entries(HORIZONS).map(([id, seconds]) =>
      chip(say(`danger.${id}`), seconds === shown, () => pick(written(seconds))),
    ),
  );

// A short opening before a colon, such as "Each day:", is what the eye looks for.
/** @param {string[]} lines */
export const ruleLines = (lines) =>
  h(
    "div",
    { class: "pn-lines" },
    lines.map((line) => {
      const [opening = ""] = line.match(/^[^:.]{1,32}:(?=\s)/) ?? [];
      return h("p", {}, opening && h("b", {}, opening), line.slice(opening.length));
    }),
  );
