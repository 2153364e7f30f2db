// @ts-check
// Reminders, and commands that will be played later or again and again.
import { choice, text } from "../../kit/controls.js";
import { h } from "../../kit/draw.js";
import { stack, when } from "../../kit/widgets.js";
import { actions } from "../kit/actions.js";
import { derive } from "../kit/derived.js";
import { duration, hours, spans } from "../kit/fields.js";
import { register } from "../kit/registry.js";
import { say, store } from "../store.js";
import { comingLine } from "../story/coming.js";

/** The GM says which he means, since `18h` may be a duration or a time of day. @param {string[]} modes */
function whenField(modes) {
  const options = modes.map((id) => ({ id, label: say(`when.${id}`) }));
  const mode = choice(say("when"), options, modes[0]);
  const span = duration(say("when.span"), spans("1turn", "10min", "1h", "6h", "1day"), { required: true });
  const hour = text(say("when.hour"), { presets: hours(), placeholder: "18:30", required: true });
  const isHour = () => mode.value === "at" || mode.value === "daily";
  return {
    view: () => stack(mode, isHour() && hour, !isHour() && span),
    repeats: () => mode.value === "every" || mode.value === "daily",
    get value() {
      const [word, written] = isHour() ? ["at", hour.value] : ["in", span.value];
      return written && (/^\d+\s*(h|$)/i.test(written) ? `${say(`when.${word}`).toLowerCase()} ${written}` : written);
    },
  };
}

function entries() {
  const all = store.screen.board.coming.filter(({ number }) => number).map((one) => comingLine({ ...one, names: [] }));
  return (
    all.length > 0 && h("section", { class: "coming inline" }, h("h3", {}, say("agenda.entries")), h("ol", {}, all))
  );
}

/** @type {Kit.Builder} */
function remind(form, preset) {
  const derived = derive(form, preset, { text: undefined, when: whenField(["in", "at"]) });
  return { ...derived, parts: [derived.parts, !preset.isKept && entries] };
}

/** @type {Kit.Builder} */
function later() {
  const [due, what] = [whenField(["in", "at", "every", "daily"]), actions(say("agenda.what"), "agenda")];
  const lasting = duration(say("agenda.for"), spans("1h", "1day", "1week"), {
    placeholder: say("agenda.until-cancelled"),
  });
  return {
    parts: [due, when(due.repeats, lasting), what, what.foreseen],
    isAimed: what.isAimed,
    command(who) {
      // A team is worked out again when the entry is played.
      const commands = what.commands(store.group?.word ? [store.group.word] : who);
      const repeated = due.repeats() && { verb: "every", for: lasting.value };
      return Boolean(due.value && commands?.length) && { verb: "later", when: due.value, commands, ...repeated };
    },
  };
}

register({ remind, later });
