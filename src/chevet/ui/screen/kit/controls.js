// @ts-check
// The controls of a form, and the ways to lay them out.
import { icon } from "../../icons.js";
import { h, page } from "../../lib.js";
import { redraw } from "../dom.js";
import { say } from "../store.js";

/** @param {Node} node */
export const changed = (node) => node.dispatchEvent(new Event("input", { bubbles: true }));

/**
 * @template Value
 * @param {HTMLElement} node
 * @param {() => Value} read
 * @param {(value: Value) => void} show
 * @returns {Kit.Control<Value> & {show(value: Value): void}}
 */
export const control = (node, read, show = () => {}) => ({
  node,
  show,
  get value() {
    return read();
  },
});

/**
 * Calls `update` at each change of the form, of the selection or of the campaign.
 * @template {HTMLElement} Live
 * @param {Live} node
 * @param {() => void} update
 */
export function live(node, update) {
  node.dataset.live = "";
  node.addEventListener("reconsider", update);
  return node;
}

/** @param {Kit.Part} part @returns {HTMLElement[]} */
export function nodesOf(part) {
  if (Array.isArray(part)) return part.flatMap(nodesOf);
  return part ? ["node" in part ? part.node : part] : [];
}

/** @param {Kit.Part[]} parts */
export const row = (...parts) => h("div", { class: "row tight" }, nodesOf(parts));
/** @param {Kit.Part[]} parts */
export const stack = (...parts) => h("div", { class: "stack" }, nodesOf(parts));
/** @param {Kit.Part[]} parts */
export const columns = (...parts) => h("div", { class: "columns" }, nodesOf(parts));
/** @param {string} words */
export const hint = (words) => h("p", { class: "muted hint" }, words);
/** @param {string} label @param {Kit.Part[]} parts */
export const group = (label, ...parts) => h("fieldset", { class: "field" }, h("legend", {}, label), nodesOf(parts));
/** @param {string} label @param {Kit.Part[]} parts */
export const folded = (label, ...parts) => h("details", { class: "fold" }, h("summary", {}, label), stack(parts));

/** Shows its parts only while `condition()` holds. @param {() => unknown} condition @param {Kit.Part[]} parts */
export function when(condition, ...parts) {
  const node = h("fieldset", { class: "stack" }, nodesOf(parts));
  return live(node, () => {
    node.disabled = !condition();
    node.hidden = node.disabled;
  });
}

/** A remark that follows the form, and is hidden while it is empty. @param {() => string | false} words */
export function remark(words, kind = "muted") {
  const node = h("p", { class: `hint ${kind}` });
  return live(node, () => {
    node.textContent = words() || "";
    node.hidden = !node.textContent;
  });
}

/** Has the form ask for this choice by name. @param {HTMLElement} node @param {string | false} label */
export function markMissing(node, label) {
  if (label) node.dataset.missing = label;
  else delete node.dataset.missing;
}

/**
 * A click leaves the caret where it was, so that Enter still sends the form.
 * @param {string | Node | (string | Node | false)[]} label
 * @param {(event: MouseEvent) => void} onclick
 */
export function chip(label, onclick, props = {}) {
  const onmousedown = (/** @type {Event} */ event) => event.preventDefault();
  return h("button", { type: "button", class: "chip", onmousedown, onclick, ...props }, label);
}

/** @typedef {{value?: string, presets?: Kit.Choice[], lines?: number, [prop: string]: unknown}} TextProps */

/** @param {string} label @param {TextProps} props */
export function text(label, { value = "", presets = [], lines = 0, ...props } = {}) {
  const shared = { value, autocomplete: "off", spellcheck: "false", ...props };
  const input = lines ? h("textarea", { rows: lines, ...shared }) : h("input", shared);
  const field = h("label", { class: "field" }, h("span", {}, label), input);
  const show = (written = "") => {
    input.value = written;
    mark();
  };
  const chips = presets.map((preset) =>
    chip(preset.label, () => {
      show(preset.id);
      changed(input);
    }),
  );
  const mark = () => {
    for (const [index, one] of chips.entries()) one.ariaPressed = String(presets[index].id === input.value);
  };
  input.addEventListener("input", mark);
  mark();
  const node = presets.length ? h("div", { class: "field with-presets" }, field, row(chips)) : field;
  return Object.assign(
    control(node, () => input.value.trim() || undefined, show),
    { input },
  );
}

/** Selects what it holds on focus, so that typing replaces it. */
export const REPLACED = { onfocus: (/** @type {{target: HTMLInputElement}} */ { target }) => target.select() };

/** A field that refuses what `isReadable` does not accept. @param {Kit.Control} field @param {() => boolean} isReadable */
export function numeric({ input }, isReadable) {
  input?.addEventListener("input", () => input.setCustomValidity(isReadable() ? "" : say("number-needed")));
}

/**
 * `unit` matches what may be written after the figure.
 * @param {string} label
 * @param {TextProps & {decimal?: boolean, signed?: boolean, unit?: RegExp}} props
 */
export function number(label, { decimal = false, signed = false, unit = /$/, ...props } = {}) {
  // A phone's pad of digits has no minus.
  const field = text(label, { inputmode: signed ? null : decimal ? "decimal" : "numeric", ...REPLACED, ...props });
  const shape = decimal ? /^[+-]?\d+(\.\d+)?$/ : /^[+-]?\d+$/;
  const plain = () => field.input.value.trim().replace(unit, "").trim().replace("−", "-").replace(",", ".");
  numeric(field, () => !field.input.value.trim() || shape.test(plain()));
  const read = () => (shape.test(plain()) ? Number(plain()) : undefined);
  return Object.assign(
    control(field.node, read, (value) => field.show(value?.toString())),
    { input: field.input },
  );
}

/** @param {(string | number)[]} values */
export const figures = (...values) => values.map((value) => ({ id: `${value}`, label: `${value}`.replace("-", "−") }));

/** Points or dice. Where there is no keyboard, a pad gives the usual ones in one tap. @param {string} label */
export function amount(label, props = {}) {
  const presets = figures(...Array.from({ length: 12 }, (_, index) => index + 1));
  const field = text(label, { placeholder: say("amount.example"), required: true, presets, ...props });
  field.node.classList.add("amount");
  return field;
}

/** Each is a `span.…` phrase, or else a duration as a line writes it. @param {string[]} ids */
export const spans = (...ids) =>
  ids.map((id) => {
    const label = page.words[`screen.span.${id}`] ?? id;
    return { id: id === "ever" ? say("span.ever-written") : label, label };
  });

/** The times of day that have a name. */
export const hours = () =>
  ["dawn", "noon", "dusk", "midnight"].map((id) => ({ id: say(`hour.${id}`), label: say(`hour.${id}`) }));

/** @param {string} label @param {Kit.Choice[]} presets @param {TextProps} props */
export const duration = (label, presets = [], props = {}) =>
  text(label, { presets, ...props, placeholder: props.placeholder || say("duration.example") });

/**
 * One of a few. With `optional`, a second tap lets go of it.
 * @template Id
 * @param {string} label
 * @param {Kit.Choice<Id>[]} options
 * @param {Id} [initial]
 */
export function choice(label, options, initial, { optional = false } = {}) {
  let value = initial;
  /** @param {Id | undefined} id */
  const show = (id) => {
    value = id;
    for (const [index, one] of chips.entries()) one.ariaPressed = String(options[index].id === value);
    markMissing(node, !optional && value === undefined && label);
  };
  /** @param {Id} id */
  const pick = (id) => {
    show(optional && id === value ? undefined : id);
    changed(node);
  };
  const chips = options.map((option) => chip(option.label, () => pick(option.id), { disabled: option.disabled }));
  const node = group(label, row(chips));
  show(initial);
  return control(node, () => value, show);
}

/** One name of a list that may change while it is shown. @param {string} label @param {() => {name: string}[]} list */
export function nameChoice(label, list, { optional = true, initial = "" } = {}) {
  let chosen = choice(label, [], initial);
  const node = h("div", {});
  function draw() {
    const options = list().map(({ name }) => ({ id: name, label: name }));
    node.hidden = !options.length;
    redraw(node, options, () => {
      const kept = options.find(({ id }) => id === chosen.value) ?? (optional ? undefined : options[0]);
      chosen = choice(label, options, kept?.id, { optional });
      return options.length > 0 && chosen.node;
    });
  }
  draw();
  return {
    node: live(node, draw),
    get value() {
      return chosen.value || undefined;
    },
  };
}

/** @param {string} label @param {Kit.Choice[]} options @param {string[]} initial */
export function several(label, options, initial = [], { all = false } = {}) {
  let value = initial;
  const ids = options.map((option) => option.id);
  const isWhole = () => ids.every((id) => value.includes(id));
  /** @param {string[]} chosen */
  const show = (chosen) => {
    value = chosen;
    for (const [index, one] of chips.entries()) one.ariaPressed = String(value.includes(ids[index]));
    whole.ariaPressed = String(isWhole());
  };
  /** @param {string[]} chosen */
  const set = (chosen) => {
    show(chosen);
    changed(node);
  };
  const chips = options.map(({ id, label }) =>
    chip(label, () => set(ids.filter((other) => (other === id) !== value.includes(other)))),
  );
  const whole = chip(say("who.all"), () => set(isWhole() ? [] : ids));
  const node = group(label, row(all && whole, chips));
  show(initial);
  return control(node, () => value, show);
}

export const tickBox = () => h("span", { class: "box" }, icon("check"));

/** @param {string} label */
export function toggle(label, initial = false) {
  const isOn = () => node.ariaPressed === "true";
  /** @param {boolean} on */
  const show = (on) => {
    node.ariaPressed = String(on);
  };
  const flip = () => {
    show(!isOn());
    changed(node);
  };
  const node = chip([tickBox(), label], flip, { class: "chip toggle", "aria-pressed": initial });
  return control(node, isOn, show);
}

/** @param {string} label @param {Kit.Choice[]} options */
export function menu(label, options, initial = options[0]?.id ?? "") {
  const select = h("select", {});
  /** @param {Kit.Choice[]} offered */
  const offer = (offered, kept = select.value) => {
    select.replaceChildren(...offered.map((option) => h("option", { value: option.id }, option.label)));
    show(offered.some(({ id }) => id === kept) ? kept : offered[0]?.id);
  };
  const show = (id = "") => {
    select.value = id;
  };
  offer(options, initial);
  const node = h("label", { class: "field" }, h("span", {}, label), select);
  return Object.assign(
    control(node, () => select.value || undefined, show),
    { offer },
  );
}
