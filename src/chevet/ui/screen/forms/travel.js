// @ts-check
// The conditions of the road, set once for the group.
import { chip, group, row } from "../../kit/widgets.js";
import { register } from "../kit/registry.js";
import { sharedFields, sheetFields } from "../kit/sheet-fields.js";
import { cardsOf, keepFresh, names, say, selected, store, together } from "../store.js";

/** Who is under a hazard: ticking starts it and unticking ends it. The others follow their cards. @param {View.Option} hazard */
function hazardField({ id, label }) {
  /** @type {Map<string, boolean>} */
  const ticks = new Map();
  /** @param {View.Card} card */
  const has = (card) => card.tags.some((tag) => tag.id === id);
  /** @param {string} words @param {string[]} who */
  function box(words, who) {
    const isTicked = who.every((name) => ticks.get(name) ?? cardsOf([name]).some(has));
    return chip(words, isTicked, () => who.map((name) => ticks.set(name, !isTicked)));
  }
  /** @param {string} verb @param {boolean} wanted */
  const change = (verb, wanted) => {
    const who = names(selected().filter((card) => ticks.get(card.name) === wanted && has(card) !== wanted));
    return who.length > 0 && { verb, id, who };
  };
  const boxes = () => [
    store.selection.length > 1 && box(say("who.all"), store.selection),
    store.selection.map((name) => box(name, [name])),
  ];
  return { view: () => group(label, row(boxes)), commands: () => [change("apply", true), change("remove", false)] };
}

/** @type {Kit.Builder} */
async function travel(_form, preset) {
  await keepFresh("sheets");
  const { travel_fields, travel_hazards, effects } = store.options;
  const sheet = sharedFields(sheetFields(travel_fields), preset);
  const hazards = travel_hazards.flatMap((id) => effects.filter((effect) => effect.id === id)).map(hazardField);
  return {
    parts: [sheet.parts, hazards],
    command: (who) => together(sheet.command(who), ...hazards.flatMap((hazard) => hazard.commands())),
  };
}

register({ travel });
