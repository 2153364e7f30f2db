// @ts-check
// What the panels have in common.

import { icon } from "../icons.js";
import { h, percent, t } from "../lib.js";

/** @typedef {import("../lib.js").Child} Child */
/** @typedef {import("../lib.js").Props} Props */
/** @typedef {(event: MouseEvent & { currentTarget: HTMLElement }) => unknown} Click */

/** @type {(key: string, params?: Record<string, unknown>) => string} */
export const say = (key, params) => t(`panels.${key}`, params);

/** @param {string} text */
export const fold = (text) =>
  text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/’/g, "'").toLowerCase().replace(/œ/g, "oe");

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

// Map.groupBy is too recent for many a GM's tablet.
/** @type {<T, K>(items: T[], keyOf: (item: T) => K) => Map<K, T[]>} */
export function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return groups;
}

/** @type {(iconName: string | null, label: Child, onclick: Click, props?: Props) => HTMLButtonElement} */
export const button = (iconName, label, onclick, props = {}) =>
  h("button", { type: "button", class: "btn", onclick, ...props }, iconName && icon(iconName), label);

/** @type {(iconName: string, label: string, onclick: Click, props?: Props) => HTMLButtonElement} */
export const iconButton = (iconName, label, onclick, props = {}) =>
  button(iconName, null, onclick, { class: "btn quiet", "aria-label": label, title: label, ...props });

/** @type {(label: Child, pressed: boolean, onclick: Click, key?: string) => HTMLButtonElement} */
export const chip = (label, pressed, onclick, key) =>
  h("button", { type: "button", class: "chip", "aria-pressed": pressed, "data-key": key, onclick }, label);

/** @param {(string | number)[][]} pairs */
export const options = (pairs) => pairs.map(([value, label]) => h("option", { value }, label));

// A list whose choice acts at once. Keys open it, since on a closed list they would pick its first item.
/** @type {(props: Props, pick: (value: string, text: string) => void, ...children: Child[]) => HTMLSelectElement} */
export function menu(props, pick, ...children) {
  const onchange = () => {
    const { value, text } = select.selectedOptions[0];
    select.value = "";
    pick(value, text);
  };
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    const picks =
      /^(Arrow\w+|Page\w+|Home|End|\S)$/.test(event.key) && !event.ctrlKey && !event.metaKey && !event.altKey;
    if (!picks || event.target !== select || !select.showPicker) return;
    event.preventDefault();
    select.showPicker();
  };
  const select = h("select", { ...props, onchange, onkeydown }, children);
  return select;
}

/** @type {(label: Child, control: HTMLElement) => HTMLElement} */
export const field = (label, control) => h("label", { class: "field" }, h("span", {}, label), control);

/** @type {(label: Child, checked: boolean, change: (checked: boolean) => unknown, key?: string) => HTMLElement} */
export const tick = (label, checked, change, key) =>
  h(
    "label",
    { class: "pn-tick" },
    h("input", { type: "checkbox", checked, "data-key": key, onchange: (event) => change(event.target.checked) }),
    h("span", {}, label),
  );

/** @type {(key: string, label: Child, ...children: Child[]) => HTMLDetailsElement} */
export const foldOut = (key, label, ...children) =>
  h(
    "details",
    { class: "pn-more", "data-key": key },
    h("summary", { "data-key": `${key}:summary` }, label),
    h("div", { class: "stack" }, children),
  );

export const errorLine = () => h("p", { class: "error", role: "alert" });

// Replaces the children of `node`. Whatever has a data-key keeps its focus, and stays open.
/** @type {(node: HTMLElement, ...children: Child[]) => void} */
export function refill(node, ...children) {
  const focused = node.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
  const open = [...node.querySelectorAll("details[open][data-key]")].map(
    (details) => details.getAttribute("data-key") ?? "",
  );
  node.replaceChildren(...h("div", {}, children).childNodes);
  for (const key of open) keyed(node, key)?.setAttribute("open", "");
  if (focused) keyed(node, focused)?.focus({ preventScroll: true });
}

/** @type {(node: HTMLElement, key: string) => HTMLElement | null} */
export const keyed = (node, key) => node.querySelector(`[data-key="${CSS.escape(key)}"]`);

// For slow answers to a question that keeps changing: one run at a time, and always a last one.
// `work` receives a function that tells whether its answer is still wanted.
/** @type {(work: (isWanted: () => boolean) => Promise<unknown>, pause?: number) => () => void} */
export function latest(work, pause = 0) {
  let [asked, served, running, timer] = [0, 0, false, 0];
  const run = async () => {
    if (running) return;
    running = true;
    while (served !== asked) {
      const mine = asked;
      served = mine;
      await work(() => mine === asked).catch(reportError);
    }
    running = false;
  };
  return () => {
    asked += 1;
    clearTimeout(timer);
    timer = setTimeout(run, pause);
  };
}

// Calls back when what `pick` takes from the screen has changed.
/** @type {(ctx: Panel.Context, pick: (screen: View.Screen) => unknown, changed: () => unknown) => void} */
export function watch(ctx, pick, changed) {
  let before = JSON.stringify(pick(ctx.screen()));
  ctx.onScreen(() => {
    const now = JSON.stringify(pick(ctx.screen()));
    if (now !== before) changed();
    before = now;
  });
}

/** @type {(chance: number, exact: boolean) => string} */
export const estimate = (chance, exact) => (exact ? percent(chance) : `≈ ${percent(chance)}`);

/** @param {View.DangerTable} danger */
export function dangerTable(danger) {
  /** @param {number} chance */
  const cell = (chance) =>
    h("td", { class: chance >= 0.5 ? "pn-grave" : "", style: { "--share": chance } }, estimate(chance, danger.exact));
  return h(
    "table",
    { class: "grid pn-danger" },
    h("caption", {}, say(danger.exact ? "danger.caption" : "danger.caption-sampled", { within: danger.within })),
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        h("th", { scope: "col" }, danger.stat),
        danger.pv.map((pv) => h("th", { scope: "col" }, `${pv} PV`)),
      ),
    ),
    h(
      "tbody",
      {},
      danger.scores.map((score, row) => h("tr", {}, h("th", { scope: "row" }, score), danger.down[row].map(cell))),
    ),
  );
}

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
