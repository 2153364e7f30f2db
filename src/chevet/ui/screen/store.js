// What the screen knows, and the one way in which it changes the campaign.
import { t, toast } from "../lib.js";
import { addressOf, call, follow as followView, send, showPage } from "../transport.js";

export const store = { screen: null, options: null, selection: [], lent: false };

const listeners = { screen: new Set(), selection: new Set() };

// Returns how to stop listening.
export function on(topic, listener) {
  listeners[topic].add(listener);
  return () => listeners[topic].delete(listener);
}

const tell = (topic) => [...listeners[topic]].forEach((listener) => listener(store[topic]));

export const say = (key, params) => t(`screen.${key}`, params);
export const ask = call;
export const follow = (onScreen, onLink, onEnd) => followView("screen", onScreen, { onLink, onEnd });
export const loadPanel = (id) => import(`../panels/${id}.js`);
export const homeAddress = () => addressOf();
export const addressIn = (language) => addressOf({ language });
export const printRecap = () => showPage("export", { format: "html" }).catch(complain);
export const complain = (refusal) => toast(refusal.message, "error");

export const cards = () => store.screen.board.cards;
export const cardOf = (name) => cards().find((card) => card.name === name);
export const living = () => cards().filter((card) => !card.dead);
export const names = (some) => some.map((card) => card.name);
export const party = () => names(living().filter((card) => !card.npc));
export const knows = (verb) => store.options.verbs.includes(verb);
export const fieldOf = (id) => store.options.fields.find((field) => field.id === id);

// A selection is `lent` when a form or a menu made it, and not the GM: it ends when the drawer closes.
export function select(who, { lent = false } = {}) {
  Object.assign(store, { selection: who, lent });
  tell("selection");
}

export function toggleSelected(name) {
  const { selection, lent } = store;
  select(selection.includes(name) ? selection.filter((other) => other !== name) : [...selection, name], { lent });
}

// The reply to a command can come before the stream's news of it.
let revision = -1;

export async function receive(screen) {
  if (screen.homebrew !== store.screen?.homebrew) store.options = await ask("options");
  store.screen = screen;
  revision = screen.revision;
  tell("screen");
  if (!store.selection.every(cardOf)) select(store.selection.filter(cardOf));
}

// These mean something else once another screen has acted.
const TIED_TO_WHAT_IS_SHOWN = ["next", "answer", "undo", "redo", "correct", "resume", "advance"];
const underWay = new Set();

// Throws the refusal. Gives null for a command that is already on its way.
export async function perform(command, { tied = TIED_TO_WHAT_IS_SHOWN.includes(command.verb), seen = revision } = {}) {
  const key = JSON.stringify(command);
  if (underWay.has(key)) return null;
  underWay.add(key);
  try {
    const reply = await send(command, tied ? { revision: seen } : {});
    revision = Math.max(revision, reply.revision);
    if (reply.moved) toast(say(command.verb ? `moved.${command.verb}` : "moved", { line: reply.moved }));
    return reply;
  } catch (refusal) {
    // The engine's advice is a line to type, which is no help to someone who pressed a button.
    if (refusal.code === "question-pending" && command.verb) refusal.message = say("question.first");
    throw refusal;
  } finally {
    underWay.delete(key);
  }
}

// For a button with no form in which to show a refusal.
export const act = (command, options) => perform(command, options).catch(complain);

export const together = (commands) => (commands.length > 1 ? { verb: "batch", commands } : (commands[0] ?? null));
