// @ts-check
// A prognosis may be slow, so it can be watched and stopped. Its estimate so far then stays in view.
import { h } from "../../kit/draw.js";
import { query } from "../../kit/query.js";
import { button, errorLine } from "../../kit/widgets.js";
import { store } from "../../screen/store.js";
import { say } from "./words.js";

/**
 * Returns a function that a view calls with its question.
 * @template Question, Answer
 * @param {(question: Question, waiting: import("../../transport.js").Waiting) => Promise<Answer>} work
 * @param {Kit.Live<number>} pause
 * @param {{working: string, stopped: string}} partial what to say of an answer that is not whole
 */
export function asker(work, pause, partial = { working: say("refining"), stopped: say("cancelled-rough") }) {
  const ask = query(work, pause);
  /** @type {{question: string, revision: number, answer?: Answer} | null} */
  let stopped = null;
  /** @param {Question | false} asked */
  return (asked) => {
    const [question, { revision }] = [JSON.stringify(asked), store.screen];
    // Play outdates the estimate, but only the GM starts the work again.
    if (stopped && stopped.revision !== revision) stopped = { question, revision };
    if (stopped?.question !== question) stopped = null;
    const { answer, error, isStale, isSlow, isRough, progress = 0 } = ask(!stopped && asked, revision);
    const status = h(
      "div",
      { class: "odds-status" },
      error && errorLine(error),
      stopped && [
        h("p", { class: "muted", role: "alert" }, stopped.answer ? partial.stopped : say("cancelled")),
        button(null, say("retry"), () => (stopped = null)),
      ],
      isSlow && [
        h("span", {}, isRough ? partial.working : say("working")),
        h("progress", { max: 1, value: progress, "aria-label": say("working") }),
        button(null, say("cancel"), () => (stopped = { question, revision, answer: isRough ? answer : undefined })),
      ],
    );
    return {
      answer: stopped ? stopped.answer : answer,
      isFinal: !stopped && !isRough,
      status,
      busy: { "aria-busy": (isStale && !isRough) || null },
    };
  };
}
