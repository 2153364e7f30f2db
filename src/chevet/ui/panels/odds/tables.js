// @ts-check
// Plans side by side, and the members of a group under one plan.
import { h } from "../../kit/draw.js";
import { footnote, meter, table } from "../../kit/widgets.js";
import { estimate, percent } from "../../lib.js";
import { decimal, say } from "./words.js";

/** @type {(one: View.Estimate, isBad: boolean) => Kit.Child} */
const chanceCell = ({ chance, margin }, isBad) => [
  h("b", {}, estimate(chance, !margin)),
  meter(chance, isBad ? "bad" : ""),
  margin && footnote(say("interval", { low: percent(margin[0]), high: percent(margin[1]) })),
];

// The last column is the good news.
/** @type {(corner: string, columns: string[], rows: { head: Kit.Child, estimates: View.Estimate[] }[]) => Kit.Child} */
export function chancesTable(corner, columns, rows) {
  const lines = rows.map(({ head, estimates }) => [
    head,
    ...estimates.map((one, at) => chanceCell(one, at < estimates.length - 1)),
  ]);
  return table([corner, ...columns], lines, { kind: "odds-table" });
}

/**
 * The plans side by side: a crowd's counts, or else the chances.
 * @param {View.Comparison} comparison
 * @param {(plan: View.PlanOdds) => Kit.Child} headOf
 */
export function plansTable({ plans, columns }, headOf) {
  if (!plans[0].counts.length) {
    const rows = plans.map((plan) => ({ head: headOf(plan), estimates: plan.estimates }));
    return chancesTable(say("plan"), columns, rows);
  }
  /** @param {View.CountCurve} count */
  const cell = ({ figure, band }) => [h("b", {}, figure), band && footnote(band)];
  const rows = plans.map((plan) => [headOf(plan), ...plan.counts.map(cell)]);
  return table([say("plan"), ...plans[0].counts.map(({ title }) => title)], rows, { kind: "odds-table" });
}

// Shelter or a better bed may change no chance, only the Fatigue or the PV.
/** @type {(plan: View.PlanOdds, plans: View.PlanOdds[]) => Kit.Child} */
export function differingMeans({ finals, exact }, plans) {
  const means = finals
    .filter(({ mean }, at) => plans.some((other) => decimal(other.finals[at].mean) !== decimal(mean)))
    .map(({ label, mean }) => [label, ...(exact ? [] : ["≈"]), decimal(mean)].join("\u00a0"));
  return means.length > 0 && footnote(say("means", { means: means.join(", ") }));
}

/** @param {View.Unanswered} plan */
export const unansweredLine = ({ label, reason }) => h("p", { class: "warn" }, h("b", {}, label), " — ", reason);
