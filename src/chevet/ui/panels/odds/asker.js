// @ts-check
// A prognosis may be slow, so it can be watched and stopped.
import { h } from "../../kit/draw.js";
import { query } from "../../kit/query.js";
import { button, errorLine } from "../../kit/widgets.js";
import { store } from "../../screen/store.js";
import { call } from "../../transport.js";
import { say } from "./words.js";

/** @typedef {Asks["prognosis"]["params"]} Question */

/** Returns a function that a view calls with its question. @param {Kit.Live<number>} pause */
export function asker(pause) {
  const ask = query((/** @type {Question} */ question, waiting) => call("prognosis", question, waiting), pause);
  let cancelled = "";
  /** @param {Question | false} question */
  return (question) => {
    const whole = JSON.stringify([question, store.screen.revision]);
    if (cancelled !== whole) cancelled = "";
    const { answer, error, isStale, isSlow, progress = 0 } = ask(!cancelled && question, store.screen.revision);
    const status = h(
      "div",
      { class: "odds-status" },
      error && errorLine(error),
      cancelled && [
        h("p", { class: "muted", role: "alert" }, say("cancelled")),
        button(null, say("retry"), () => (cancelled = "")),
      ],
      isSlow && [
        h("span", {}, say("working")),
        h("progress", { max: 1, value: progress, "aria-label": say("working") }),
        button(null, say("cancel"), () => (cancelled = whole)),
      ],
    );
    return { answer, status, busy: { "aria-busy": isStale || null } };
  };
}
