// @ts-check
// Controls that each edit one key of a draft in place, and only when touched: nothing else can be lost.
import { h, page } from "../lib.js";
import { button, field, iconButton, menu, options, say, tick } from "./shared.js";

/** @typedef {View.Draft["entry"]} Data */
/** @typedef {{ changed(): void, redraw(pathToFocus?: string): void }} Form */
/** @typedef {import("../lib.js").Child} Child */
/** @typedef {import("../lib.js").Props} Props */
/** @typedef {(name: string) => Child} Tools */

/** @type {Record<string, number>} */
const UNITS = {
  seconds: 1,
  turns: 10,
  minutes: 60,
  hours: 3600,
  days: 86400,
  weeks: 604800,
  months: 2592000,
  years: 31536000,
};

/** @param {string} text */
const asNumber = (text) => (/^[-+−]?\d{1,9}$/.test(text) ? Number(text.replace("−", "-")) : text);

// "1d4 heures" is ["1d4", "hours"]. A duration that has no such form has no unit.
/** @type {(written: string, spellings: Record<string, number>) => [count: string, unit: string | null]} */
export function splitDuration(written, spellings) {
  const [, count, word] = written.match(/^(.*[\d) ])([a-z]+)$/i) ?? [];
  const unit = Object.keys(UNITS).find((id) => UNITS[id] === spellings[word?.toLowerCase()]);
  return unit ? [count.trim(), unit] : [written, null];
}

// One table of the draft. `path` is how the checker names it;
export class Part {
  /** @param {Data} data @param {string} path @param {Form} form */
  constructor(data, path, form) {
    this.data = data;
    this.path = path;
    this.form = form;
  }

  /** @param {string} key */
  pathOf(key) {
    return this.path ? `${this.path}.${key}` : key;
  }

  /** @param {string} key @param {unknown} value */
  set(key, value) {
    if (value === "" || value === undefined) delete this.data[key];
    else this.data[key] = value;
    this.form.changed();
  }

  /** @param {string} key @param {Child} hint @param {Child[]} children */
  wrap(key, hint, ...children) {
    return h(
      "div",
      { class: "pn-control", "data-path": this.pathOf(key) },
      children,
      hint && h("small", { class: "muted" }, hint),
    );
  }

  /** @param {string} key @param {string} label @param {unknown} shown @param {(text: string) => unknown} read @param {Props} props */
  input(key, label, shown, read, { hint, ...props } = {}) {
    /** @param {{ target: HTMLInputElement }} event */
    const oninput = (event) => this.set(key, read(event.target.value.trim()));
    return this.wrap(
      key,
      hint,
      field(
        label,
        h("input", {
          type: "text",
          autocomplete: "off",
          value: shown ?? "",
          "data-key": this.pathOf(key),
          oninput,
          ...props,
        }),
      ),
    );
  }

  // Once rewritten, a text in two languages becomes one text: the other language would no longer match.
  /** @param {string} key @param {string} label @param {Props} [props] */
  words(key, label, props) {
    const value = this.data[key];
    return this.input(key, label, value?.[page.language] ?? value, String, props);
  }

  /** @param {string} key @param {string} label @param {Props} [props] */
  number(key, label, props) {
    return this.input(key, label, this.data[key], asNumber, props);
  }

  /** @param {string} key @param {string} label @param {Props} [props] */
  names(key, label, props) {
    return this.input(
      key,
      label,
      this.data[key]?.join(" ; "),
      (text) =>
        text
          .split(";")
          .map((name) => name.trim())
          .filter(Boolean),
      props,
    );
  }

  /** @param {string} key @param {string} label */
  check(key, label, usual = false) {
    return tick(
      label,
      this.data[key] ?? usual,
      (checked) => this.set(key, checked === usual ? undefined : checked),
      this.pathOf(key),
    );
  }

  /** @param {string} key @param {string} label @param {(string | number)[][]} pairs @param {{ shown?: unknown, read?: (value: string) => unknown }} how */
  select(key, label, pairs, { shown = this.data[key], read = (value) => value } = {}) {
    /** @param {{ target: HTMLSelectElement }} event */
    const onchange = (event) => this.set(key, read(event.target.value));
    return this.wrap(
      key,
      null,
      field(label, h("select", { value: shown ?? "", "data-key": this.pathOf(key), onchange }, options(pairs))),
    );
  }

  // An amount, which may hold dice, and a unit. A duration that has no such form is shown as written.
  /** @param {string} key @param {string} label @param {Record<string, number>} spellings @param {Props} props */
  duration(key, label, spellings, { hint, ...props } = {}) {
    const written = this.data[key] ?? "";
    const [count, known] = splitDuration(written, spellings);
    const write = () => {
      this.set(key, amount.value.trim() && `${amount.value.trim()} ${unit.value}`.trim());
    };
    const amount = h("input", {
      type: "text",
      autocomplete: "off",
      value: count,
      "data-key": this.pathOf(key),
      oninput: write,
      ...props,
    });
    const units = Object.keys(UNITS).map((id) => [id, say(`unit.${id}`)]);
    const unit = h(
      "select",
      { "aria-label": say("brew.unit", { label }), value: known ?? (written ? "" : "days"), onchange: write },
      options(written && !known ? [["", "—"], ...units] : units),
    );
    return this.wrap(key, hint, h("div", { class: "pn-duration" }, field(label, amount), unit));
  }

  // Several ids out of many: those chosen as chips, the others in a menu.
  /** @param {string} key @param {string} label @param {[string, string][]} pairs */
  several(key, label, pairs, prompt = say("brew.add")) {
    /** @type {string[]} */
    const chosen = this.data[key] ?? [];
    const labels = new Map(pairs);
    /** @param {string[]} ids */
    const keep = (ids) => {
      this.set(key, ids.length ? ids : undefined);
      this.form.redraw(this.pathOf(key));
    };
    const others = pairs.filter(([id]) => !chosen.includes(id));
    return this.wrap(
      key,
      null,
      h(
        "fieldset",
        { class: "field" },
        h("legend", {}, label),
        h(
          "div",
          { class: "row" },
          chosen.map((id) =>
            button("close", labels.get(id), () => keep(chosen.filter((other) => other !== id)), {
              class: "chip",
              "aria-label": say("remove-named", { name: labels.get(id) }),
            }),
          ),
          others.length > 0 &&
            menu(
              { class: "pn-adder", "aria-label": label },
              (id) => keep([...chosen, id]),
              options([["", prompt], ...others]),
            ),
        ),
      ),
    );
  }

  // The parts of a list, each drawn by `draw(part, tools, index)`; `tools` are its buttons to move and remove.
  /** @param {string} key @param {(part: Part, tools: Tools, index: number) => Child} draw */
  each(key, draw, { ordered = true } = {}) {
    /** @type {Data[]} */
    const items = this.data[key] ?? [];
    return items.map((item, index) => {
      /** @type {(change: () => void, focus: string) => () => void} */
      const rearrange = (change, focus) => () => {
        change();
        this.form.changed();
        this.form.redraw(focus);
      };
      const raise = rearrange(
        () => items.splice(index - 1, 2, item, items[index - 1]),
        `${this.pathOf(key)}[${index}]`,
      );
      const remove = rearrange(() => items.splice(index, 1), this.pathOf(key));
      /** @type {Tools} */
      const tools = (name) => [
        ordered && index > 0 && iconButton("up", say("brew.raise", { name }), raise),
        iconButton("trash", say("remove-named", { name }), remove),
      ];
      return draw(new Part(item, `${this.pathOf(key)}[${index + 1}]`, this.form), tools, index);
    });
  }

  /** @param {string} key @param {Data} item */
  append(key, item) {
    this.set(key, [...(this.data[key] ?? []), item]);
    this.form.redraw(`${this.pathOf(key)}[${this.data[key].length}]`);
  }
}
