// @ts-check
// A question that may be slow and keeps changing: only the last one counts, and it can be watched and stopped.
import { h } from "../../lib.js";
import { call } from "../../transport.js";
import { button, refill } from "../shared.js";
import { say } from "./words.js";

/** @typedef {Asks["prognosis"]["params"]} Question */

// Most answers come sooner than this, and a bar that flashes by is noise.
const SLOW_MS = 400;

/**
 * `results` is dimmed while it is out of date, and `show` gets null when there is no answer to show.
 * @param {HTMLElement} results
 * @param {(answer: View.Prognosis | null) => void} show
 */
export function asker(results, show) {
  const status = h("div", { class: "odds-status" });
  let underWay = new AbortController();

  function stop() {
    underWay.abort();
    underWay = new AbortController();
    results.removeAttribute("aria-busy");
    refill(status);
  }

  /** @type {(message: string, question?: Question) => void} */
  function giveUp(message, question) {
    stop();
    show(null);
    const again = question && button(null, say("retry"), () => ask(question), { "data-key": "retry" });
    refill(status, h("p", { class: question ? "muted" : "error", role: "alert" }, message), again);
  }

  /** @type {(question: Question, pause?: number) => Promise<void>} */
  async function ask(question, pause = 0) {
    stop();
    const { signal } = underWay;
    results.setAttribute("aria-busy", "true");
    await new Promise((resume) => setTimeout(resume, pause));
    const bar = h("progress", { max: 1, value: 0, "aria-label": say("working") });
    const cancel = button(null, say("cancel"), () => giveUp(say("cancelled"), question), { "data-key": "cancel" });
    setTimeout(() => signal.aborted || refill(status, h("span", {}, say("working")), bar, cancel), SLOW_MS);
    /** @param {number} share */
    const onProgress = (share) => {
      bar.value = Math.max(bar.value, share);
      if (!results.isConnected) stop();
    };
    await call("prognosis", question, { signal, onProgress }).then(
      (answer) => {
        stop();
        show(answer);
      },
      ({ message }) => signal.aborted || giveUp(message),
    );
  }

  return { status, ask, stop, giveUp };
}
