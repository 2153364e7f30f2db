// @ts-check
// A form's fields, from its verb's declaration. A special form replaces only those that it must.
import {
  choice,
  control,
  figures,
  flow,
  menu,
  number,
  REPLACED,
  readAs,
  several,
  text,
  toggle,
} from "../../kit/controls.js";
import { focusOn, h } from "../../kit/draw.js";
import { button, columns, folded, stack } from "../../kit/widgets.js";
import { unreachable } from "../drawer.js";
import { cardOf, say, selected, store } from "../store.js";
import { amount, duration, spans } from "./fields.js";
import { person } from "./people.js";
import { picker } from "./picker.js";
import { SCRIPTS, special } from "./registry.js";

const MOST_CHIPS = 14;

/** @param {View.Form} form @param {string} key */
export const hasField = (form, key) => form.fields.some((field) => field.key === key);
/** @param {View.Form} form @param {string} key */
export const fieldOf = (form, key) => /** @type {View.FormField} */ (form.fields.find((field) => field.key === key));

/** An amount with its damage type, and as many more as the hit has. @param {View.FormField} field */
function hitParts({ label, options }) {
  const [points, type] = [amount(label), choice(say("damage.type"), options, options[0].id)];
  /** @type {{amount: Kit.Control, type: Kit.Control}[]} */
  const others = [];
  const add = () => others.push({ amount: text(label, { onshow: focusOn }), type: menu(say("damage.type"), options) });
  const written = () =>
    [{ amount: points, type }, ...others].map((part) => ({ amount: part.amount.value, type: part.type.value }));
  return control(() => points.value && written().filter((part) => part.amount), {
    id: points.id,
    view: () => stack(points, options.length > 1 && type),
    extra: () => [others.map((part) => columns(part.amount, part.type)), button("plus", say("damage.another"), add)],
    get traits() {
      return written().map((part) => part.type);
    },
  });
}

/** @param {View.FormField} field */
function integers({ label }) {
  const words = (typed = "") => typed.split(/[\s,;]+/).filter(Boolean);
  const isReadable = (typed = "") => words(typed).every((word) => /^\d+$/.test(word));
  const field = text(label, { required: true, placeholder: "38 7 12", isReadable });
  const read = () => words(field.value).map((word) => (word === "00" ? 100 : +word));
  return readAs(field, () => (field.value && !field.isMisread() ? read() : undefined));
}

/** @param {View.FormField} field @param {string | undefined} value */
function word({ label, options, searched, required, initial, placeholder }, value) {
  if (searched.length) return picker(label, searched, { initial: value, required });
  if (!options.length) return text(label, { value, required, placeholder, ...REPLACED });
  const optional = !required && initial === null;
  // An id in capitals is the abbreviation that the book prints.
  const brief = options.map(({ id, label }) => ({
    id,
    label: /^[A-Z]+$/.test(id) ? h("abbr", { title: label }, id) : label,
  }));
  // A few fields of the GM's own must not turn the game's chips into a list.
  const own = options.filter(({ id }) => store.options.own_fields.some(({ name }) => name === id)).length;
  if (Math.max(own, options.length - own) <= MOST_CHIPS) return choice(label, brief, value, { optional });
  return menu(label, optional ? [{ id: "", label: "—" }, ...options] : options, value);
}

/** @param {View.FormField} field @returns {Kit.Control} */
export function controlFor(field, /** @type {unknown} */ initial = field.initial) {
  const { label, required, placeholder, kind } = field;
  const value = initial === null || initial === undefined ? undefined : String(initial);
  switch (kind) {
    case "flag":
    case "yes":
      return toggle(label, Boolean(initial));
    case "integer":
    case "number": {
      const how = { decimal: kind === "number", signed: field.signed, presets: figures(...field.presets) };
      return number(label, { value, required, placeholder, ...how });
    }
    case "integers":
      return integers(field);
    case "amount":
      return field.presets.length
        ? text(label, { value, required, placeholder, presets: figures(...field.presets) })
        : amount(label, { value, required });
    case "duration":
      return duration(label, spans(...field.presets), { value, required, placeholder });
    case "parts":
      return hitParts(field);
    case "name":
      return person(label, { required, proposed: () => value });
    case "words":
      return several(label, field.options);
    case "word":
      return word(field, value);
    default:
      return text(label, { value, required, placeholder, rows: kind === "rest" ? 4 : null });
  }
}

/** Whoever's turn it is, unless he is down or is the only target. */
function acting() {
  const name = store.screen.board.combat?.turn;
  const card = name ? cardOf(name) : undefined;
  return card && !card.down && !card.dead && String(store.selection) !== name ? name : undefined;
}

/**
 * A field's control, starting from what the moment gives it. views/moment.py does the same for a typed line.
 * @param {View.FormField} field @param {Kit.Preset} preset @returns {Kit.Control}
 */
export function controlInContext(field, preset) {
  const given = preset[field.key];
  if (field.follows === "opener") return control(() => String(given), { view: () => null });
  if (given !== undefined) return controlFor(field, given);
  switch (field.follows) {
    case "turn":
      return person(field.label, { proposed: () => (preset.isKept ? undefined : acting()) });
    case "fight":
      return toggle(field.label, () => !preset.isKept && Boolean(store.screen.board.combat));
    case "kept":
      return controlFor(field, preset.isKept);
    case "borne":
      return controlFor(
        field,
        field.options.find(({ id }) => selected().some(({ tags }) => tags.some((tag) => tag.id === id)))?.id,
      );
    default:
      return controlFor(field);
  }
}

/**
 * `own` has a control for each field that is special, or null for one that the caller deals with.
 * Its order comes first.
 * @param {View.Form} form
 * @param {Kit.Preset} preset
 * @param {Record<string, Kit.Control | null | undefined>} own
 * @param {Kit.Control[]} added shown after the verb's own fields
 */
export function derive(form, preset = {}, own = {}, added = []) {
  const keys = [...new Set([...Object.keys(own), ...form.fields.map(({ key }) => key)])];
  const fields = keys.filter((key) => own[key] !== null && hasField(form, key)).map((key) => fieldOf(form, key));
  const controls = Object.fromEntries(
    fields.map((field) => [field.key, own[field.key] ?? controlInContext(field, preset)]),
  );
  /** @param {View.FormField} field */
  const applies = (field) =>
    Object.entries(field.only).every(([key, wanted]) =>
      (controls[key].traits ?? [controls[key].value]).some((trait) => wanted.includes(String(trait))),
    );
  /** @param {View.FormField} field */
  const item = (field) => ({ shape: controls[field.key].shape, view: () => applies(field) && controls[field.key] });
  const shown = flow([...fields.filter((field) => !field.folded).map(item), ...added]);
  const rare = [
    ...flow(fields.filter((field) => field.folded).map(item)),
    ...Object.values(controls).flatMap(({ extra }) => extra ?? []),
  ];
  const isAlways = (/** @type {View.FormField} */ field) => !field.folded && !Object.keys(field.only).length;
  const first = fields.find((field) => isAlways(field) && field.required && controls[field.key].id);
  return {
    controls,
    shown,
    rare,
    parts: [shown, rare.length > 0 && folded(say("more-options"), rare)],
    focus: first && controls[first.key],
    /** @param {string[]} who @returns {Kit.Command | null} */
    command(who) {
      if (fields.some((field) => field.required && controls[field.key].value === undefined)) return null;
      const given = fields.filter(applies).map(({ key }) => [key, controls[key].value]);
      const target = form.who_key && who.length ? { [form.who_key]: who } : {};
      return { verb: form.id, ...target, ...Object.fromEntries(given) };
    },
  };
}

/** @param {View.Form} form @param {Kit.Preset} preset @returns {Kit.Built | Promise<Kit.Built>} */
export function build(form, preset) {
  const script = !special[form.id] && Object.keys(SCRIPTS).find((name) => SCRIPTS[name].includes(form.id));
  if (!script) return (special[form.id] ?? derive)(form, preset);
  return import(`../forms/${script}.js`).then(() => special[form.id](form, preset), unreachable);
}
