// @ts-check
// A form's fields, from its verb's declaration. A special form replaces only those that it must.
import { h } from "../../lib.js";
import { button } from "../dom.js";
import { say } from "../store.js";
import * as kit from "./controls.js";
import { person } from "./people.js";
import { picker } from "./picker.js";
import { special } from "./registry.js";

const MOST_CHIPS = 14;

/** @param {View.Form} form @param {string} key */
export const hasField = (form, key) => form.fields.some((field) => field.key === key);
/** @param {View.Form} form @param {string} key */
export const fieldOf = (form, key) => /** @type {View.FormField} */ (form.fields.find((field) => field.key === key));

/** An amount with its damage type, and as many more as the hit has. @param {View.FormField} field */
function hitParts({ label, options }) {
  const [points, type] = [kit.amount(label), kit.choice(say("damage.type"), options, options[0].id)];
  const parts = [{ amount: points, type: /** @type {Kit.Control<string | undefined>} */ (type) }];
  const add = () => {
    const part = { amount: kit.text(label), type: kit.menu(say("damage.type"), options) };
    parts.push(part);
    adder.before(kit.columns(part.amount, part.type));
    part.amount.input.focus();
  };
  const adder = button("plus", say("damage.another"), add);
  const written = () => parts.map((part) => ({ amount: part.amount.value, type: part.type.value }));
  return {
    node: kit.stack(points, options.length > 1 && type),
    extra: kit.stack(adder),
    input: points.input,
    get value() {
      return points.value && written().filter((part) => part.amount);
    },
    get traits() {
      return written().map((part) => part.type);
    },
  };
}

/** @param {View.FormField} field */
function integers({ label }) {
  const typed = kit.text(label, { required: true, placeholder: "38 7 12" });
  const words = () => typed.value?.split(/[\s,;]+/).filter(Boolean) ?? [];
  const isReadable = () => words().every((word) => /^\d+$/.test(word));
  kit.numeric(typed, isReadable);
  const read = () => (typed.value && isReadable() ? words().map((word) => (word === "00" ? 100 : +word)) : undefined);
  return Object.assign(kit.control(typed.node, read), { input: typed.input });
}

/** @param {View.FormField} field @param {string | undefined} value */
function word({ label, options, searched, required, initial, placeholder }, value) {
  if (searched.length) return picker(label, searched, { initial: value, required });
  if (!options.length) return kit.text(label, { value, required, placeholder });
  const optional = !required && initial === null;
  // An id in capitals is the abbreviation that the book prints.
  const brief = options.map(({ id, label }) => ({
    id,
    label: /^[A-Z]+$/.test(id) ? h("abbr", { title: label }, id) : label,
  }));
  if (options.length <= MOST_CHIPS) return kit.choice(label, brief, value, { optional });
  return kit.menu(label, optional ? [{ id: "", label: "—" }, ...options] : options, value);
}

/** @param {View.FormField} field @returns {Kit.Control & {extra?: HTMLElement}} */
export function controlFor(field, /** @type {unknown} */ initial = field.initial) {
  const { label, required, placeholder, kind } = field;
  const value = initial === null || initial === undefined ? undefined : String(initial);
  switch (kind) {
    case "flag":
    case "yes":
      return kit.toggle(label, Boolean(initial));
    case "integer":
    case "number": {
      const how = { decimal: kind === "number", signed: field.signed, presets: kit.figures(...field.presets) };
      return kit.number(label, { value, required, placeholder, ...how });
    }
    case "integers":
      return integers(field);
    case "amount":
      return field.presets.length
        ? kit.text(label, { value, required, placeholder, presets: kit.figures(...field.presets) })
        : kit.amount(label, { value, required });
    case "duration":
      return kit.duration(label, kit.spans(...field.presets), { value, required, placeholder });
    case "parts":
      return hitParts(field);
    case "name":
      return person(label, { required, proposed: () => value });
    case "words":
      return kit.several(label, field.options);
    case "word":
      return word(field, value);
    default:
      return kit.text(label, { value, required, placeholder, lines: kind === "rest" ? 4 : 0 });
  }
}

/** Switches share a row, and short fields share columns. @param {{node: HTMLElement, shape: string}[]} items */
export function flow(items) {
  /** @type {HTMLElement[]} */
  const nodes = [];
  items.forEach(({ node, shape }, index) => {
    if (!shape) nodes.push(node);
    else if (shape === items[index - 1]?.shape) nodes.at(-1)?.append(node);
    else nodes.push(h("div", { class: shape }, node));
  });
  return nodes;
}

/** @param {HTMLElement} node */
export const shapeOf = (node) =>
  node.matches(".toggle") ? "row tight" : node.matches("label:not(:has(textarea))") ? "columns" : "";

/**
 * `own` has a control for each field that is special, or null for one that the caller deals with.
 * Its order comes first.
 * @param {View.Form} form
 * @param {Kit.Preset} preset
 * @param {Record<string, (Kit.Control & {extra?: HTMLElement}) | null | undefined>} own
 */
export function derive(form, preset = {}, own = {}) {
  const keys = [...new Set([...Object.keys(own), ...form.fields.map(({ key }) => key)])];
  const fields = keys.filter((key) => own[key] !== null && hasField(form, key)).map((key) => fieldOf(form, key));
  const controls = Object.fromEntries(
    fields.map((field) => [field.key, own[field.key] ?? controlFor(field, preset[field.key] ?? field.initial)]),
  );
  /** @param {View.FormField} field */
  const applies = (field) =>
    Object.entries(field.only).every(([key, wanted]) =>
      (controls[key].traits ?? [controls[key].value]).some((trait) => wanted.includes(String(trait))),
    );
  /** @param {View.FormField} field */
  const item = (field) => {
    const { node } = controls[field.key];
    return { shape: shapeOf(node), node: Object.keys(field.only).length ? kit.when(() => applies(field), node) : node };
  };
  const shown = flow(fields.filter((field) => !field.folded).map(item));
  const rare = [
    ...flow(fields.filter((field) => field.folded).map(item)),
    ...kit.nodesOf(Object.values(controls).map((control) => control.extra)),
  ];
  const isAlways = (/** @type {View.FormField} */ field) => !field.folded && !Object.keys(field.only).length;
  const first = fields.find((field) => isAlways(field) && field.required && controls[field.key].input);
  return {
    controls,
    shown,
    rare,
    parts: [shown, rare.length > 0 && kit.folded(say("more-options"), rare)],
    focus: first && controls[first.key].input,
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
export const build = (form, preset) => (special[form.id] ?? derive)(form, preset);
