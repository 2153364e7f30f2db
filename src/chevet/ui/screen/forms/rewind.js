// @ts-check
// Several steps back through the history, or forward again, at once.
import { choice } from "../../kit/controls.js";
import { hint } from "../../kit/widgets.js";
import { call } from "../../transport.js";
import { register } from "../kit/registry.js";
import { perform, say } from "../store.js";

/** @type {Kit.Builder} */
async function rewind() {
  const { done, undone, revision } = await call("history");
  const options = [
    ...undone.map((line, index) => ({ id: -1 - index, label: say("rewind.redo", { line }) })).reverse(),
    ...done.map((line, index) => ({ id: 1 + index, label: line })),
  ];
  const step = choice(say("rewind.which"), options, undefined, { kind: "history-steps" });
  return {
    parts: [options.length ? step : hint(say("story.none"))],
    command: () => step.value !== undefined && { verb: step.value > 0 ? "undo" : "redo", steps: Math.abs(step.value) },
    // The steps were counted in the history as it was listed.
    perform: (command) => perform(command, { seen: revision }),
  };
}

register({ rewind });
