// @ts-check
// What the shell shows in place of a screen.
import { element } from "../../ui/kit/draw.js";
import { closeScreen } from "./frame.js";
import { say } from "./words.js";

const notice = /** @type {HTMLElement} */ (document.getElementById("notice"));

/** @type {(phrase: string, onclick: () => unknown, kind?: string) => HTMLElement} */
export const button = (phrase, onclick, kind = "") =>
  element("button", { type: "button", class: `btn ${kind}`, onclick }, say(phrase));

/**
 * @param {(string | Node | false)[]} lines
 * @param {(Node | false)[]} buttons
 */
export function showNotice(lines, ...buttons) {
  closeScreen();
  notice.hidden = false;
  notice.lastElementChild?.replaceChildren(
    ...lines.filter(Boolean).map((line) => element("p", {}, line)),
    element("div", { class: "row" }, buttons),
  );
}

export function hideNotice() {
  notice.hidden = true;
}
