// @ts-check
// Taking points from a gauge or from any number of the sheet, and giving some back.
import { choice, figures, menu, REPLACED, text } from "../../kit/controls.js";
import { when } from "../../kit/widgets.js";
import { fieldOf } from "../kit/derived.js";
import { register } from "../kit/registry.js";
import { say, selected, store } from "../store.js";

const NUMBERS = ["gauge", "integer", "number"];
const OTHER = "";

/** @type {Kit.Builder} */
function spend(form, preset) {
  const onCards = selected().flatMap((card) => card.gauges.map(({ id }) => id));
  const numbers = store.options.fields.filter(({ kind }) => NUMBERS.includes(kind));
  const usual = numbers.filter(({ id, kind }) => kind === "gauge" || onCards.includes(id));
  const [payable, rest] = [fieldOf(form, "gauge"), numbers.filter((field) => !usual.includes(field))];
  const options = [...usual, ...(rest.length ? [{ id: OTHER, label: say("spend.other") }] : [])];
  const gauge = choice(payable.label, options, String(preset.gauge ?? payable.options[0]?.id ?? "pv"));
  const other = menu(say("spend.which"), rest);
  const how = { value: "1", required: true, presets: figures(1, 2, 3, 4, 5, 10), ...REPLACED };
  const points = text(fieldOf(form, "amount").label, how);
  /** @param {string} sign @param {string[]} who */
  const shift = (sign, who) =>
    points.value && { verb: "set", who, fields: { [(gauge.value || other.value) + sign]: points.value } };
  const isPaid = () => payable.options.some(({ id }) => id === gauge.value);
  /** @param {string[]} who */
  const take = (who) =>
    isPaid() ? points.value && { verb: "spend", who, gauge: gauge.value, amount: points.value } : shift("-", who);
  /** @param {string[]} who */
  const give = (who) => shift("+", who);
  const parts = [gauge, when(() => gauge.value === OTHER, other), points];
  if (!preset.isKept)
    return { parts, focus: points, command: take, also: [{ label: say("spend.give"), command: give }] };
  // Inset in another form, it has no buttons of its own.
  const ways = [form.submit, say("spend.give")].map((label, id) => ({ id, label }));
  const way = choice(say("spend.way"), ways, 0);
  return { parts: [parts, way], command: (who) => (way.value ? give(who) : take(who)) };
}

register({ spend });
