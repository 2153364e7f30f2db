// @ts-check
// The controls that name characters.
import { icon } from "../../icons.js";
import { byName, control, menu, toggle } from "../../kit/controls.js";
import { h } from "../../kit/draw.js";
import { actionList, chip, row, stack } from "../../kit/widgets.js";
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

const MOST_NAMES = 12;

/** Whom the form is for. It is the screen's selection, so tapping a card changes it too. */
export function whoField() {
  /** @param {string} key @param {string} words @param {() => void} onclick @param {boolean} pressed */
  const pill = (key, words, onclick, pressed) => chip([words, pressed && icon("close")], pressed, onclick, { key });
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
    const pick = (id = "") => select(all[Number(id)].names, { group: all[Number(id)] });
    const options = all.map(({ label }, id) => ({ id, label }));
    return actionList(say("who.other"), options, pick, { key: "group", class: "chip", "aria-label": say("who.other") });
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

  const legend = h("legend", {}, say("who"), h("span", { class: "aside" }, ` — ${say("who.hint")}`));
  return h("fieldset", { class: "field who" }, legend, row(store.selection.length ? chosen : offered));
}

/**
 * One character. It follows `proposed()` until the GM picks for himself.
 * @param {string} label
 * @param {{required?: boolean, nobody?: string, among?: () => Kit.Choice[], proposed?: () => string | undefined}} how
 */
export function person(label, { required = false, nobody = say("nobody"), among, proposed } = {}) {
  const options = () => [{ id: "", label: nobody }, ...(among?.() ?? byName(cards().filter((card) => !card.dead)))];
  return menu(label, options, proposed, { required });
}

/** A secret roll is the GM's, which a player who rolls his own dice would not expect. @param {View.FormField} field */
export function secretRoll(field, initial = Boolean(field.initial)) {
  const secret = toggle(field.label, initial);
  function view() {
    const who = names(selected().filter((card) => card.manual && !card.npc)).join(", ");
    return stack(row(secret), secret.value && who && h("p", { class: "hint warn" }, say("secret.takes-dice", { who })));
  }
  return control(() => secret.value, { view });
}
