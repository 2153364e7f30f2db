// @ts-check
// What the screen knows, and the one way in which it changes the campaign.
import { draw } from "../kit/draw.js";
import { complain, toast } from "../kit/widgets.js";
import { page, recall, remember, t } from "../lib.js";
import { call, readAfter } from "../transport.js";

/** @typedef {{word: string, label: string, names: string[]}} Group `word` names it in a command */

/** @typedef {{name: string, steps: View.Step[], standIns?: string[], edited?: string}} Recording a scene that is being played only to be kept */

const CROWD = 10;
const LONGEST_QUOTED = 120;
const RECORDING = `recording.${page.campaign}`;
// Nothing is drawn before the first screen and its options have come.
const notYet = /** @type {any} */ (null);

export const store = {
  /** @type {View.Screen} */
  screen: notYet,
  /** @type {View.Options} */
  options: notYet,
  /** @type {{sheets?: View.Sheet[], preparation?: View.Preparation}} kept up to date while a form reads them */
  fresh: {},
  /** @type {Recording | null} */
  recording: recall(RECORDING, null),
  /** @type {View.Forewarning & {command: Kit.Command | string, revision: number} | null} about a command that was held back */
  warning: null,
  /** @type {string[]} */
  selection: [],
  /** @type {Group | undefined} what the selection is, if it was picked whole */
  group: undefined,
  // A selection that a form or a menu uses ends when the drawer closes.
  isSelectionLent: false,
};

/** @param {string} key @param {Record<string, unknown>} [params] */
export const say = (key, params) => t(`screen.${key}`, params);

/** @type {Map<string, View.Card>} */
let byName = new Map();
export const cards = () => store.screen.board.cards;
/** @param {string} name */
export const cardOf = (name) => byName.get(name);
/** @param {string[]} who */
export const cardsOf = (who) => who.flatMap((name) => byName.get(name) ?? []);
export const selected = () => cardsOf(store.selection);
export const onStage = () => cards().filter((card) => !card.dead && !card.offstage);
/** @param {{name: string}[]} some */
export const names = (some) => some.map(({ name }) => name);
export const party = () => names(onStage().filter((card) => !card.npc));
export const isCrowded = () => onStage().length > CROWD;

/** @param {string} id */
export const knows = (id) => store.options.forms.some((form) => form.id === id);
/** @param {string} id */
export const formOf = (id) => /** @type {View.Form} */ (store.options.forms.find((form) => form.id === id));

/** @returns {Group} */
export const partyGroup = () => ({ word: say("word.party"), label: say("who.party"), names: party() });

export const teams = () => store.screen.board.plans?.teams ?? [];
/** @param {View.TeamRow} team @returns {Group} */
export const teamGroup = ({ name, members }) => ({ word: name, label: name, names: members });

/** By their word in a command. @type {Record<string, (card: View.Card) => boolean>} */
export const STATES = {
  sick: (card) => card.sick,
  wounded: (card) => (card.pv ?? 0) < (card.pv_max ?? 0),
  fallen: (card) => card.down,
};

/** @type {typeof STATES} */
export const COUNTED = { ...STATES, isolated: (card) => card.isolated };

/** Those that can be picked in one tap. A few characters are as quickly picked by name. @returns {Group[]} */
export function groups() {
  /** @param {string} word @param {(card: View.Card) => boolean} test */
  const those = (word, test) => ({
    word: say(`word.${word}`),
    label: say(`who.${word}`),
    names: names(onStage().filter(test)),
  });
  const sides = [partyGroup(), those("npcs", (card) => card.npc)].filter((group) => group.names.length > 1);
  const states = isCrowded() ? Object.entries(STATES).map(([word, test]) => those(word, test)) : [];
  return [...sides, ...teams().map(teamGroup), ...states].filter((group) => group.names.length);
}

/** @param {string[]} who @param {{group?: Group}} how */
export function select(who, { group } = {}) {
  Object.assign(store, { selection: who, group });
}

/** A button on one of several cards that the GM has ticked is meant for them all. @param {string[]} who */
export function withOthersTicked(who) {
  const { selection, group, isSelectionLent } = store;
  // A form may have picked the whole party by itself.
  const isHisOwn = !(isSelectionLent && group);
  return isHisOwn && who.length === 1 && selection.includes(who[0]) ? [...selection] : who;
}

/** @param {string} name */
export function toggleSelected(name) {
  const { selection } = store;
  select(selection.includes(name) ? selection.filter((other) => other !== name) : [...selection, name]);
}

/** Until the drawer shows something else. @param {keyof typeof store.fresh} ask */
export async function keepFresh(ask) {
  Object.assign(store.fresh, { [ask]: await call(ask) });
}

// The reply to a command can come before the news of it.
let revision = -1;
export const lastRevision = () => revision;

/** @type {View.Screen} the real table, which a rehearsal hides */
let real = notYet;
// Each state of a rehearsal has a number of its own, and never one of the campaign's.
let rehearsed = -1;
let refreshed = Promise.resolve();

async function showTable() {
  const { recording } = store;
  const steps = recording?.steps.map(({ command }) => command) ?? [];
  readAfter(recording ? { steps, stand_ins: recording.standIns ?? [] } : undefined);
  const screen = recording
    ? { ...(await call("screen").catch(withoutRehearsal)), dice: [], revision: --rehearsed }
    : real;
  if (screen.homebrew !== store.screen?.homebrew) {
    store.options = await call("options");
    for (const [key, phrase] of Object.entries(store.options.phrases)) page.words[`screen.${key}`] = phrase;
  }
  for (const ask of /** @type {(keyof typeof store.fresh)[]} */ (Object.keys(store.fresh))) await keepFresh(ask);
  store.screen = screen;
  byName = new Map(cards().map((card) => [card.name, card]));
  if (!store.selection.every(cardOf)) Object.assign(store, { selection: names(selected()), group: undefined });
  draw();
}

/** So that its banner is still there, to end it. @param {Error} refused */
function withoutRehearsal({ message }) {
  readAfter();
  return { ...real, unplayed: [message] };
}

// In order, even when one of them has to fetch the forms' options first.
const refresh = () => (refreshed = refreshed.then(showTable).catch(complain));

/** @param {View.Screen} screen */
export function receive(screen) {
  [real, revision] = [screen, screen.revision];
  return refresh();
}

/** While there is a recording, commands go into it and are played on a scratch table. @param {Recording | null} recording */
export function record(recording) {
  store.recording = recording;
  remember(RECORDING, recording);
  return refresh();
}

/** @param {Recording} recording @param {Kit.Command | string} command */
async function keep(recording, command) {
  if (typeof command !== "string" && command.verb === "undo")
    await record({ ...recording, steps: recording.steps.slice(0, -Number(command.steps ?? 1)) });
  else {
    const { steps, stand_ins } = await call("rehearse", { command, stand_ins: recording.standIns ?? [] });
    await record({ ...recording, steps: [...recording.steps, ...steps], standIns: stand_ins });
  }
  return { result: {} };
}

/** The engine's advice is a line to type, which is no help to someone who pressed a button. @param {View.Explained} refusal */
export const inButtonWords = ({ code, message }) => page.words[`screen.refused.${code}`] ?? message;

// A sentence may tell a whole scene.
const cut = (/** @type {string} */ line) => (line.length > LONGEST_QUOTED ? `${line.slice(0, LONGEST_QUOTED)}…` : line);

// These mean something else once another screen has acted.
const TIED_TO_WHAT_IS_SHOWN = ["next", "answer", "undo", "redo", "correct", "resume", "advance"];
const NEVER_RECORDED = ["prepare", "model", "forget", "field", "supply", "display", "pin"];
/** A renaming goes with what is then kept under the new name. @param {Kit.Command | string} command */
const mainVerb = (command) => {
  if (typeof command === "string") return "";
  return command.verb === "batch" && Array.isArray(command.commands) ? command.commands.at(-1).verb : command.verb;
};
const underWay = new Set();

/**
 * Throws the refusal. Gives null for a command that is already on its way.
 * @param {Kit.Command | string} command
 * @param {{tied?: boolean, seen?: number, silent?: boolean, careful?: boolean}} how
 */
export async function perform(command, { tied, seen = revision, silent = false, careful = true } = {}) {
  const [key, verb] = [JSON.stringify(command), typeof command === "string" ? "" : command.verb];
  if (underWay.has(key)) return null;
  underWay.add(key);
  try {
    if (store.recording && !NEVER_RECORDED.includes(mainVerb(command))) return await keep(store.recording, command);
    const tie = (tied ?? TIED_TO_WHAT_IS_SHOWN.includes(verb)) ? { revision: seen } : {};
    const reply = await call("play", { command, ...tie, as_form: !verb, careful });
    store.warning = reply.warning ? { ...reply.warning, command, revision } : null;
    revision = Math.max(revision, reply.revision ?? revision);
    if (reply.moved_text && !silent) toast(say(verb ? `moved.${verb}` : "moved", { line: cut(reply.moved_text) }));
    else toast();
    return reply;
  } catch (refusal) {
    if (verb) refusal.message = inButtonWords(refusal);
    throw refusal;
  } finally {
    underWay.delete(key);
  }
}

/** For a button with no form in which to show a refusal. @type {(...what: Parameters<typeof perform>) => Promise<unknown>} */
export const act = (command, how) => perform(command, how).catch(complain);

/** One undo step. @param {Kit.Draft[]} drafts @returns {Kit.Draft} */
export function together(...drafts) {
  const commands = drafts.flatMap((draft) => (!draft ? [] : draft.verb === "batch" ? draft.commands : [draft]));
  return commands.length > 1 ? { verb: "batch", commands } : /** @type {Kit.Draft} */ (commands[0]);
}
