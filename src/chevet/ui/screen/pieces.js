// @ts-check
// What several parts of the screen show in the same way.
import { icon } from "../icons.js";
import { focusOn, h } from "../kit/draw.js";
import { button } from "../kit/widgets.js";
import { percent } from "../lib.js";
import { once } from "../taps.js";
import { act, say, store } from "./store.js";

/** @type {(symbol: string | null, label: string, command: Kit.Command, props?: Kit.Props) => Kit.Sketch} */
export const commandButton = (symbol, label, command, props) =>
  button(
    symbol,
    label,
    once(() => act(command)),
    props,
  );

/** @param {View.Choice} choice */
export const choiceLabel = ({ label, chance }) => (chance === null ? label : `${label} · ${percent(chance)}`);

/** A command that the application offers. @param {View.Choice} choice @param {Kit.Props} [props] */
export const choiceButton = (choice, props) =>
  commandButton(null, choiceLabel(choice), /** @type {Kit.Command} */ (choice.command), props);

/** A kept command reads as a sentence, which unfolds to the line that would be typed. @param {{text: string, line: string}} kept */
export const inWords = ({ text, line }) =>
  line ? h("details", { key: line, class: "in-words" }, h("summary", {}, text), h("code", {}, line)) : text;

export const secretMark = () => h("span", { class: "secret-mark" }, icon("secret"), say("secret"));

/** @type {Record<string, string>} */
const KIND_ICONS = { condition: "alert", hazard: "hourglass", disease: "disease", poison: "flask", effect: "spark" };
/** @param {{id: string, kind: string}} effect */
export const effectIcon = ({ id, kind }) => icon(store.options.icons[id] ?? KIND_ICONS[kind]);

/** @param {View.Question} roll */
export function rollTerms(roll) {
  const chance = roll.chance === null ? "" : say("chance", { chance: percent(roll.chance) });
  return [roll.dice, roll.need, chance].filter(Boolean).join(" · ");
}

/** "3 sick". @param {string} state @param {number} count */
export const counted = (state, count, figure = String(count)) =>
  say(`${count > 1 ? "counts" : "count"}.${state}`, { count: figure });

export const isTyping = () => document.activeElement?.matches("input, textarea, select") ?? false;

/** Returns how to give the focus back to where it is now, or else to the table. */
export function noteFocus() {
  const control = document.activeElement;
  return () => focusOn(control?.isConnected && control !== document.body ? control : "main");
}
