// @ts-check
// Controls hold what the GM has typed or chosen. Until he touches one, it follows its first value, which may be live.
import { current, minus, t } from "../lib.js";
import { h } from "./draw.js";
import { chip, dropDown, group, labelled, row, textBox, tickChip } from "./widgets.js";

/** @template Value @param {Kit.Live<Value>} first @param {(value: Value) => unknown} [onchange] */
export function held(first, onchange) {
  /** @type {[Value] | null} */
  let own = null;
  return {
    get: () => (own ? own[0] : current(first)),
    /** @param {Value} value */
    set(value) {
      own = [value];
      return onchange?.(value);
    },
    /** Has it follow its first value again. */
    reset() {
      own = null;
    },
  };
}

/** @type {<Value, More extends {view(): Kit.Child}>(read: () => Value, more: More) => More & Kit.Control<Value>} */
export const control = (read, more) => /** @type {any} */ (Object.defineProperty(more, "value", { get: read }));

/**
 * A form refuses to be sent while one of its elements has a `data-fault`, and says that.
 * @type {(isMissing: boolean, label: string) => Kit.Props}
 */
export const choiceNeeded = (isMissing, label) => ({ "data-fault": isMissing && t("screen.choice-needed", { label }) });

/** Selects what it holds on focus, so that typing replaces it. */
export const REPLACED = { onfocus: (/** @type {{target: HTMLInputElement}} */ { target }) => target.select() };

/**
 * @typedef {object} TextOwn
 * @property {Kit.Live<string | undefined>} [value]
 * @property {Kit.Live<boolean>} [required]
 * @property {Kit.Live<string | undefined>} [placeholder]
 * @property {Kit.Choice[]} [presets]
 * @property {(typed: string) => boolean} [isReadable] as a number
 * @typedef {TextOwn & Kit.Props} TextProps
 */

let count = 0;

/** @param {string} label @param {TextProps} props */
export function text(label, { value, presets = [], required, placeholder, isReadable, kind = "", ...props } = {}) {
  const [typed, id] = [held(value), `field-${++count}`];
  const read = () => typed.get()?.trim() || undefined;
  const isMisread = () => Boolean(read() && isReadable && !isReadable(read() ?? ""));
  function view() {
    const fault = isMisread() ? "number-needed" : current(required) && !read() && "field-needed";
    const live = { required: current(required), placeholder: current(placeholder) };
    const own = { id, spellcheck: "false", "data-fault": fault && t(`screen.${fault}`, { label }), ...live, ...props };
    const field = labelled(label, textBox(typed.get() ?? "", typed.set, own));
    const chips = presets.map((preset) => chip(preset.label, preset.id === typed.get(), () => typed.set(preset.id)));
    return presets.length ? h("div", { class: `field with-presets ${kind}` }, field, row(chips)) : field;
  }
  return control(read, {
    ...typed,
    id,
    label,
    isMisread,
    view,
    shape: presets.length || props.rows ? undefined : "columns",
  });
}

/**
 * `unit` matches what may be written after the figure.
 * @param {string} label
 * @param {TextProps & {decimal?: boolean, signed?: boolean, unit?: RegExp}} props
 */
export function number(label, { decimal = false, signed = false, unit = /$/, ...props } = {}) {
  const plain = (typed = "") => typed.replace(unit, "").trim().replace("−", "-").replace(",", ".");
  const isReadable = (typed = "") => (decimal ? /^[+-]?\d+(\.\d+)?$/ : /^[+-]?\d+$/).test(plain(typed));
  // A phone's pad of digits has no minus.
  const inputmode = signed ? null : decimal ? "decimal" : "numeric";
  const field = text(label, { inputmode, isReadable, ...REPLACED, ...props });
  return readAs(field, () => (isReadable(field.value) ? Number(plain(field.value)) : undefined));
}

/** The same control, with another value. @type {<C extends Kit.Control, Value>(field: C, read: () => Value) => Omit<C, "value"> & Kit.Control<Value>} */
export const readAs = (field, read) => /** @type {any} */ (control(read, { ...field }));

/** @param {(string | number)[]} values */
export const figures = (...values) => values.map((value) => ({ id: `${value}`, label: minus(value) }));

/** @param {{name: string}[]} some */
export const byName = (some) => some.map(({ name }) => ({ id: name, label: name }));

/**
 * One of a few. With `optional`, a second tap lets go of it. Live options may leave it with none, and then it hides.
 * @template Id
 * @param {string} label
 * @param {Kit.Live<Kit.Choice<Id>[]>} options
 * @param {Kit.Live<Id | undefined>} [first]
 * @param {{optional?: boolean, onchange?: (id: Id | undefined) => unknown, kind?: string}} how
 */
export function choice(label, options, first, { optional = false, onchange, kind = "" } = {}) {
  const chosen = held(first, onchange);
  const isOffered = () => Array.isArray(options) || options().some(({ id }) => id === chosen.get());
  const read = () => (isOffered() ? chosen.get() : optional ? undefined : current(options)[0]?.id);
  function view() {
    const value = read();
    const chips = current(options).map(({ id, label, disabled }) =>
      chip(label, id === value, () => chosen.set(optional && id === value ? undefined : id), { key: id, disabled }),
    );
    const props = { class: `field ${kind}`, ...choiceNeeded(!optional && value === undefined, label) };
    return chips.length > 0 && h("fieldset", props, h("legend", {}, label), row(chips));
  }
  return control(read, { ...chosen, view });
}

/** @param {string} label @param {Kit.Choice[]} options @param {Kit.Live<string[]>} first */
export function several(label, options, first = []) {
  const chosen = held(first);
  /** @param {string} id */
  const flip = (id) =>
    chosen.set(options.flatMap((one) => ((one.id === id) !== chosen.get().includes(one.id) ? one.id : [])));
  const chips = () => options.map(({ id, label }) => chip(label, chosen.get().includes(id), () => flip(id)));
  return control(chosen.get, { ...chosen, chips, view: () => group(label, row(chips)) });
}

/** @param {string} label @param {Kit.Live<boolean>} first @param {(isOn: boolean) => unknown} [onchange] */
export function toggle(label, first = false, onchange = undefined) {
  const on = held(first, onchange);
  return control(on.get, { ...on, shape: "row tight", view: () => tickChip(label, on.get(), () => on.set(!on.get())) });
}

/**
 * One of many: the first, failing another.
 * @param {string} label
 * @param {Kit.Live<Kit.Choice[]>} options
 * @param {Kit.Live<string | undefined>} [first]
 * @param {{required?: boolean, onchange?: () => unknown}} how
 */
export function menu(label, options, first, { required = false, onchange } = {}) {
  const chosen = held(first, onchange);
  function read() {
    const [offered, wanted] = [current(options), chosen.get()];
    return (offered.find(({ id }) => id === wanted) ?? offered[0])?.id || undefined;
  }
  const view = () =>
    labelled(label, dropDown(current(options), read(), chosen.set, choiceNeeded(required && !read(), label)));
  return control(read, { ...chosen, shape: "columns", view });
}

/** Switches share a row, and short fields share columns. @param {{view(): Kit.Child, shape?: string}[]} controls */
export function flow(controls) {
  /** @type {(typeof controls)[]} */
  const lines = [];
  for (const [index, one] of controls.entries()) {
    if (one.shape && one.shape === controls[index - 1]?.shape) lines[lines.length - 1].push(one);
    else lines.push([one]);
  }
  return lines.map((line) => (line[0].shape ? h("div", { class: line[0].shape }, line) : line));
}
