// @ts-check
// What a form would do, shown while it is being filled in.
import { icon } from "../../icons.js";
import { h } from "../../kit/draw.js";
import { query } from "../../kit/query.js";
import { muted, warning } from "../../kit/widgets.js";
import { call } from "../../transport.js";
import { rollTerms } from "../pieces.js";
import { inButtonWords, say, store } from "../store.js";

const DELAY_MS = 70;

/** Bare dice would read as the whole amount, with its "+2" lost. @param {NonNullable<View.Preview["roll"]>} roll */
const terms = (roll) => (roll.need ? rollTerms(roll) : say("preview.to-roll", { dice: roll.dice }));

/** The keyboard stops there only when there is something to scroll. @param {HTMLElement} node */
const onshow = (node) =>
  new ResizeObserver(() => (node.tabIndex = node.scrollHeight > node.clientHeight ? 0 : -1)).observe(node);

/** @type {(problem: View.Explained | null | undefined, ...lines: Kit.Child[]) => Kit.Sketch} */
const box = (problem, ...lines) =>
  h("div", { class: "preview", role: "status", onshow }, lines, problem && warning(inButtonWords(problem)));

/** @param {() => Kit.Draft | string} commandNow @returns {() => Partial<View.Preview>} */
function foresee(commandNow) {
  const ask = query(
    (/** @type {Kit.Command | string} */ command) =>
      call("preview", { command, as_form: typeof command === "string" && !store.recording }),
    DELAY_MS,
  );
  return () => ask(commandNow(), store.screen.revision).answer ?? {};
}

/** In one line, and with no refusal: the command may be half typed, or meant for later. @param {() => Kit.Draft | string} commandNow */
export function linePreview(commandNow, lead = "") {
  const answer = foresee(commandNow);
  return () => {
    const { lines = [], roll } = answer();
    const parts = [...lines, ...(roll ? [`${roll.text} (${terms(roll)})`] : [])];
    return parts.length > 0 && h("p", { key: "foreseen", class: "foreseen muted" }, [lead, ...parts].join(" "));
  };
}

/** @param {() => Kit.Draft} commandNow */
export function preview(commandNow) {
  const answer = foresee(commandNow);
  return () => {
    const { lines = [], more = 0, roll, problem } = answer();
    return box(
      problem,
      lines.map((line) => h("p", {}, line)),
      more > 0 && muted(say("preview.more", { count: more })),
      roll && h("p", { class: "to-roll" }, icon("dice"), ` ${roll.text} `, h("span", { class: "muted" }, terms(roll))),
    );
  };
}

/**
 * The journeys and stocks as they would stand after a command. There are none while it is incomplete or refused.
 * @param {(who: string[]) => Kit.Draft} commandOf
 * @param {(plans: View.Plans | null) => Kit.Child} tell
 */
export function afterwards(commandOf, tell) {
  const ask = query((/** @type {Kit.Command} */ command) => call("plans-after", { command }), DELAY_MS);
  const answer = () => ask(commandOf(store.selection), store.screen.revision).answer;
  const plans = () => answer()?.plans ?? null;
  return { plans, view: () => box(answer()?.problem, tell(plans())) };
}
