// @ts-check
// What is true of the whole party is said once, under its cards.
import { h } from "../../kit/draw.js";
import { minus } from "../../lib.js";
import { say, store } from "../store.js";

/** @typedef {Pick<View.Card, "gauges" | "modifiers" | "notes">} Lines */

const keyOf = JSON.stringify;

/** @param {View.Card[]} heroes @returns {Lines} */
export function sharedBy(heroes) {
  const living = heroes.filter((card) => !card.dead);
  /** @type {<Line>(linesOf: (card: View.Card) => Line[]) => Line[]} */
  const common = (linesOf) =>
    living.length < 2
      ? []
      : linesOf(living[0]).filter((line) => living.every((card) => linesOf(card).some(same(line))));
  return {
    gauges: common(({ gauges }) => gauges.filter(({ id }) => store.options.travel_fields.includes(id))),
    // A spell stays on each card, where the GM looks for it at each roll.
    modifiers: common(({ modifiers, tags }) =>
      modifiers.filter(({ source }) => !tags.some(({ kind, label }) => kind === "effect" && label === source)),
    ),
    notes: common(({ notes }) => notes),
  };
}

/** @param {unknown} line */
const same = (line) => (/** @type {unknown} */ other) => keyOf(other) === keyOf(line);

/** @param {View.Card} card @param {Lines} shared @returns {View.Card} */
export const without = (card, { gauges, modifiers, notes }) => ({
  ...card,
  gauges: card.gauges.filter((line) => !gauges.some(same(line))),
  modifiers: card.modifiers.filter((line) => !modifiers.some(same(line))),
  notes: card.notes.filter((line) => !notes.includes(line)),
});

/** @param {Lines} shared */
export function sharedLines({ gauges, modifiers, notes }) {
  const lines = [
    ...gauges.map(({ label, value }) => [`${label} `, h("b", {}, minus(value))]),
    ...modifiers.map(({ text, source }) => [text, h("span", { class: "muted" }, ` · ${source}`)]),
    ...notes,
  ].map((line) => h("li", {}, line));
  return lines.length > 0 && h("div", { class: "shared" }, h("h3", {}, say("who.party")), h("ul", {}, lines));
}
