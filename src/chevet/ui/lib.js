// @ts-check
// What every page needs: its words, a DOM builder, toasts and preferences.
import { icon } from "./icons.js";
import "./taps.js";
import "./typography.js";

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | unknown[]} Child */
/** @typedef {{ [name: string]: any } & { [name: `on${string}`]: ((event: any) => unknown) | null | undefined }} Props */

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

const LIVE_PROPERTIES = ["value", "checked", "selected"];

/** @type {(element: any, props: Props | null | undefined, children: unknown[]) => any} */
function build(element, props, children) {
  element.append(
    ...children.flat(Infinity).filter((child) => child !== null && child !== undefined && child !== false),
  );
  for (const [name, value] of Object.entries(props ?? {})) {
    if (value === null || value === undefined) continue;
    if (name === "style") {
      for (const [property, setting] of Object.entries(value)) {
        if (property.includes("-")) element.style.setProperty(property, setting);
        else element.style[property] = setting;
      }
    } else if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (LIVE_PROPERTIES.includes(name)) element[name] = value;
    else if (name.startsWith("aria-")) element.setAttribute(name, value);
    else if (value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  return element;
}

// Children are nodes or text, never markup; null, undefined and false are left out.
/** @type {<K extends keyof HTMLElementTagNameMap>(tag: K, props?: Props | null, ...children: Child[]) => HTMLElementTagNameMap[K]} */
export const h = (tag, props, ...children) => build(document.createElement(tag), props, children);
/** @type {<K extends keyof SVGElementTagNameMap>(tag: K, props?: Props | null, ...children: Child[]) => SVGElementTagNameMap[K]} */
export const svg = (tag, props, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), props, children);

// Shown at once, and gone once closed. The screen's shortcuts do not hear its keys.
/** @type {(props: Props, ...children: Child[]) => HTMLDialogElement} */
export function modal(props, ...children) {
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { ...props, onclose: () => dialog.remove(), onkeydown: (event) => event.stopPropagation() },
    children,
  );
  document.body.appendChild(dialog).showModal();
  return dialog;
}

const toasts = document.body.appendChild(h("div", { class: "toasts", role: "status" }));

// `kind` is "good", "error" or nothing.
/** @param {string} text */
export function toast(text, kind = "") {
  const note = h("p", { class: `toast ${kind}` }, text);
  toasts.replaceChildren(note);
  setTimeout(() => note.remove(), 2500 + 45 * text.length);
}

export const clearToast = () => toasts.replaceChildren();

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

/** @param {Error} refused */
export const complain = (refused) => toast(refused.message, "error");

export function themeButton() {
  const root = document.documentElement;
  const other = () => (root.dataset.theme === "light" ? "dark" : "light");
  const button = h("button", { type: "button", class: "btn quiet" });
  const label = () =>
    button.replaceChildren(icon(other() === "dark" ? "moon" : "sun"), h("span", {}, t(`screen.theme.${other()}`)));
  button.addEventListener("click", () => {
    root.dataset.theme = other();
    remember("theme", root.dataset.theme);
    label();
  });
  label();
  return button;
}
