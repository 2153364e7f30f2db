// @ts-check
// The conditions of the road, set once for the group.
import { h } from "../../lib.js";
import { redraw } from "../dom.js";
import { live, several } from "../kit/controls.js";
import { people } from "../kit/people.js";
import { register } from "../kit/registry.js";
import { sharedFields, sheetFields } from "../kit/sheet-fields.js";
import { keepFresh, names, selected, store, together } from "../store.js";

/** Who is under a hazard: ticking starts it and unticking ends it. The others follow their cards. @param {View.Option} hazard */
function hazardField({ id, label }) {
  /** @type {Map<string, boolean>} */
  const ticks = new Map();
  /** @param {View.Card} card */
  const has = (card) => card.tags.some((tag) => tag.id === id);
  const ticked = () => names(selected().filter((card) => ticks.get(card.name) ?? has(card)));
  let list = several(label, []);
  const node = h("div", {});
  node.addEventListener("input", () => {
    const before = ticked();
    for (const name of store.selection)
      if (list.value.includes(name) !== before.includes(name)) ticks.set(name, list.value.includes(name));
  });
  live(node, () => {
    redraw(node, store.selection, () => {
      list = several(label, people(selected()), [], { all: store.selection.length > 1 });
      return list.node;
    });
    list.show(ticked());
  });
  /** @param {string} verb @param {boolean} wanted */
  const change = (verb, wanted) => {
    const who = names(selected().filter((card) => ticks.get(card.name) === wanted && has(card) !== wanted));
    return who.length > 0 && { verb, id, who };
  };
  return { node, commands: () => [change("apply", true), change("remove", false)] };
}

/** @type {Kit.Builder} */
async function travel(_form, preset) {
  await keepFresh("sheets");
  const { travel_fields, travel_hazards, effects } = store.options;
  const sheet = sharedFields(sheetFields(travel_fields), preset);
  const hazards = travel_hazards.flatMap((id) => effects.filter((effect) => effect.id === id)).map(hazardField);
  return {
    parts: [sheet, hazards],
    command: (who) => together(sheet.command(who), ...hazards.flatMap((hazard) => hazard.commands())),
  };
}

register({ travel });
