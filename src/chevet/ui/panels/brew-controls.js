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
import { groupBy, page } from "../lib.js";
import { say } from "./pieces.js";

/** @typedef {View.Draft["entry"]} Data */
/** @typedef {{ changed(): void, problem?: View.CheckedBrew["problem"], places: string[] }} Form `places` hold the problem */
/** @typedef {(name: string) => Kit.Child} Tools */
/** @typedef {View.BrewControl} Control */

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

/** @param {string} typed */
function asNumber(typed) {
  const text = typed.replaceAll("−", "-");
  return /^[-+]?\d{1,9}$/.test(text) ? Number(text) : text;
}

// "1d4 heures" is ["1d4", "hours"]. A duration that has no such form has no unit.
/** @type {(written: string, spellings: Record<string, number>) => [count: string, unit: string | null]} */
function splitDuration(written, spellings) {
  const [, count, word] = written.match(/^(.*[\d) ])([a-z]+)$/i) ?? [];
  const unit = Object.keys(UNITS).find((id) => UNITS[id] === spellings[word?.toLowerCase()]);
  return unit ? [count.trim(), unit] : [written, null];
}

/** @param {View.BrewChoice[]} choices */
const grouped = (choices) =>
  [...groupBy(choices, ({ group }) => group)].flatMap(
    /** @returns {import("../kit/widgets.js").Listed[]} */
    ([label, options]) => (label ? [{ label, options }] : options),
  );

/** @type {(name: string, remove: () => unknown) => Kit.Child} */
const removable = (name, remove) =>
  button("close", name, remove, { class: "chip", "aria-label": say("remove-named", { name }) });

/** @param {string} path */
function goTo(path) {
  const place = findDrawn(`[data-path="${CSS.escape(path)}"]`);
  place?.closest("details")?.setAttribute("open", "");
  focusOn(place?.querySelector("input, select") ?? place?.querySelector("button"), { preventScroll: false });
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

  /** @param {Control} control @param {(marks: Kit.Props) => Kit.Child} content */
  wrap({ key, hint }, content) {
    const isWrong = `${this.form.problem?.key}[`.startsWith(`${this.pathOf(key)}[`);
    const marks = isWrong ? { "aria-invalid": true, "aria-describedby": "pn-mistake" } : {};
    return this.box(this.pathOf(key), { class: "pn-control" }, content(marks), hint && footnote(hint));
  }

  /** @param {Control} control @param {unknown} shown @param {(text: string) => unknown} read @param {Kit.Props} [props] */
  input(control, shown, read, props) {
    const { key, label, placeholder } = control;
    const write = (typed = "") => this.set(key, read(typed.trim()));
    return this.wrap(control, (marks) =>
      labelled(label, textBox(shown ?? "", write, { placeholder, ...marks, ...props })),
    );
  }

  // Once rewritten, a text in two languages becomes one text: the other language would no longer match.
  /** @param {Control} control @param {boolean} isFirst */
  words(control, isFirst) {
    const value = this.data[control.key];
    /** @param {HTMLInputElement} input */
    const onshow = (input) => [input.focus(), input.select()];
    return this.input(control, value?.[page.language] ?? value, String, isFirst ? { onshow } : {});
  }

  /** Or dice, or a formula. @param {Control} control */
  number(control) {
    return this.input(control, this.data[control.key], asNumber);
  }

  /** @param {Control} control */
  names(control) {
    const read = (typed = "") => (typed ? typed.split(";").flatMap((name) => name.trim() || []) : undefined);
    return this.input(control, this.data[control.key]?.join(" ; "), read);
  }

  /** @param {Control} control */
  check(control) {
    const { key, label, usual } = control;
    /** @param {boolean} checked */
    const write = (checked) => this.set(key, checked === usual ? undefined : checked);
    return this.wrap(control, (marks) => tick(label, this.data[key] ?? usual, write, marks));
  }

  /** A value that the list lacks is shown as written. @param {Control} control @param {View.BrewChoice[]} choices */
  select(control, choices, read = (/** @type {unknown} */ id) => id) {
    const { key, label, placeholder } = control;
    const value = this.data[key] ?? "";
    const blank = placeholder || value === "" ? [{ id: "", label: placeholder || say("choose"), group: "" }] : [];
    // The blank may stand for one of the choices: the list then has only one of the two.
    const usual = choices.find((choice) => choice.label === placeholder);
    const all = usual?.id === value ? [...choices] : [...blank, ...choices.filter((choice) => choice !== usual)];
    if (!all.some(({ id }) => id === value)) all.push({ id: value, label: String(value), group: "" });
    /** @param {string} picked */
    const write = (picked) => this.set(key, read(all.find(({ id }) => String(id) === picked)?.id));
    return this.wrap(control, (marks) => labelled(label, dropDown(grouped(all), value, write, marks)));
  }

  // An amount, which may hold dice, and a unit. A duration that has no such form is shown as written.
  /** @param {Control} control @param {Record<string, number>} spellings */
  duration(control, spellings) {
    const { key, label, placeholder } = control;
    const written = this.data[key] ?? "";
    const [count, known] = splitDuration(written, spellings);
    const chosen = unitsChosen.get(this.data);
    const unit = known ?? (written ? "" : (chosen?.[key] ?? "days"));
    /** @param {string} amount @param {string} id */
    const write = (amount, id) => {
      unitsChosen.set(this.data, { ...chosen, [key]: id });
      this.set(key, amount.trim() && `${amount.trim()} ${id}`.trim());
    };
    const units = Object.keys(UNITS).map((id) => ({ id, label: say(`unit.${id}`) }));
    const list = dropDown(unit ? units : [{ id: "", label: "—" }, ...units], unit, (id) => write(count, id), {
      "aria-label": say("brew.unit", { label }),
    });
    const amount = (/** @type {Kit.Props} */ marks) =>
      textBox(count, (typed) => write(typed, unit), { placeholder, ...marks });
    return this.wrap(control, (marks) => h("div", { class: "pn-duration" }, labelled(label, amount(marks)), list));
  }

  // Several ids out of many: those chosen as chips, the others in a menu.
  /** @param {Control} control @param {View.BrewChoice[]} choices */
  several(control, choices) {
    const { key, label, placeholder } = control;
    /** @type {unknown[]} */
    const chosen = this.data[key] ?? [];
    /** @param {unknown[]} ids */
    const keep = (ids) => this.set(key, ids.length ? ids : undefined);
    const chips = chosen.map((id) =>
      removable(choices.find((one) => one.id === id)?.label ?? String(id), () =>
        keep(chosen.filter((other) => other !== id)),
      ),
    );
    const others = grouped(choices.filter(({ id }) => !chosen.includes(id)));
    const prompt = (!chosen.length && placeholder) || say("brew.add");
    const adder = actionList(prompt, others, (id) => keep([...chosen, id]), { class: "pn-adder", "aria-label": label });
    return this.wrap(control, () => group(label, looseRow(chips, others.length > 0 && adder)));
  }

  /** A key that the form does not write, and can only take away. @param {string} key @param {string} label */
  kept(key, label) {
    return removable(label, () => this.set(key, undefined));
  }

  // The parts of a list, each drawn by `draw(part, tools, index)`; `tools` are its buttons to move and remove.
  /** @param {string} key @param {(part: Part, tools: Tools, index: number) => Kit.Child} draw */
  each(key, draw) {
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
        index > 0 && iconButton("up", say("brew.raise", { name }), raise),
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
