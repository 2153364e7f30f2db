// @ts-check
// The recap, on the clipboard in one tap.
import { REPLACED } from "./kit/controls.js";
import { h } from "./kit/draw.js";
import { button, closeModal, complain, modal, toast } from "./kit/widgets.js";
import { t } from "./lib.js";
import { textOf } from "./transport.js";

// Safari lends the clipboard only during the tap itself, so it is handed a promise of the text.
/** @param {Promise<string>} text */
async function write(text) {
  if (!window.ClipboardItem) return navigator.clipboard.writeText(await text);
  const blob = text.then((written) => new Blob([written], { type: "text/plain" }));
  await Promise.all([blob, navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })])]);
}

// A browser may refuse the clipboard, and always does away from the GM's own computer.
/** @param {string} text */
const offerByHand = (text) =>
  modal(
    { "aria-labelledby": "by-hand" },
    h("p", { id: "by-hand" }, t("panels.recap.copy-by-hand")),
    h("textarea", { rows: 10, readonly: true, value: text, "aria-labelledby": "by-hand", ...REPLACED }),
    button(null, t("screen.close"), closeModal),
  );

// To be called from a click, before any `await`.
export async function copyRecap(secrets = false, whole = false) {
  const text = textOf("export", { format: "markdown", secrets, whole });
  try {
    await write(text);
    toast(t(secrets ? "panels.recap.copied-secret" : "panels.recap.copied"), "good");
  } catch {
    await text.then(offerByHand, complain);
  }
}
