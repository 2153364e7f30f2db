// @ts-check
// Controls that each edit one key of a draft in place, and only when touched: nothing else can be lost.
import { findDrawn, focusOn, h } from "../kit/draw.js";
import {
  actionList,
  button,
  dropDown,
  footnote,
  group,
  iconButton,
  labelled,
  looseRow,
  textBox,
  tick,
  when,
} from "../kit/widgets.js";
import { page } from "../lib.js";
import { say } from "./pieces.js";

/** @typedef {View.Draft["entry"]} Data */
/** @typedef {{ changed(): void, problem?: View.CheckedBrew["problem"], places: string[] }} Form `places` hold the problem */
/** @typedef {(name: string) => Kit.Child} Tools */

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

/** @param {(string | number)[][]} pairs */
export const choicesOf = (pairs) => pairs.map(([id, label]) => ({ id, label }));

/** @param {string} path */
function goTo(path) {
  const place = findDrawn(`[data-path="${CSS.escape(path)}"]`);
  place?.closest("details")?.setAttribute("open", "");
  focusOn(place?.querySelector("input, select, button"), { preventScroll: false });
}

/** @type {WeakMap<Data, Record<string, string>>} the unit of each duration, which outlives an emptied amount */
const unitsChosen = new WeakMap();

// One table of the draft. `path` is how the checker names it: `phases[1].triggers[2]`.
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

  // The mistake shows in the narrowest box that holds it.
  /** @param {string} path @param {Kit.Props} props @param {Kit.Child[]} children */
  box(path, { tag = "div", ...props }, ...children) {
    const { problem, places } = this.form;
    if (problem && [".", "["].some((next) => `${problem.key}.`.startsWith(path + next))) places.push(path);
    const isNarrowest = () => places.includes(path) && places.every((other) => other.length <= path.length);
    const mistake = h("p", { class: "error pn-mistake", id: "pn-mistake" }, problem?.message);
    return h(tag, { "data-path": path, ...props }, children, when(isNarrowest, mistake));
  }

  /** @param {string} kind @param {string} label @param {Kit.Child[]} children */
  whole(kind, label, ...children) {
    return this.box(this.path, { key: this.data, class: kind, role: "group", "aria-label": label }, children);
  }

  /** @param {string} key @param {Kit.Child} hint @param {(marks: Kit.Props) => Kit.Child} content */
  wrap(key, hint, content) {
    const isWrong = `${this.form.problem?.key}[`.startsWith(`${this.pathOf(key)}[`);
    const marks = isWrong ? { "aria-invalid": true, "aria-describedby": "pn-mistake" } : {};
    return this.box(this.pathOf(key), { class: "pn-control" }, content(marks), hint && footnote(hint));
  }

  /** @param {string} key @param {string} label @param {unknown} shown @param {(text: string) => unknown} read @param {Kit.Props} props */
  input(key, label, shown, read, { hint, ...props } = {}) {
    const write = (typed = "") => this.set(key, read(typed.trim()));
    return this.wrap(key, hint, (marks) => labelled(label, textBox(shown ?? "", write, { ...marks, ...props })));
  }

  // Once rewritten, a text in two languages becomes one text: the other language would no longer match.
  /** @param {string} key @param {string} label @param {Kit.Props} [props] */
  words(key, label, props) {
    const value = this.data[key];
    return this.input(key, label, value?.[page.language] ?? value, String, props);
  }

  /** @param {string} key @param {string} label @param {Kit.Props} [props] */
  number(key, label, props) {
    return this.input(key, label, this.data[key], asNumber, props);
  }

  /** @param {string} key @param {string} label @param {Kit.Props} [props] */
  names(key, label, props) {
    const read = (typed = "") => typed.split(";").flatMap((name) => name.trim() || []);
    return this.input(key, label, this.data[key]?.join(" ; "), read, props);
  }

  /** @param {string} key @param {string} label */
  check(key, label, usual = false) {
    return tick(label, this.data[key] ?? usual, (checked) => this.set(key, checked === usual ? undefined : checked));
  }

  /** @param {string} key @param {string} label @param {(string | number)[][]} pairs @param {{ shown?: unknown, read?: (value: string) => unknown }} how */
  select(key, label, pairs, { shown = this.data[key], read = (value) => value } = {}) {
    const list = (/** @type {Kit.Props} */ marks) =>
      dropDown(choicesOf(pairs), shown ?? "", (id) => this.set(key, read(id)), marks);
    return this.wrap(key, null, (marks) => labelled(label, list(marks)));
  }

  // An amount, which may hold dice, and a unit. A duration that has no such form is shown as written.
  /** @param {string} key @param {string} label @param {Record<string, number>} spellings @param {Kit.Props} props */
  duration(key, label, spellings, { hint, ...props } = {}) {
    const written = this.data[key] ?? "";
    const [count, known] = splitDuration(written, spellings);
    const chosen = unitsChosen.get(this.data);
    const unit = known ?? (written ? "" : (chosen?.[key] ?? "days"));
    /** @param {string} amount @param {string} id */
    const write = (amount, id) => {
      unitsChosen.set(this.data, { ...chosen, [key]: id });
      this.set(key, amount.trim() && `${amount.trim()} ${id}`.trim());
    };
    const units = [...(unit ? [] : [["", "—"]]), ...Object.keys(UNITS).map((id) => [id, say(`unit.${id}`)])];
    const list = dropDown(choicesOf(units), unit, (id) => write(count, id), {
      "aria-label": say("brew.unit", { label }),
    });
    const amount = (/** @type {Kit.Props} */ marks) =>
      textBox(count, (typed) => write(typed, unit), { ...marks, ...props });
    return this.wrap(key, hint, (marks) => h("div", { class: "pn-duration" }, labelled(label, amount(marks)), list));
  }

  // Several ids out of many: those chosen as chips, the others in a menu.
  /** @param {string} key @param {string} label @param {[string, string][]} pairs */
  several(key, label, pairs, prompt = say("brew.add")) {
    /** @type {string[]} */
    const chosen = this.data[key] ?? [];
    const labels = new Map(pairs);
    /** @param {string[]} ids */
    const keep = (ids) => this.set(key, ids.length ? ids : undefined);
    const chips = chosen.map((id) => {
      const props = { class: "chip", "aria-label": say("remove-named", { name: labels.get(id) }) };
      return button("close", labels.get(id), () => keep(chosen.filter((other) => other !== id)), props);
    });
    const others = choicesOf(pairs.filter(([id]) => !chosen.includes(id)));
    const adder = actionList(prompt, others, (id) => keep([...chosen, id]), { class: "pn-adder", "aria-label": label });
    return this.wrap(key, null, () => group(label, looseRow(chips, others.length > 0 && adder)));
  }

  // The parts of a list, each drawn by `draw(part, tools, index)`; `tools` are its buttons to move and remove.
  /** @param {string} key @param {(part: Part, tools: Tools, index: number) => Kit.Child} draw */
  each(key, draw, { ordered = true } = {}) {
    /** @type {Data[]} */
    const items = this.data[key] ?? [];
    return items.map((item, index) => {
      /** @type {(change: () => void, focus: string) => () => void} */
      const rearrange = (change, focus) => () => {
        change();
        this.form.changed();
        goTo(focus);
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
    goTo(`${this.pathOf(key)}[${this.data[key].length}]`);
  }
}
