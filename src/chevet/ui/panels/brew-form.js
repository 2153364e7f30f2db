// @ts-check
// The form of any draft, drawn from the shapes that the application declares.
import { h } from "../kit/draw.js";
import { actionList, button, dropDown, folded, iconButton, labelled, looseRow } from "../kit/widgets.js";
import { Part } from "./brew-controls.js";
import { say } from "./pieces.js";

/** @typedef {import("./brew-controls.js").Data} Data */

/** @type {(key: string, params?: Record<string, unknown>) => string} */
const label = (key, params) => say(`brew.${key}`, params);
export const GAUGE_START = "0/10";
const TIMING_KEYS = ["when", "every", "at", "label", "cost", "delay", "unless-zone"];
/** @type {Record<string, Data>} */
const TIMINGS = { every: { every: "1 days" }, at: { at: "00:00" } };
/** @param {Data} trigger */
const timingOf = (trigger) => trigger.when ?? ("at" in trigger ? "at" : "every");

/** @type {WeakMap<Data, Set<string>>} The keys that each table had when first drawn: no control moves while it is filled in. */
const unfolded = new WeakMap();

/** Numbered as the rules number them: latent phases are counted apart. @param {Data[]} phases @param {number} index */
function phaseName(phases, index) {
  const { latent } = phases[index];
  const number = phases.slice(0, index + 1).filter((phase) => !phase.latent === !latent).length;
  return latent ? label("latency") + (number > 1 ? ` ${number}` : "") : label("phase", { number });
}

/** The GM picks a phase by its number; it is given an id once something refers to it. @param {Data} entry @param {Data} phase */
function phaseId(entry, phase) {
  const written = JSON.stringify(entry);
  for (let number = 1; !phase.id; number += 1) {
    // Not even an id that only a step still names: that step would quietly lead here.
    if (!written.includes(`"stage-${number}"`)) phase.id = `stage-${number}`;
  }
  return phase.id;
}

/** @type {(entry: Data, forms: View.BrewForms, form: import("./brew-controls.js").Form) => Kit.Child} */
export function draftForm(entry, { shapes, steps, choices, units }, form) {
  /** @type {Data[]} */
  const phases = entry.phases ?? [];
  /** @type {(title: Kit.Child, ...tools: Kit.Child[]) => Kit.Child} */
  const head = (title, ...tools) => h("div", { class: "pn-head" }, title, tools);

  /** @type {Record<View.BrewControl["type"], (part: Part, control: View.BrewControl) => Kit.Child>} */
  const drawers = {
    words: (part, control) => part.words(control, part.data === entry && control.key === "name"),
    names: (part, control) => part.names(control),
    number(part, control) {
      const usual = control.key === "difficulty" ? { placeholder: String(entry.virulence ?? 0) } : {};
      return part.number({ ...control, ...usual });
    },
    check: (part, control) => part.check(control),
    choice(part, control) {
      /** A gauge's 0/10 means nothing to a number or a text. @param {unknown} holds */
      const restart = (holds) => {
        const isUntouched = part.data.default === (part.data.holds === "gauge" ? GAUGE_START : undefined);
        if (isUntouched) part.set("default", holds === "gauge" ? GAUGE_START : undefined);
        return holds;
      };
      return part.select(control, choices[control.source], control.key === "holds" ? restart : undefined);
    },
    several: (part, control) => part.several(control, choices[control.source]),
    duration: (part, control) => part.duration(control, units),
    // An emptied hour stays a key, which says what kind of event this is.
    hour: (part, control) => part.input(control, part.data.at?.trim(), (typed) => typed || " "),

    timing(part, control) {
      /** @param {string} id */
      const retime = (id) => {
        for (const key of TIMING_KEYS) delete part.data[key];
        Object.assign(part.data, TIMINGS[id] ?? { when: id });
        form.changed();
      };
      const list = dropDown(choices[control.source], timingOf(part.data), retime, { name: "when" });
      return part.wrap(control, () => labelled(control.label, list));
    },

    phase(part, control) {
      const own = phases.map((phase, at) => ({ id: phase.id || `#${at}`, label: phaseName(phases, at), group: "" }));
      /** @param {unknown} id */
      const read = (id) => (/^#\d+$/.test(String(id)) ? phaseId(entry, phases[Number(String(id).slice(1))]) : id);
      return part.select(control, [...(choices[control.source] ?? []), ...own], read);
    },

    parts(part, { key, shape }) {
      const words = label(`add.${shape}`);
      const add = () => part.append(key, structuredClone(shapes[shape].entry));
      const all = part.each(key, (one, tools, index) =>
        shape === "phase" ? phase(one, tools, index) : framed(one, shape, "pn-part", tools),
      );
      const adder = button(null, `+ ${words}`, add, { class: "pn-adder", "aria-label": words });
      return part.box(part.pathOf(key), { class: "stack pn-tight" }, all, adder);
    },

    steps(part, { key, label: title }) {
      const isAftermath = part.pathOf(key).startsWith("aftermath");
      /** @param {string} id */
      const fits = (id) => (id === "go" ? phases.length > 1 && !isAftermath : id !== "end" || !isAftermath);
      const options = steps.filter(fits).map((id) => ({ id, label: label(`shape.${id}`) }));
      /** @param {string} id */
      const add = (id) => part.append(key, { do: id, ...structuredClone(shapes[id].entry) });
      const words = label("add.step");
      return part.box(
        part.pathOf(key),
        title ? { tag: "fieldset", class: `pn-branch pn-${key}` } : {},
        title && h("legend", {}, title),
        part.each(key, (step, tools) => framed(step, step.data.do, "pn-step", tools)),
        actionList(`+ ${words}`, options, add, { class: "pn-adder", "aria-label": words }),
      );
    },
  };

  /** Its controls in view, and those that wait to be asked for. @param {Part} part @param {string} shape */
  function sorted(part, shape) {
    const { data } = part;
    const open = unfolded.get(data) ?? new Set(Object.keys(data));
    unfolded.set(data, open);
    const controls = shapes[shape].controls.filter(
      ({ kinds, timing }) => (!kinds.length || kinds.includes(entry.kind)) && (!timing || timing === timingOf(data)),
    );
    const rare = controls.filter((one) => one.tucked || (one.folded && !open.has(one.key)));
    /** @param {View.BrewControl[]} some */
    const grid = (some) =>
      some.map((one) => h("div", { key: one, class: one.half && "pn-half" }, drawers[one.type](part, one)));
    const kept = shapes[shape].kept.filter((key) => key in data).map((key) => part.kept(key, label(`kept.${key}`)));
    const shown = [grid(controls.filter((one) => !rare.includes(one))), kept.length > 0 && looseRow(kept)];
    return {
      shown: h("div", { class: "pn-fields" }, shown),
      fold: (title = "") => rare.length > 0 && folded(title, h("div", { class: "pn-fields" }, grid(rare))),
      unfold: rare.length > 0 && (() => rare.map(({ key }) => open.add(key))),
    };
  }

  /** @type {(part: Part, shape: string, kind: string, tools: import("./brew-controls.js").Tools) => Kit.Child} */
  function framed(part, shape, kind, tools) {
    const [name, { shown, unfold }] = [label(`shape.${shape}`), sorted(part, shape)];
    const more = unfold && iconButton("more", label("options-of", { name }), unfold);
    return part.whole(kind, name, head(h("b", {}, name), more, tools(name)), shown);
  }

  /** An only phase needs no frame. @type {(part: Part, tools: import("./brew-controls.js").Tools, index: number) => Kit.Child} */
  function phase(part, tools, index) {
    const [name, { shown, fold }, isAlone] = [phaseName(phases, index), sorted(part, "phase"), phases.length === 1];
    const title = !isAlone && head(h("h3", {}, name), tools(name));
    return part.whole(`stack pn-tight ${isAlone ? "" : "card"}`, name, title, shown, fold(label("phase-options")));
  }

  const { shown, fold } = sorted(new Part(entry, "", form), entry.kind in shapes ? entry.kind : "entry");
  return [shown, fold(label("options"))];
}
