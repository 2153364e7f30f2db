// Keyboard shortcuts. The main menu lists them.
import { recall } from "../lib.js";
import { commandInput } from "./command-bar.js";
import { typeDie } from "./dice.js";
import { isTyping } from "./dom.js";
import { closeDrawer, openPanel } from "./drawer.js";
import { openForm, openMainMenu, openPrognosis } from "./menus.js";
import { act, cards, select, store, toggleSelected } from "./store.js";

const LETTERS = {
  n: () => store.screen.board.combat && act({ verb: "next" }),
  d: () => openForm("damage"),
  h: () => openForm("heal"),
  a: () => openForm("apply"),
  t: () => openForm("test"),
  s: () => openForm("advance"),
  c: () => openForm("combat"),
  p: openPrognosis,
  r: () => openPanel("rules"),
  "/": () => commandInput.focus(),
  "?": openMainMenu,
};

function escape() {
  if (closeDrawer()) return;
  if (isTyping()) document.querySelector("main").focus({ preventScroll: true });
  else select([]);
}

function actionFor(event) {
  const key = event.key.toLowerCase();
  if (key === "escape") return escape;
  if (event.altKey) return null;
  if (event.ctrlKey || event.metaKey) {
    // In a field that holds text, these keys are the field's own.
    if (isTyping() && document.activeElement.value) return null;
    if (key === "y" || (key === "z" && event.shiftKey)) return () => act({ verb: "redo" });
    return key === "z" ? () => act({ verb: "undo" }) : null;
  }
  if (isTyping() || event.repeat || !recall("letter-keys", true)) return null;
  if (store.screen.board.question && /^\d$/.test(key)) return () => typeDie(key);
  // By position, since a French keyboard needs Shift for its digits.
  const digit = /^(?:Digit|Numpad)([1-9])$/.exec(event.code)?.[1];
  const card = digit && [...cards()].sort((one, other) => one.npc - other.npc)[digit - 1];
  return LETTERS[key] ?? (card ? () => toggleSelected(card.name) : null);
}

export function listenToKeys() {
  document.addEventListener("keydown", (event) => {
    const action = event.key && !event.defaultPrevented && actionFor(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
}
