// @ts-check
// Plans side by side, and the members of a group under one plan.
import { h, percent } from "../../lib.js";
import { estimate } from "../shared.js";
import { decimal, say } from "./words.js";

/** @typedef {import("../../lib.js").Child} Child */

/** @type {(one: View.Estimate, isBad: boolean) => HTMLElement} */
function chanceCell({ chance, margin }, isBad) {
  const meter = h("span", { style: { width: `${100 * chance}%` } });
  return h(
    "td",
    {},
    h("b", {}, estimate(chance, !margin)),
    h("div", { class: `meter ${isBad ? "bad" : ""}`, "aria-hidden": true }, meter),
    margin && h("small", { class: "muted" }, say("interval", { low: percent(margin[0]), high: percent(margin[1]) })),
  );
}

// The last column is the good news.
/** @type {(corner: string, columns: string[], rows: { head: Child, estimates: View.Estimate[], chosen?: boolean }[]) => HTMLElement} */
export function chancesTable(corner, columns, rows) {
  const heads = [corner, ...columns].map((head) => h("th", { scope: "col" }, head));
  const lines = rows.map(({ head, estimates, chosen }) =>
    h(
      "tr",
      { class: chosen ? "odds-chosen" : "" },
      h("th", { scope: "row" }, head),
      estimates.map((one, column) => chanceCell(one, column < estimates.length - 1)),
    ),
  );
  return h("table", { class: "grid odds-table" }, h("thead", {}, h("tr", {}, heads)), h("tbody", {}, lines));
}

// Shelter or a better bed may change no chance, only the Fatigue or the PV.
/** @type {(plan: View.PlanOdds, plans: View.PlanOdds[]) => Child} */
export function differingMeans({ finals, exact }, plans) {
  const means = finals
    .filter(({ mean }, at) => plans.some((other) => decimal(other.finals[at].mean) !== decimal(mean)))
    .map(({ label, mean }) => [label, ...(exact ? [] : ["≈"]), decimal(mean)].join("\u00a0"));
  return means.length > 0 && h("small", { class: "muted" }, say("means", { means: means.join(", ") }));
}

/** @param {View.Unanswered} plan */
export const unansweredLine = ({ label, reason }) => h("p", { class: "warn" }, h("b", {}, label), " — ", reason);
