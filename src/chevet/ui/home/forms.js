// @ts-check
// What the home page's forms are made of.
import { h } from "../lib.js";

/** @typedef {import("../lib.js").Child} Child */

const LONGEST_NAME = 60;
export const LEAVING = Symbol("leaving");

let busy = false;
// The browser may bring this page back as it left it.
addEventListener("pageshow", () => {
  busy = false;
});

// One thing at a time, so that a double tap makes one campaign.
/** @type {(error: HTMLElement, work: () => Promise<unknown>) => Promise<void>} */
export async function attempt(error, work) {
  if (busy) return;
  busy = true;
  error.textContent = "";
  try {
    if ((await work()) === LEAVING) return;
  } catch (refused) {
    error.textContent = refused.message;
  }
  busy = false;
}

export const errorLine = () => h("p", { class: "error", role: "alert" });

/** @type {(work: () => Promise<unknown>, ...children: Child[]) => HTMLFormElement} */
export function form(work, ...children) {
  const error = errorLine();
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    attempt(error, work);
  };
  return h("form", { class: "stack", onsubmit }, children, error);
}

/** @type {(label: string, props: import("../lib.js").Props) => [HTMLElement, HTMLInputElement]} */
export function nameField(label, props) {
  const input = h("input", { required: true, maxlength: LONGEST_NAME, autocomplete: "off", ...props });
  return [h("label", { class: "field" }, h("span", {}, label), input), input];
}
