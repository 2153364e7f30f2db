// @ts-check
// Keyboard shortcuts. The main menu lists them.
import { draw, focusOn } from "../kit/draw.js";
import { recall } from "../lib.js";
import { typeDie } from "./bars/question.js";
import { openPrognosis } from "./bars/tools.js";
import { shownCards } from "./cards/sides.js";
import { closeDrawer, openPanel } from "./drawer.js";
import { isFormOpen, openForm, returnToForm } from "./kit/form.js";
import { openMainMenu } from "./menus.js";
import { isTyping } from "./pieces.js";
import { act, knows, select, store, toggleSelected } from "./store.js";

/** @type {Record<string, string>} */
const FORMS = { d: "damage", h: "heal", a: "apply", e: "effect", t: "test", s: "advance", c: "combat" };
/** @type {Record<string, () => unknown>} */
const LETTERS = {
  n: () => store.screen.board.combat && act({ verb: "next" }),
  p: openPrognosis,
  r: () => openPanel("rules"),
  "/": () => focusOn(".command-bar input", { preventScroll: false }),
  "?": openMainMenu,
};

function back() {
  if (closeDrawer()) return;
  if (isTyping()) focusOn("main");
  else select([]);
}

/** @param {KeyboardEvent} event */
function historyKey({ key, shiftKey, target }) {
  // In a field that holds text, these keys are the field's own.
  if (isTyping() && /** @type {HTMLInputElement} */ (target).value) return null;
  const verb = { y: "redo", z: shiftKey ? "redo" : "undo" }[key.toLowerCase()];
  return verb ? () => act({ verb }) : null;
}

/** @param {KeyboardEvent} event */
function actionFor(event) {
  const key = event.key.toLowerCase();
  if (key === "escape") return back;
  if (event.altKey) return null;
  if (event.ctrlKey || event.metaKey) return historyKey(event);
  if (isTyping() || event.repeat) return null;
  // By position, since a French keyboard needs Shift for its digits.
  const digit = /^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1];
  if (digit && isFormOpen()) {
    // The key goes on, into the field that now has the caret.
    returnToForm({ typing: true });
    return null;
  }
  if (!recall("letter-keys", true)) return null;
  if (store.screen.board.question && /^\d$/.test(key)) return () => typeDie(key);
  if (knows(FORMS[key])) return () => openForm(FORMS[key]);
  const card = digit && shownCards()[Number(digit) - 1];
  return LETTERS[key] ?? (card ? () => toggleSelected(card.name) : null);
}

/** @param {KeyboardEvent} event */
export function onKey(event) {
  const action = event.key && !event.defaultPrevented && actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
  draw();
}
