// @ts-check
// Taking points from a gauge or from any number of the sheet, and giving some back.
import { choice, figures, menu, REPLACED, text } from "../../kit/controls.js";
import { chip, row, when } from "../../kit/widgets.js";
import { fieldOf } from "../kit/derived.js";
import { register } from "../kit/registry.js";
import { party, partyGroup, say, select, selected, store } from "../store.js";

const NUMBERS = ["gauge", "integer", "number"];
const OTHER = "";
const MOST_OWN = 8;
const NOW = "now";

/** @type {Kit.Builder} */
function spend(form, preset) {
  const onCards = selected().flatMap((card) => card.gauges.map(({ id }) => id));
  const numbers = store.options.fields.filter(({ kind }) => NUMBERS.includes(kind));
  const own = store.options.own_fields.filter(({ kind }) => kind !== "text").map(({ name }) => name);
  const inSight = [...onCards, ...own.slice(0, MOST_OWN), preset.gauge];
  const usual = numbers.filter(({ id, kind }) => (kind === "gauge" && !own.includes(id)) || inSight.includes(id));
  const [payable, rest] = [fieldOf(form, "gauge"), numbers.filter((field) => !usual.includes(field))];
  const options = [...usual, ...(rest.length ? [{ id: OTHER, label: say("spend.other") }] : [])];
  const gauge = choice(payable.label, options, String(preset.gauge ?? payable.options[0]?.id ?? "pv"));
  const other = menu(say("spend.which"), rest);
  const how = { value: "1", required: true, presets: figures(1, 2, 3, 4, 5, 10), ...REPLACED };
  const points = text(fieldOf(form, "amount").label, how);
  /** @param {string} sign @param {string[]} who */
  const shift = (sign, who) => points.value && { verb: "set", who, fields: { [chosen() + sign]: points.value } };
  const chosen = () => gauge.value || other.value || "";
  const isPaid = () => payable.options.some(({ id }) => id === chosen());
  /** @param {string[]} who */
  const take = (who) =>
    isPaid() ? points.value && { verb: "spend", who, gauge: chosen(), amount: points.value } : shift("-", who);
  /** @param {string[]} who */
  const give = (who) => shift("+", who);
  const parts = [gauge, when(() => gauge.value === OTHER, other), points];
  if (!preset.isKept) {
    // An inn's price, or a wage.
    const moments = [NOW, "dusk", "dawn"].map((id) => ({ id, label: say(`spend.${id}`) }));
    const due = choice(say("spend.when"), () => (own.includes(chosen()) ? moments : []), NOW);
    /** @param {(who: string[]) => Kit.Draft} move @returns {(who: string[]) => Kit.Draft} */
    const timed = (move) => (who) => {
      if ((due.value ?? NOW) === NOW) return move(who);
      const each = move(store.group?.word ? [store.group.word] : who);
      return each && { verb: "every", when: due.value, commands: [each] };
    };
    // A price is for all as often as for one.
    const everyone = () => select(party(), { group: partyGroup() });
    const isOffered = () => own.includes(chosen()) && party().length > 1 && !store.group;
    return {
      parts: [when(isOffered, row(chip(say("spend.everyone"), false, everyone))), parts, due],
      focus: points,
      command: timed(take),
      also: [{ label: say("spend.give"), command: timed(give) }],
    };
  }
  const also = [{ label: say("spend.give"), command: give }];
  if (!preset.isInset) return { parts, focus: points, command: take, also };
  const ways = [form.submit, say("spend.give")].map((label, id) => ({ id, label }));
  const way = choice(say("spend.way"), ways, 0);
  return { parts: [parts, way], command: (who) => (way.value ? give(who) : take(who)) };
}

register({ spend });
