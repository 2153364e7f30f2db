// @ts-check
// The controls that name characters.
import { icon } from "../../icons.js";
import { h } from "../../lib.js";
import { redraw } from "../dom.js";
import {
  cards,
  groups,
  isCrowded,
  names,
  onStage,
  party,
  say,
  select,
  selected,
  store,
  teams,
  toggleSelected,
} from "../store.js";
import { chip, live, markMissing, menu, remark, row, stack, toggle } from "./controls.js";

const MOST_NAMES = 12;

/** @param {{name: string}[]} some */
export const people = (some) => some.map(({ name }) => ({ id: name, label: name }));

/** Whom the form is for. It is the screen's selection, so tapping a card changes it too. */
export function whoField(label = say("who")) {
  const chips = h("div", { class: "row tight" });
  /** @param {string} key @param {string} words @param {() => void} onclick @param {boolean} pressed */
  const pill = (key, words, onclick, pressed) =>
    chip([words, pressed && icon("close")], onclick, { "aria-pressed": pressed, "data-key": key });
  /** @param {string} name @param {boolean} pressed */
  const one = (name, pressed) => pill(name, name, () => toggleSelected(name), pressed);

  const wholes = () =>
    groups().map((some) => pill(`all ${some.word}`, some.label, () => select(some.names, { group: some }), false));
  const offered = () => [
    wholes(),
    (isCrowded() ? party() : names(onStage())).slice(0, MOST_NAMES).map((name) => one(name, false)),
  ];

  function otherGroup() {
    const all = groups();
    /** @param {{target: HTMLSelectElement}} event */
    const onchange = ({ target }) => {
      const group = all[target.selectedIndex - 1];
      select(group.names, { group });
    };
    const options = [say("who.other"), ...all.map(({ label }) => label)].map((label) =>
      h("option", { value: label }, label),
    );
    return h("select", { class: "chip", "aria-label": say("who.other"), "data-key": "group", onchange }, options);
  }

  // Once someone is chosen, the cards themselves are the list: the form stays short.
  function chosen() {
    const { selection, group } = store;
    const words = say("who.many", { label: group?.label ?? say("who.chosen"), count: selection.length });
    return [
      selection.length > MOST_NAMES
        ? pill("many", words, () => select([]), true)
        : selection.map((name) => one(name, true)),
      group && (isCrowded() || teams().length > 0) && otherGroup(),
    ];
  }

  const legend = h("legend", {}, label, h("span", { class: "aside" }, ` — ${say("who.hint")}`));
  return live(h("fieldset", { class: "field who" }, legend, chips), () =>
    redraw(
      chips,
      [store.selection, store.group?.word, groups(), names(onStage())],
      store.selection.length ? chosen : offered,
    ),
  );
}

/**
 * One character. It follows `proposed()` until the GM picks for himself.
 * @param {string} label
 * @param {{required?: boolean, nobody?: string, among?: () => Kit.Choice[], proposed?: () => string | undefined}} how
 */
export function person(label, { required = false, nobody = say("nobody"), among, proposed } = {}) {
  const field = menu(label, []);
  let isPicked = false;
  let offered = "";
  field.node.addEventListener("input", () => {
    isPicked = true;
  });
  live(field.node, () => {
    const options = [{ id: "", label: nobody }, ...(among?.() ?? people(cards().filter((card) => !card.dead)))];
    // An open list would close if it were drawn again.
    if (offered !== JSON.stringify(options)) field.offer(options);
    offered = JSON.stringify(options);
    if (!isPicked) field.show(proposed?.());
    markMissing(field.node, required && !field.value && label);
  });
  return field;
}

/** A secret roll is the GM's, which a player who rolls his own dice would not expect. @param {View.FormField} field */
export function secretRoll(field, initial = Boolean(field.initial)) {
  const secret = toggle(field.label, initial);
  const warning = remark(() => {
    const who = names(selected().filter((card) => card.manual && !card.npc)).join(", ");
    return secret.value && Boolean(who) && say("secret.takes-dice", { who });
  }, "warn");
  return Object.assign(secret, { node: stack(row(secret), warning) });
}
