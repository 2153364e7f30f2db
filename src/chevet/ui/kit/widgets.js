// @ts-check
// The pieces that every page is built from. They hold no state.

import { icon } from "../icons.js";
import { upToDate } from "../transport.js";
import { draw, h, show } from "./draw.js";
import "../taps.js";
import "../typography.js";

/** @typedef {(event: any) => unknown} Handler */

/** @type {(tag: string, kind: string) => (...children: Kit.Child[]) => Kit.Sketch} */
const styled =
  (tag, kind) =>
  (...children) =>
    h(tag, { class: kind }, children);

export const row = styled("div", "row tight");
export const looseRow = styled("div", "row");
export const stack = styled("div", "stack");
export const columns = styled("div", "columns");
export const muted = styled("p", "muted");
export const hint = styled("p", "muted hint");
export const footnote = styled("small", "muted");

/** Shows its parts only while `condition()` holds. @type {(condition: () => unknown, ...parts: Kit.Child[]) => Kit.Child} */
export const when =
  (condition, ...parts) =>
  () =>
    Boolean(condition()) && parts;

/** @param {Kit.Child} message */
export const errorLine = (message) => h("p", { class: "error", role: "alert" }, upToDate(message));
/** @param {string} words */
export const warning = (words) => h("p", { class: "warn" }, icon("alert"), ` ${words}`);
/** @type {(kind: string, ...children: Kit.Child[]) => Kit.Sketch} */
export const badge = (kind, ...children) => h("span", { class: `tag ${kind}` }, children);
/** @type {(label: Kit.Child, control: Kit.Child) => Kit.Sketch} */
export const labelled = (label, control) => h("label", { class: "field" }, h("span", {}, label), control);
/** @type {(label: Kit.Child, ...parts: Kit.Child[]) => Kit.Sketch} */
export const group = (label, ...parts) => h("fieldset", { class: "field" }, h("legend", {}, label), parts);
/** @type {(label: Kit.Child, ...parts: Kit.Child[]) => Kit.Sketch} */
export const folded = (label, ...parts) => h("details", { class: "fold" }, h("summary", {}, label), stack(parts));
/** @type {(title: Kit.Child, ...children: Kit.Child[]) => Kit.Sketch} */
export const section = (title, ...children) => h("section", { class: "stack" }, h("h2", {}, title), children);

/** @type {(props: Kit.Props, send: Handler, ...children: Kit.Child[]) => Kit.Sketch} */
export function formWith(props, send, ...children) {
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    return send(event);
  };
  return h("form", { ...props, onsubmit }, children);
}

/** A button with no look of its own. @type {(props: Kit.Props, onclick: Handler, ...children: Kit.Child[]) => Kit.Sketch} */
export const pressable = (props, onclick, ...children) => h("button", { type: "button", onclick, ...props }, children);

/** Its label is its key, unless it is given one. @type {(symbol: string | null, label: Kit.Child, onclick: Handler, props?: Kit.Props) => Kit.Sketch} */
export function button(symbol, label, onclick, { kind = "", ...props } = {}) {
  const own = { class: `btn ${kind}`, key: typeof label === "string" ? label : null, ...props };
  return pressable(own, onclick, symbol && icon(symbol), h("span", {}, label));
}

/** @type {typeof button} */
export const quietButton = (symbol, label, onclick, props) =>
  button(symbol, label, onclick, { kind: "quiet", ...props });

/** @type {(symbol: string, label: string, onclick: Handler, props?: Kit.Props) => Kit.Sketch} */
export const iconButton = (symbol, label, onclick, props) =>
  pressable(
    { class: "btn quiet bare", key: label, "aria-label": label, title: label, ...props },
    onclick,
    icon(symbol),
  );

/** @param {Event} event */
export const prevent = (event) => event.preventDefault();

/** In a form, a click leaves the caret where it was, so that Enter still sends it. @type {Handler} */
const onmousedown = (event) => event.currentTarget.form && event.preventDefault();

/** @type {(label: Kit.Child, pressed: boolean | null, onclick: Handler, props?: Kit.Props) => Kit.Sketch} */
export const chip = (label, pressed, onclick, props) =>
  pressable({ class: "chip", "aria-pressed": pressed, onmousedown, ...props }, onclick, label);

export const tickBox = () => h("span", { class: "box" }, icon("check"));

/** @type {typeof chip} */
export const tickChip = (label, pressed, onclick) =>
  chip([tickBox(), label], pressed, onclick, { class: "chip toggle" });

/** @type {(label: Kit.Child, checked: boolean, change: (checked: boolean, box: HTMLInputElement) => unknown, props?: Kit.Props) => Kit.Sketch} */
export function tick(label, checked, change, props) {
  const box = h("input", {
    type: "checkbox",
    checked,
    onchange: ({ target }) => change(target.checked, target),
    ...props,
  });
  return h("label", { class: "tick" }, box, h("span", {}, label));
}

/** @type {(value: unknown, change: (typed: string) => unknown, props?: Kit.Props) => Kit.Sketch} */
export function textBox(value, change, props = {}) {
  const shared = { value, autocomplete: "off", oninput: (/** @type {any} */ { target }) => change(target.value) };
  return h(props.rows ? "textarea" : "input", { ...shared, ...props });
}

/** @typedef {Kit.Choice<unknown> | {label: string, options: Kit.Choice<unknown>[]}} Listed */

/** @param {Listed} one @returns {Kit.Child} */
const optionOf = (one) =>
  "options" in one
    ? one.options.length > 0 && h("optgroup", { label: one.label }, one.options.map(optionOf))
    : h("option", { key: one.id, value: one.id }, one.label);

/** @type {(options: Listed[], value: unknown, pick: (id: string) => unknown, props?: Kit.Props) => Kit.Sketch} */
export const dropDown = (options, value, pick, props) =>
  h("select", { value, oninput: ({ target }) => pick(target.value), ...props }, options.map(optionOf));

/** On a closed list, a key would pick the first item. @param {KeyboardEvent & {target: HTMLSelectElement}} event */
function openOnKey(event) {
  const picks = /^(Arrow\w+|Page\w+|Home|End|\S)$/.test(event.key) && !event.ctrlKey && !event.metaKey && !event.altKey;
  if (!picks || !event.target.showPicker) return;
  event.preventDefault();
  event.target.showPicker();
}

/** A list whose choice acts at once. @type {(prompt: string, options: Listed[], pick: (id: string) => unknown, props?: Kit.Props) => Kit.Sketch} */
export const actionList = (prompt, options, pick, props) =>
  dropDown([{ id: "", label: prompt }, ...options], "", (id) => id && pick(id), { onkeydown: openOnKey, ...props });

/** @type {(label: string, take: (files: File[]) => unknown, props?: Kit.Props) => Kit.Child} */
export function fileButton(label, take, props) {
  /** @param {{target: HTMLInputElement}} event */
  const onchange = ({ target }) => {
    const files = [...(target.files ?? [])];
    target.value = "";
    return files.length && take(files);
  };
  return [
    button("upload", label, ({ currentTarget }) => currentTarget.nextSibling.click()),
    // No `accept`: an iPad greys out the files whose extension it does not know.
    h("input", { type: "file", hidden: true, onchange, ...props }),
  ];
}

/** @type {(share: number, tone?: string, ...segments: Kit.Child[]) => Kit.Sketch} */
export const meter = (share, tone = "", ...segments) =>
  h("div", { class: "meter", "aria-hidden": true }, segment(share, tone), segments);
/** @type {(share: number, kind: string) => Kit.Sketch} */
export const segment = (share, kind) => h("span", { class: kind, style: { width: `${100 * share}%` } });

/** @type {(card: View.Card, ...segments: Kit.Child[]) => Kit.Sketch} */
export function healthMeter({ pv, pv_max }, ...segments) {
  const share = Math.max(0, pv ?? 0) / Math.max(1, pv_max ?? 1);
  return meter(share, share <= 0.25 ? "bad" : share <= 0.5 ? "warn" : "", segments);
}

/** The first cell of a row is its heading. A cell may be a `td` already. @type {(heads: Kit.Child[], rows: any[][], how?: {kind?: string, caption?: string}) => Kit.Sketch} */
export function table(heads, rows, { kind = "", caption } = {}) {
  const top = heads.map((words) => h("th", { scope: "col" }, words));
  const body = rows.map(([first, ...others]) => {
    const cells = others.map((cell) => (cell?.tag === "td" ? cell : h("td", {}, cell)));
    return h("tr", {}, h("th", { scope: "row" }, first), cells);
  });
  const parts = [caption && h("caption", {}, caption), h("thead", {}, h("tr", {}, top)), h("tbody", {}, body)];
  return h("table", { class: `grid ${kind}` }, parts);
}

/** Shown at once, and gone once closed. The screen's shortcuts do not hear its keys. @type {(props: Kit.Props, ...children: Kit.Child[]) => void} */
export function modal(props, ...children) {
  /** @type {Kit.Props} */
  const own = {
    onshow: (dialog) => dialog.showModal(),
    onclose: () => hide(),
    onkeydown: (key) => key.stopPropagation(),
  };
  const hide = show(h("dialog", { class: "card stack", ...props, ...own }, children));
}

/** @param {{target: Element}} click */
export const closeModal = ({ target }) => target.closest("dialog")?.close();

/** @type {Kit.Child} */
let note = null;
let noteTimer = 0;
show(h("div", { class: "toasts", role: "status" }, () => note));

/** With no text, it clears the last one. `kind` is "good", "error" or nothing. */
export function toast(text = "", kind = "") {
  note = text && h("p", { key: {}, class: `toast ${kind}` }, text);
  clearTimeout(noteTimer);
  if (text) noteTimer = setTimeout(toast, 2500 + 45 * text.length);
  draw();
}

/** @param {Error} refused */
export const complain = (refused) => toast(refused.message, "error");
