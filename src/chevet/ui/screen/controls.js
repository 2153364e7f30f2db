// The controls of a form. Each gives {node, value}, and tells of a change with an "input" event.
import { icon } from "../icons.js";
import { h } from "../lib.js";
import { living, say } from "./store.js";

export const changed = (node) => node.dispatchEvent(new Event("input", { bubbles: true }));

// A click leaves the caret where it was, so that Enter still sends the form.
export function chip(label, onclick, props = {}) {
  return h(
    "button",
    { type: "button", class: "chip", onmousedown: (event) => event.preventDefault(), onclick, ...props },
    label,
  );
}

export const group = (label, ...children) => h("fieldset", { class: "field" }, h("legend", {}, label), children);
export const nodeOf = (part) => part?.node ?? part;
export const row = (...parts) => h("div", { class: "row tight" }, parts.flat().map(nodeOf));
export const columns = (...parts) => h("div", { class: "columns" }, parts.flat().map(nodeOf));
export const hint = (words) => h("p", { class: "muted hint" }, words);
export const folded = (label, ...parts) =>
  h("details", { class: "fold" }, h("summary", {}, label), h("div", { class: "stack" }, parts.flat().map(nodeOf)));

export function text(label, { value = "", presets = [], lines = 0, ...props } = {}) {
  const input = h(lines ? "textarea" : "input", {
    value,
    rows: lines || null,
    autocomplete: "off",
    spellcheck: "false",
    ...props,
  });
  const field = h("label", { class: "field" }, h("span", {}, label), input);
  const set = (written) => {
    input.value = written;
    changed(input);
  };
  const shortcuts = presets.map((preset) => chip(preset.label, () => set(preset.id)));
  return {
    node: presets.length ? h("div", { class: "field" }, field, row(shortcuts)) : field,
    input,
    get value() {
      return input.value.trim() || undefined;
    },
  };
}

// A number that cannot be read is refused by the field itself, in words.
export function number(label, { decimal = false, signed = false, ...props } = {}) {
  const control = text(label, { inputmode: signed ? null : decimal ? "decimal" : "numeric", ...props });
  const shape = decimal ? /^[+-]?\d+(\.\d+)?$/ : /^[+-]?\d+$/;
  const plain = () => control.value?.replace("−", "-").replace(",", ".").replace(/\s/g, "");
  const isReadable = () => !control.value || shape.test(plain());
  control.input.addEventListener("input", () =>
    control.input.setCustomValidity(isReadable() ? "" : say("number-needed")),
  );
  return {
    ...control,
    get value() {
      return control.value && isReadable() ? Number(plain()) : undefined;
    },
  };
}

// Points or dice. Where there is no keyboard, a pad gives the usual ones in one tap.
export function amount(label, props = {}) {
  const presets = Array.from({ length: 12 }, (_, index) => ({ id: String(index + 1), label: String(index + 1) }));
  const control = text(label, { placeholder: say("amount.example"), required: true, presets, ...props });
  control.node.classList.add("amount");
  return control;
}

export const spans = (...ids) => ids.map((id) => ({ id: say(`span.${id}`), label: say(`span.${id}`) }));

export const duration = (label, presets, props = {}) =>
  text(label, { placeholder: say("duration.example"), presets, ...props });

// One of a few. With `optional`, a second tap lets go of it.
export function choice(label, options, initial, { optional = false } = {}) {
  let value = initial;
  const show = () => chips.forEach((one, index) => one.setAttribute("aria-pressed", options[index].id === value));
  const pick = (id) => {
    value = optional && id === value ? undefined : id;
    show();
    changed(node);
  };
  const chips = options.map((option) => chip(option.label, () => pick(option.id), { disabled: option.disabled }));
  const node = group(label, row(chips));
  show();
  return {
    node,
    get value() {
      return value;
    },
  };
}

export function several(label, options, initial = [], { all = false } = {}) {
  let value = initial;
  const ids = options.map((option) => option.id);
  const isWhole = () => ids.every((id) => value.includes(id));
  const show = () => {
    chips.forEach((one, index) => one.setAttribute("aria-pressed", value.includes(ids[index])));
    whole.setAttribute("aria-pressed", isWhole());
  };
  const set = (chosen) => {
    value = chosen;
    show();
    changed(node);
  };
  const flip = (id) => set(ids.filter((other) => (other === id) !== value.includes(other)));
  const chips = options.map((option) => chip(option.label, () => flip(option.id)));
  const whole = chip(say("who.all"), () => set(isWhole() ? [] : ids));
  const node = group(label, row(all && whole, chips));
  show();
  return {
    node,
    get value() {
      return value;
    },
  };
}

export function toggle(label, initial = false) {
  let value = initial;
  const flip = () => {
    value = !value;
    node.setAttribute("aria-pressed", value);
    changed(node);
  };
  const node = chip([h("span", { class: "box" }, icon("check")), label], flip, { "aria-pressed": value });
  node.classList.add("toggle");
  return {
    node,
    get value() {
      return value;
    },
  };
}

export function menu(label, options, initial = "") {
  const select = h(
    "select",
    { value: initial },
    options.map((option) => h("option", { value: option.id }, option.label)),
  );
  return {
    node: h("label", { class: "field" }, h("span", {}, label), select),
    get value() {
      return select.value || undefined;
    },
  };
}

export const people = (some = living()) => some.map((card) => ({ id: card.name, label: card.name }));
export const anyone = (label) => menu(label, [{ id: "", label: say("nobody") }, ...people()]);

// Shows `part` only while `condition()` holds; it is asked again at each change of the form.
export function when(condition, ...parts) {
  const node = h("fieldset", { class: "stack", "data-when": "" }, parts.flat().map(nodeOf));
  node.addEventListener("reconsider", () => (node.hidden = node.disabled = !condition()));
  return node;
}
