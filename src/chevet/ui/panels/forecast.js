// @ts-check
// What a form is about to set going, forecast before it starts: one plan, or several side by side.
import { h } from "../lib.js";
import { asker } from "./odds/asker.js";
import { chancesTable, differingMeans, unansweredLine } from "./odds/tables.js";
import { say } from "./odds/words.js";
import { button, refill } from "./shared.js";

// A form asks again at each keystroke.
const TYPING_MS = 300;

export function forecast() {
  const results = h("div", { class: "stack odds-results" });
  const { status, ask, stop } = asker(results, show);
  /** @type {import("./odds/asker.js").Question} */
  let asked;

  /** @param {View.Prognosis | null} answer */
  function show(answer) {
    if (!answer) return refill(results);
    const { comparison, unanswered, shorter } = answer;
    const plans = comparison?.plans ?? [];
    const rows = plans.map((plan) => ({ head: [plan.label, differingMeans(plan, plans)], estimates: plan.estimates }));
    refill(
      results,
      plans.map(({ label, headline, arrival }) =>
        h(
          "p",
          { class: "odds-verdict", role: "status" },
          asked.plans.length > 1 && [h("b", {}, label), " — "],
          headline,
          arrival && ` ${arrival}`,
        ),
      ),
      comparison && plans.length > 1 && chancesTable(say("plan"), comparison.columns, rows),
      unanswered.map(unansweredLine),
      shorter && button(null, say("shorter", { within: shorter.label }), () => ask({ ...asked, seconds: shorter.at })),
    );
  }

  return {
    element: h("div", { class: "stack pn odds-forecast" }, status, results),
    stop,
    /** @param {{ who: string[], seconds?: number, plans: View.AskedPlan[] }} question */
    ask(question) {
      asked = question;
      ask(question, TYPING_MS);
    },
  };
}
