// @ts-check
// A length of time of the GM's choosing: a number and a unit.
import { h } from "../../lib.js";
import { options } from "../shared.js";
import { say } from "./words.js";

export const DAY = 86_400;
const UNITS = { minutes: 60, hours: 3600, days: DAY, weeks: 7 * DAY };
const LONGEST = 100 * 365 * DAY;

/** @param {(seconds: number | null) => void} change Gets null for what is no length of time. */
export function horizonField(change) {
  /** @type {() => number} */
  const seconds = () => Math.round(count.valueAsNumber * Number(unit.value));
  /** @type {() => void} */
  const oninput = () => change(seconds() > 0 && seconds() <= LONGEST ? seconds() : null);
  const count = h("input", { type: "number", min: 0, step: "any", inputmode: "decimal", oninput });
  const units = Object.entries(UNITS).map(([id, size]) => [size, say(`unit.${id}`)]);
  const unit = h("select", { "aria-label": say("horizon-unit"), onchange: oninput }, options(units));
  unit.value = String(DAY);

  /** @param {number} shown */
  function show(shown) {
    if (shown === seconds()) return;
    const size = [DAY, UNITS.hours].find((size) => shown % size === 0) ?? UNITS.minutes;
    [count.value, unit.value] = [String(shown / size), String(size)];
  }

  const label = h("label", { class: "field" }, h("span", {}, say("horizon")), count);
  return { element: h("div", { class: "odds-horizon" }, label, unit), show };
}
