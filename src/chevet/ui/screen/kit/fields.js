// @ts-check
// Controls that speak of the game: amounts, durations, and what the campaign names.
import { byName, choice, figures, text } from "../../kit/controls.js";
import { h } from "../../kit/draw.js";
import { page } from "../../lib.js";
import { say } from "../store.js";

/** Points or dice. Where there is no keyboard, a pad gives the usual ones in one tap. @param {string} label */
export function amount(label, props = {}) {
  const presets = figures(...Array.from({ length: 12 }, (_, index) => index + 1));
  return text(label, { kind: "amount", placeholder: say("amount.example"), required: true, presets, ...props });
}

/** Each is a `span.…` phrase, or else a duration as a line writes it. @param {string[]} ids */
export const spans = (...ids) =>
  ids.map((id) => {
    const label = page.words[`screen.span.${id}`] ?? id;
    return { id: id === "ever" ? say("span.ever-written") : label, label };
  });

/** The times of day that have a name. */
export const hours = () =>
  ["dawn", "noon", "dusk", "midnight"].map((id) => ({ id: say(`hour.${id}`), label: say(`hour.${id}`) }));

/** @param {string} label @param {Kit.Choice[]} presets @param {import("../../kit/controls.js").TextProps} props */
export const duration = (label, presets = [], props = {}) =>
  text(label, { presets, ...props, placeholder: props.placeholder || say("duration.example") });

/** One name of a list that may change while it is shown. @param {string} label @param {() => {name: string}[]} list @param {() => unknown} [onchange] */
export const nameChoice = (label, list, onchange) =>
  choice(label, () => byName(list()), undefined, { optional: true, onchange });

/** For what a switch uncovers, perhaps below the fold. @type {(block: ScrollLogicalPosition, ...parts: Kit.Child[]) => Kit.Sketch} */
export const scrolledTo = (block, ...parts) =>
  h("div", { class: "stack uncovered", onshow: (node) => node.scrollIntoView({ block }) }, parts);
