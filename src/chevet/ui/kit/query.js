// @ts-check
// What a view must ask the application for.
import { current } from "../lib.js";
import { draw } from "./draw.js";
import { errorLine } from "./widgets.js";

// Most answers come sooner than this, and a bar that flashes by is noise.
const SLOW_MS = 400;
const VISIBLE_STEP = 0.01;

/**
 * Returns a function that a view calls with its question, and with whatever else would change the answer.
 * It asks only when those change, one question at a time, and keeps the old answer until the last one has come.
 * With no question there is no answer. Long work is stopped once no view calls for it. If it gives estimates
 * on the way, the latest is the answer, and `isRough`.
 * @template Question, Answer
 * @param {(question: Question, waiting: import("../transport.js").Waiting) => Promise<Answer>} work
 * @param {Kit.Live<number>} pause in milliseconds, for a question that is being typed
 */
export function query(work, pause = 0) {
  /** @type {{answer?: Answer, error?: string, isStale?: boolean, isSlow?: boolean, isRough?: boolean, progress?: number}} */
  let state = {};
  let [asked, isWanted, underWay, queue] = ["", false, new AbortController(), Promise.resolve()];

  /** @param {Question} question @param {AbortSignal} signal */
  async function run(question, signal) {
    /** @param {typeof state} news */
    const tell = (news) => {
      if (signal.aborted) return;
      [state, isWanted] = [news, false];
      draw();
      if (!isWanted && state.isStale) ask(null);
    };
    if (signal.aborted) return;
    const timer = setTimeout(() => tell({ ...state, isSlow: true }), SLOW_MS);
    /** @param {number} share @param {Answer} [answer] */
    const onProgress = (share, answer) => {
      const progress = Math.max(state.progress ?? 0, share);
      // The one-file page reports fifty times a second, which is no reason to draw as often.
      if (answer) tell({ ...state, progress, answer, isRough: true, isSlow: true });
      else if (progress >= (state.progress ?? 0) + VISIBLE_STEP) tell({ ...state, progress });
    };
    const outcome = await work(question, { signal, onProgress }).then(
      (answer) => ({ answer }),
      ({ message }) => ({ error: message }),
    );
    clearTimeout(timer);
    tell(outcome);
  }

  /** @param {Question | null | undefined | false | ""} question @param {unknown[]} causes */
  function ask(question, ...causes) {
    isWanted = true;
    const whole = question ? JSON.stringify([question, causes]) : "";
    if (whole === asked) return state;
    asked = whole;
    underWay.abort();
    underWay = new AbortController();
    state = question ? { answer: state.answer, isStale: true } : {};
    const { signal } = underWay;
    const enqueue = () => {
      if (question) queue = queue.then(() => run(question, signal));
    };
    setTimeout(enqueue, current(pause));
    return state;
  }
  return ask;
}

/** Work that may be refused: one at a time, so that a double tap does it once. As a child, it shows the refusal. */
export function attempts() {
  const tries = {
    error: "",
    isBusy: false,
    view: () => errorLine(tries.error),
    /** @param {() => Promise<unknown>} work */
    async run(work) {
      if (tries.isBusy) return;
      Object.assign(tries, { isBusy: true, error: "" });
      try {
        await work();
      } catch (refused) {
        tries.error = refused.message;
      }
      tries.isBusy = false;
    },
  };
  return tries;
}
