// @ts-check
// A large team, folded into one row with its counts.
import { h } from "../../kit/draw.js";
import { iconButton, quietButton, row, tickBox } from "../../kit/widgets.js";
import { openActions } from "../menus.js";
import { counted } from "../pieces.js";
import { COUNTED, names, STATES, say, select, store, teams } from "../store.js";
import { selector } from "./card.js";

const LARGE_TEAM = 8;
// Numbered copies fold even without a team, once they would fill the screen.
const MANY_COPIES = 24;
const NUMBERED = /^(.+)-\d+$/;

/** @typedef {{name: string, word: string, members: View.Card[]}} Crowd */

/** Each of `cards` is in one crowd at most. A hero with a name of his own is in none. @param {View.Card[]} cards */
export function crowdsOf(cards) {
  const free = new Map(cards.filter((card) => card.npc || NUMBERED.test(card.name)).map((card) => [card.name, card]));
  /** @type {Crowd[]} */
  const crowds = [];
  /** @param {string} name @param {string} word @param {string[]} who @param {number} most */
  const gather = (name, word, who, most) => {
    const members = who.flatMap((one) => free.get(one) ?? []);
    if (members.length <= most) return;
    for (const member of members) free.delete(member.name);
    crowds.push({ name, word: members.length === who.length ? word : "", members });
  };
  for (const { name, members } of teams()) gather(name, name, members, LARGE_TEAM);
  /** @param {string} name */
  const stemOf = (name) => NUMBERED.exec(name)?.[1] ?? [];
  for (const stem of new Set([...free.keys()].flatMap(stemOf))) {
    const copies = [...free.keys()].filter((name) => stemOf(name) === stem);
    gather(stem, "", copies, MANY_COPIES);
  }
  return crowds;
}

/** @param {Crowd} crowd @param {boolean} isOpen @param {() => void} flip */
export function crowdRow({ name, word, members }, isOpen, flip) {
  const living = members.filter((card) => !card.dead);
  /** @param {string} label @param {string} state @param {View.Card[]} some */
  const part = (label, state, some) => {
    const who = names(some);
    const isChosen = who.length === store.selection.length && who.every((one, index) => one === store.selection[index]);
    const words = !state ? [word] : state in STATES ? [word, say(`word.${state}`)] : [""];
    const group = { word: word && words.join("/"), label, names: who };
    const choose = () => select(isChosen ? [] : who, isChosen ? {} : { group });
    return { state, group, isChosen, choose };
  };
  const whole = part(name, "", living);
  const parts = Object.entries(COUNTED)
    .map(([state, test]) => ({ state, some: living.filter(test) }))
    .concat({ state: "dead", some: members.filter((card) => card.dead) })
    .filter(({ some }) => some.length)
    .map(({ state, some }) => part(`${name} · ${say(`who.${state}`)}`, state, some));
  const actions = () => {
    if (![whole, ...parts].some(({ isChosen }) => isChosen)) whole.choose();
    store.isSelectionLent = true;
    openActions();
  };
  const title = [tickBox(), h("span", {}, name, h("small", {}, ` ${living.length}`))];
  const chips = parts.map(({ state, group, isChosen, choose }) =>
    selector(
      { key: state, class: `chip ${state}`, "aria-pressed": isChosen },
      choose,
      counted(state, group.names.length),
    ),
  );
  const unfolder = { key: "fold", "aria-expanded": isOpen };
  return h(
    "article",
    // No character's name has a comma.
    { key: `${name},`, class: "crowd", "aria-label": name },
    h("h3", {}, selector({ class: "name", "aria-pressed": whole.isChosen }, whole.choose, title)),
    row(chips, !parts.length && h("span", { class: "muted" }, say("count.none"))),
    quietButton(isOpen ? "up" : "down", say(isOpen ? "crowd.fold" : "crowd.unfold"), flip, unfolder),
    iconButton("more", `${say("more")} — ${name}`, actions),
  );
}
