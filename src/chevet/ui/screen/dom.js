// @ts-check
// Small pieces that the whole screen is built from.
import { icon } from "../icons.js";
import { h, percent } from "../lib.js";
import { once } from "../taps.js";
import { act, say, store } from "./store.js";

/** @typedef {{kind?: string, [prop: string]: any}} ButtonProps */

/** @type {(symbol: string | null, label: import("../lib.js").Child, onclick: (event: MouseEvent) => unknown, props?: ButtonProps) => HTMLButtonElement} */
export const button = (symbol, label, onclick, { kind = "", ...props } = {}) =>
  h(
    "button",
    { type: "button", class: `btn ${kind}`, onclick, ...props },
    symbol && icon(symbol),
    h("span", {}, label),
  );

/** @type {(symbol: string | null, label: string, command: Kit.Command, props?: ButtonProps) => HTMLButtonElement} */
export const commandButton = (symbol, label, command, props = {}) =>
  button(
    symbol,
    label,
    once(() => act(command)),
    { "data-key": label, ...props },
  );

/** A button that is only a drawing. @type {(symbol: string, label: string, onclick: (event: MouseEvent) => unknown, props?: ButtonProps) => HTMLButtonElement} */
export const iconButton = (symbol, label, onclick, props = {}) =>
  h(
    "button",
    {
      type: "button",
      class: "btn quiet bare",
      "aria-label": label,
      title: label,
      "data-key": label,
      onclick,
      ...props,
    },
    icon(symbol),
  );

const focused = () => /** @type {HTMLElement} */ (document.activeElement);
export const focusTable = () => document.querySelector("main")?.focus({ preventScroll: true });

/** Returns how to give the focus back to where it is now, even if that control has been redrawn since. */
export function noteFocus() {
  const control = focused();
  const [home, { key }] = [control.closest("article, .side-head, .top, .situation"), control.dataset];
  return () => {
    const twin = key && home?.isConnected && home.querySelector(`[data-key="${CSS.escape(key)}"]`);
    const target = control.isConnected && control !== document.body ? control : twin;
    if (target instanceof HTMLElement) target.focus({ preventScroll: true });
    else focusTable();
  };
}

const drawn = new WeakMap();

/**
 * Redraws only if `data` has changed, and gives the focus back to the control with the same data-key.
 * @param {HTMLElement} container
 * @param {unknown} data
 * @param {() => unknown} draw
 */
export function redraw(container, data, draw) {
  const fingerprint = JSON.stringify([data]);
  if (drawn.get(container) === fingerprint) return;
  drawn.set(container, fingerprint);
  const hadFocus = container.contains(focused()) && focused() !== container;
  const { key } = focused().dataset;
  container.replaceChildren(.../** @type {Node[]} */ ([draw()].flat(Infinity).filter(Boolean)));
  if (!hadFocus) return;
  const controls = /** @type {HTMLElement[]} */ ([...container.querySelectorAll("[data-key]:not(:disabled)")]);
  (controls.find((control) => control.dataset.key === key) ?? controls[0])?.focus({ preventScroll: true });
}

/**
 * Makes `nodes` the children, moving as few as it can, since a node that moves loses the focus.
 * @param {HTMLElement} container
 * @param {Element[]} nodes
 */
export function arrange(container, nodes) {
  const wanted = new Set(nodes);
  for (const child of [...container.children]) if (!wanted.has(child)) child.remove();
  nodes.forEach((node, index) => {
    if (container.children[index] !== node) container.insertBefore(node, container.children[index] ?? null);
  });
}

/** @typedef {import("../lib.js").Child} Cell */

/** The first cell of each row is its heading. @param {Cell[]} heads @param {Cell[][]} rows */
export function table(heads, rows) {
  const head = heads.map((words) => h("th", { scope: "col" }, words));
  const body = rows.map(([first, ...cells]) => [
    h("th", { scope: "row" }, first),
    cells.map((cell) => h("td", {}, cell)),
  ]);
  return h(
    "table",
    { class: "grid" },
    h("thead", {}, h("tr", {}, head)),
    h(
      "tbody",
      {},
      body.map((cells) => h("tr", {}, cells)),
    ),
  );
}

export const isTyping = () => focused()?.matches("input, textarea, select") ?? false;

/** @param {string} words */
export const fold = (words) => words.normalize("NFD").replace(/\p{M}/gu, "").replace(/[’'-]/g, " ").toLowerCase();

/** @param {number} value */
export const minus = (value) => String(value).replace("-", "−");

export const secretMark = () => h("span", { class: "secret-mark" }, icon("secret"), say("secret"));

/** @type {Record<string, string>} */
const KIND_ICONS = { condition: "alert", hazard: "hourglass", disease: "disease", poison: "flask", effect: "spark" };
/** @param {{id: string, kind: string}} effect */
export const effectIcon = ({ id, kind }) => icon(store.options.icons[id] ?? KIND_ICONS[kind]);

/** @param {View.Question} roll */
export function rollTerms(roll) {
  const chance = roll.chance === null ? "" : say("chance", { chance: percent(roll.chance) });
  return [roll.dice, roll.need, chance].filter(Boolean).join(" · ");
}
