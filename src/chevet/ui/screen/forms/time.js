// @ts-check
// Letting time pass.
import { toggle } from "../../kit/controls.js";
import { chip, group, row } from "../../kit/widgets.js";
import { duration, hours, spans } from "../kit/fields.js";
import { register } from "../kit/registry.js";
import { say } from "../store.js";

const SPANS = "1turn 1min 10min 30min 2h 4h 12h 2days 3days 1week 2weeks 3weeks 30days".split(" ");

/** @type {Kit.Builder} */
function advance() {
  const lasting = duration(say("advance.for"), [], { placeholder: say("advance.example") });
  const until = toggle(say("advance.until"), false, () => through.reset());
  const through = toggle(say("advance.through"), false, () => until.reset());
  /** @param {Kit.Choice} span */
  const atOnce = ({ id, label }) =>
    chip(label, null, ({ currentTarget }) => {
      lasting.set(id);
      currentTarget.form.requestSubmit();
    });
  return {
    focus: lasting,
    parts: [
      row(until, through),
      group(say("advance.at-once"), row(spans(...SPANS).map(atOnce))),
      group(say("advance.up-to"), row(hours().map(atOnce))),
      lasting,
    ],
    missing: say("missing.duration"),
    command: () =>
      (lasting.value || until.value) && {
        verb: "advance",
        duration: lasting.value,
        until: until.value,
        through: through.value,
      },
  };
}

register({ advance });
