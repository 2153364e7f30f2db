// @ts-check
// What the shell shows in place of a screen.
import { h } from "../../ui/lib.js";
import { closeScreen } from "./frame.js";
import { say } from "./words.js";

const notice = /** @type {HTMLElement} */ (document.getElementById("notice"));

/** @type {(phrase: string, onclick: () => unknown, kind?: string) => HTMLElement} */
export const button = (phrase, onclick, kind = "") =>
  h("button", { type: "button", class: `btn ${kind}`, onclick }, say(phrase));

/**
 * @param {(string | Node | false)[]} lines
 * @param {(Node | false)[]} buttons
 */
export function showNotice(lines, ...buttons) {
  closeScreen();
  notice.hidden = false;
  notice.lastElementChild?.replaceChildren(
    ...lines.filter(Boolean).map((line) => h("p", {}, line)),
    h("div", { class: "row" }, buttons),
  );
}

export function hideNotice() {
  notice.hidden = true;
}
