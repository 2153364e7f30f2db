// @ts-check
// What a form is about to set going, forecast before it starts: one plan, or several side by side.
import { h } from "../kit/draw.js";
import { button, footnote } from "../kit/widgets.js";
import { call } from "../transport.js";
import { asker } from "./odds/asker.js";
import { differingMeans, plansTable, unansweredLine } from "./odds/tables.js";
import { say } from "./odds/words.js";

// A form asks again at each keystroke.
const TYPING_MS = 300;

/** Returns a function that a view calls with its question. */
export function forecast() {
  const ask = asker(
    (/** @type {Asks["prognosis"]["params"]} */ question, waiting) => call("prognosis", question, waiting),
    TYPING_MS,
  );
  let shortened = { question: "", seconds: 0 };
  /** @param {{ who: string[], seconds?: number, plans: View.AskedPlan[] } | false} asked */
  return (asked) => {
    const question = JSON.stringify(asked);
    const { answer, status, busy } = ask(
      asked && shortened.question === question ? { ...asked, seconds: shortened.seconds } : asked,
    );
    if (!asked) return null;
    const { comparison, unanswered = [], shorter } = answer ?? {};
    const plans = comparison?.plans ?? [];
    /** @param {View.PlanOdds} plan */
    const head = (plan) => [plan.label, plan.arrival ? footnote(plan.arrival) : differingMeans(plan, plans)];
    const found = [
      plans.map(({ label, headline, arrival }) =>
        h(
          "p",
          { class: "odds-verdict", role: "status" },
          asked.plans.length > 1 && [h("b", {}, label), " — "],
          headline,
          asked.plans.length === 1 && arrival && ` ${arrival}`,
        ),
      ),
      comparison && plans.length > 1 && plansTable(comparison, head),
      unanswered.map(unansweredLine),
      shorter &&
        button(null, say("shorter", { within: shorter.label }), () => (shortened = { question, seconds: shorter.at })),
    ];
    return h(
      "div",
      { class: "stack pn odds-forecast" },
      status,
      h("div", { class: "stack odds-results", ...busy }, found),
    );
  };
}
