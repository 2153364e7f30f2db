// @ts-check
// A large team, folded into one row with its counts.
import { h } from "../../lib.js";
import { button, iconButton, redraw } from "../dom.js";
import { tickBox } from "../kit/controls.js";
import { returnToForm } from "../kit/form.js";
import { openActions } from "../menus.js";
import { names, STATES, say, select, store, teams } from "../store.js";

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

/** @param {HTMLElement} node @param {Crowd} crowd @param {boolean} isOpen @param {() => void} flip */
export function drawCrowd(node, { name, word, members }, isOpen, flip) {
  const living = members.filter((card) => !card.dead);
  /** @param {string} label @param {string} state @param {View.Card[]} some */
  const part = (label, state, some) => {
    const who = names(some);
    const isChosen = who.length === store.selection.length && who.every((one, index) => one === store.selection[index]);
    const words = !state ? [word] : state in STATES ? [word, say(`word.${state}`)] : [""];
    const group = { word: word && words.join("/"), label, names: who };
    /** @param {MouseEvent} event */
    const onclick = ({ detail }) => {
      select(isChosen ? [] : who, isChosen ? {} : { group });
      if (detail) returnToForm();
    };
    return { group, props: { type: "button", "aria-pressed": isChosen, "data-key": state, onclick } };
  };
  const whole = part(name, "", living);
  const counted = Object.entries({ ...STATES, isolated: (/** @type {View.Card} */ card) => card.isolated })
    .map(([state, test]) => ({ state, some: living.filter(test) }))
    .concat({ state: "dead", some: members.filter((card) => card.dead) })
    .filter(({ some }) => some.length)
    .map(({ state, some }) => {
      const words = say(`${some.length > 1 ? "counts" : "count"}.${state}`, { count: some.length });
      const { group, props } = part(`${name} · ${say(`who.${state}`)}`, state, some);
      return { state, words, props, group };
    });
  const actions = () => {
    if (![whole, ...counted].some(({ props }) => props["aria-pressed"])) select(whole.group.names, whole);
    store.isSelectionLent = true;
    openActions();
  };
  redraw(node, [whole, counted, isOpen], () => [
    h(
      "h3",
      {},
      h(
        "button",
        { class: "name", ...whole.props },
        tickBox(),
        h("span", {}, name, h("small", {}, ` ${living.length}`)),
      ),
    ),
    h(
      "div",
      { class: "row tight" },
      counted.map(({ state, words, props }) => h("button", { class: `chip ${state}`, ...props }, words)),
      !counted.length && h("span", { class: "muted" }, say("count.none")),
    ),
    button(isOpen ? "up" : "down", say(isOpen ? "crowd.fold" : "crowd.unfold"), flip, {
      kind: "quiet",
      "data-key": "fold",
      "aria-expanded": isOpen,
    }),
    iconButton("more", `${say("more")} — ${name}`, actions),
  ]);
}
