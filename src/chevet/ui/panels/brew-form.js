// @ts-check
// The form of a poison or a disease. It has a control for every key of the format.
import { h, page } from "../lib.js";
import { Part, splitDuration } from "./brew-controls.js";
import { button, capital, field, foldOut, menu, options, say } from "./shared.js";

/** @typedef {import("./brew-controls.js").Data} Data */
/** @typedef {import("../lib.js").Child} Child */
/** @typedef {(part: Part, tools: import("./brew-controls.js").Tools, index: number) => HTMLElement} Draw */

/** @type {(key: string, params?: Record<string, unknown>) => string} */
const label = (key, params) => say(`brew.${key}`, params);
const COUNTS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
const ACTION_KEYS = ["label", "cost", "delay", "unless-zone"];
const RESISTANCES = ["resistant", "vulnerable", "immune"];
/** @type {Record<string, Data>} */
const TIMINGS = {
  every: { every: "1 days" },
  start: { when: "start" },
  end: { when: "end" },
  at: { at: "00:00" },
  action: { when: "action" },
};
/** @param {Data} trigger */
const timingOf = (trigger) => trigger.when ?? ("at" in trigger ? "at" : "every");
// The events that the GM has unfolded, wherever he then moves them.
const unfolded = new WeakSet();

/** @type {(entry: Data, vocabulary: View.BrewVocabulary, form: import("./brew-controls.js").Form) => HTMLElement[]} */
export function entryForm(entry, vocabulary, form) {
  /** @type {(part: Part, key: string, props?: import("../lib.js").Props) => HTMLElement} */
  const duration = (part, key, props) => part.duration(key, label(key), vocabulary.units, props);
  /** @param {Child[]} controls */
  const pair = (...controls) => h("div", { class: "pn-pair" }, controls);
  /** @type {(title: Child, tools: Child) => HTMLElement} */
  const head = (title, tools) => h("div", { class: "pn-head" }, title, tools);
  /** @type {(part: Part, key: string, ...children: Child[]) => HTMLElement} */
  const list = (part, key, ...children) =>
    h("div", { class: "stack pn-tight", "data-path": part.pathOf(key) }, children);
  /** @type {(text: string, onclick: () => void) => HTMLElement} */
  const adder = (text, onclick) => button(null, `+ ${text}`, onclick, { class: "pn-adder", "aria-label": text });

  /** @type {() => Data[]} */
  const phases = () => entry.phases;

  // Numbered as the rules reference numbers them: latent phases are counted apart.
  /** @param {number} index */
  function phaseName(index) {
    const { latent } = entry.phases[index];
    const number = phases()
      .slice(0, index + 1)
      .filter((phase) => !phase.latent === !latent).length;
    return latent ? label("latency") + (number > 1 ? ` ${number}` : "") : label("phase", { number });
  }

  // The GM picks a phase by its number; it is given an id once something refers to it.
  /** @param {number} index */
  function phaseId(index) {
    const phase = entry.phases[index],
      written = JSON.stringify(entry);
    for (let number = 1; !phase.id; number += 1) {
      // Not even an id that only a step still names: that step would quietly lead here.
      if (!written.includes(`"stage-${number}"`)) phase.id = `stage-${number}`;
    }
    return phase.id;
  }

  /** @type {(part: Part, key: string, others: string[][]) => HTMLElement} */
  function phasePicker(part, key, others) {
    const index = phases().findIndex((phase) => phase.id && phase.id === part.data[key]);
    const pairs = [...others, ...phases().map((_, at) => [`#${at}`, phaseName(at)])];
    /** @param {string} value */
    const read = (value) => (value.startsWith("#") ? phaseId(Number(value.slice(1))) : value);
    return part.select(key, label(key), pairs, { shown: index < 0 ? part.data[key] : `#${index}`, read });
  }

  /** @type {Record<string, () => Data>} */
  const newSteps = {
    damage: () => ({ amount: 1 }),
    save: () => ({}),
    adjust: () => ({ stat: vocabulary.stats[0][0], amount: vocabulary.skills.length ? -5 : 1 }),
    show: () => ({}),
    end: () => ({}),
    go: () => ({ to: phaseId(entry.phases.length - 1) }),
    // biome-ignore lint/suspicious/noThenProperty: a key of the homebrew format
    count: () => ({ needed: 2, then: [{ do: "end" }] }),
    reset: () => ({}),
  };

  /** @type {(step: Part, kinds: string[]) => Child} */
  function stepBody(step, kinds) {
    /** @param {string} key */
    const branch = (key, title = key) =>
      h("fieldset", { class: `pn-branch pn-${key}` }, h("legend", {}, label(title)), steps(step, key, kinds));
    switch (step.data.do) {
      case "save":
        return [
          branch("success"),
          branch("failure"),
          foldOut(
            `${step.path}:more`,
            step.data.difficulty === undefined
              ? label("save-options")
              : label("save-own", { difficulty: step.data.difficulty }),
            step.number("difficulty", label("difficulty"), { placeholder: label("same-virulence") }),
            step.check("takes-hold", label("takes-hold")),
          ),
        ];
      case "damage":
        return pair(
          step.number("amount", label("lost"), { placeholder: "1d6" }),
          step.select("type", label("type"), [["", label("usual-type")], ...vocabulary.damage_types]),
        );
      case "adjust":
        return pair(
          step.select("stat", label("stat"), vocabulary.stats),
          step.number("amount", label("change"), { placeholder: "-1d4" }),
        );
      case "count": {
        const counts = [...new Set([...COUNTS, step.data.needed])]
          .filter(Number.isInteger)
          .map((count) => [count, count]);
        return [
          step.select("needed", label("needed"), [...counts, ...vocabulary.counts], {
            read: (value) => Number(value) || value,
          }),
          branch("then", "once-counted"),
        ];
      }
      case "go":
        return phasePicker(step, "to", []);
      case "show":
        return step.words("symptoms", label("shown"));
      default:
        return null;
    }
  }

  /** @type {(part: Part, key: string, kinds?: string[]) => HTMLElement} */
  function steps(part, key, kinds = Object.keys(newSteps)) {
    /** @param {string} kind */
    const add = (kind) => part.append(key, { do: kind, ...newSteps[kind]() });
    /** @type {Draw} */
    const draw = (step, tools) => {
      const name = label(`step.${step.data.do}`);
      return h(
        "div",
        { class: "pn-step", role: "group", "aria-label": name, "data-path": step.path },
        head(h("b", {}, name), tools(name)),
        stepBody(step, kinds),
      );
    };
    return list(
      part,
      key,
      part.each(key, draw),
      menu(
        { class: "pn-adder", "aria-label": label("add-step") },
        add,
        options([["", `+ ${label("add-step")}`], ...kinds.map((kind) => [kind, label(`step.${kind}`)])]),
      ),
    );
  }

  // A folded event's title: when it comes, and the names of its effects.
  /** @param {Data} data */
  function gist(data) {
    /** @type {(list?: Data[]) => string} */
    const effects = (list = []) => list.map(effect).join(", ");
    /** @type {(step: Data) => string} */
    function effect(step) {
      if (step.do === "damage") return `−${step.amount ?? "?"} PV`;
      if (step.do === "adjust")
        return `${new Map(vocabulary.stats).get(step.stat)} ${/^\d/.test(step.amount) ? "+" : ""}${step.amount ?? "?"}`;
      const branches = ["success", "failure"]
        .filter((key) => step[key]?.length)
        .map((key) => label(`gist.${key}`, { effects: effects(step[key]) }));
      return label(`step.${step.do}`).toLowerCase() + (branches.length ? ` (${branches.join(" · ")})` : "");
    }
    return [h("b", {}, moment(data)), h("small", {}, capital(effects(data.steps)))];
  }

  /** @param {Data} data */
  function moment(data) {
    const [count, unit] = splitDuration(data.every ?? "", vocabulary.units);
    if (unit) return label(`${count === "1" ? "each" : "every"}.${unit}`, { count });
    if (data.at) return label("gist.at", { hour: data.at });
    return data.label?.[page.language] ?? data.label ?? label(`when.${timingOf(data)}`);
  }

  /** @type {Draw} */
  function trigger(part, tools, index) {
    const timing = timingOf(part.data);
    /** @param {{ target: HTMLSelectElement }} event */
    const retime = (event) => {
      for (const key of ["when", "every", "at", ...ACTION_KEYS]) delete part.data[key];
      Object.assign(part.data, TIMINGS[event.target.value]);
      form.changed();
      form.redraw();
    };
    const when = h(
      "select",
      { value: timing, "data-key": part.pathOf("when"), onchange: retime },
      options(Object.keys(TIMINGS).map((id) => [id, label(`when.${id}`)])),
    );
    const name = label("trigger", { number: index + 1 });
    const summary = h("summary", {}, gist(part.data));
    const retitle = () => summary.replaceChildren(...gist(part.data));
    /** @param {{ target: HTMLDetailsElement }} event */
    const ontoggle = ({ target }) => unfolded[target.open ? "add" : "delete"](part.data);
    const open = unfolded.has(part.data) || phases().flatMap((one) => one.triggers ?? []).length === 1;
    const controls = h(
      "div",
      { class: "stack pn-tight", role: "group", "aria-label": name, "data-path": part.path },
      head(field(label("when"), when), tools(name)),
      timing === "every" && duration(part, "every"),
      timing === "at" &&
        part.input("at", label("at"), part.data.at?.trim(), (text) => text || " ", { placeholder: "06:00" }),
      timing === "action" && [
        part.words("label", label("label")),
        vocabulary.has_costs && part.number("cost", label("cost"), { placeholder: "0" }),
        duration(part, "delay"),
        vocabulary.has_costs && part.several("unless-zone", label("unless-zone"), vocabulary.zones),
      ],
      steps(part, "steps"),
      foldOut(
        `${part.path}:more`,
        label(part.data.rule ? "rule-set" : "rule-unset"),
        part.select("rule", label("rule"), [["", label("always")], ...vocabulary.settings]),
      ),
    );
    return h(
      "details",
      { class: "pn-trigger", open, ontoggle, oninput: retitle, onchange: retitle },
      summary,
      controls,
    );
  }

  /** @type {Draw} */
  function edge(part, tools) {
    const sizes = [...new Set([-3, -2, -1, 1, 2, 3, part.data.edge])].map((size) => [
      size,
      label(size < 0 ? "edge.bad" : "edge.good", { count: Math.abs(size) }),
    ]);
    return h(
      "div",
      { class: "pn-trigger stack pn-tight", role: "group", "aria-label": label("edge"), "data-path": part.path },
      head(part.select("edge", label("edge"), sizes, { read: Number }), tools(label("edge"))),
      part.several("skills", label("skills"), vocabulary.skills, part.data.skills ? undefined : label("all-skills")),
      part.check("sight", label("sight")),
    );
  }

  /** @type {Draw} */
  function bonus(part, tools) {
    return h(
      "div",
      { class: "pn-trigger", role: "group", "aria-label": label("bonus"), "data-path": part.path },
      head(
        pair(
          part.select("to", label("bonus"), vocabulary.numbers),
          part.number("amount", label("change"), { placeholder: "-10" }),
        ),
        tools(label("bonus")),
      ),
    );
  }

  /** @type {Draw} */
  function phase(part, tools, index) {
    const name = phaseName(index);
    const addTrigger = () => {
      const added = { every: "1 days", steps: [{ do: "damage", amount: 1 }] };
      unfolded.add(added);
      part.append("triggers", added);
    };
    return h(
      "section",
      { class: "card stack", "aria-label": name, "data-path": part.path },
      head(h("h3", {}, name), entry.phases.length > 1 && tools(name)),
      duration(part, "duration", { placeholder: label("no-limit") }),
      h("div", { onchange: () => form.redraw() }, part.check("latent", label("latent"))),
      part.several("conditions", label("conditions"), vocabulary.conditions),
      vocabulary.skills.length > 0 &&
        list(
          part,
          "edges",
          part.each("edges", edge, { ordered: false }),
          adder(label("add-edge"), () => part.append("edges", { edge: -1 })),
        ),
      list(
        part,
        "bonuses",
        part.each("bonuses", bonus, { ordered: false }),
        adder(label("add-bonus"), () => part.append("bonuses", { to: vocabulary.numbers[0][0], amount: -1 })),
      ),
      list(part, "triggers", part.each("triggers", trigger), adder(label("add-trigger"), addTrigger)),
      foldOut(
        `${part.path}:more`,
        label("phase-options"),
        part.words("symptoms", label("phase-symptoms")),
        phasePicker(part, "then", [
          ["", label("next-phase")],
          ["end", label("step.end")],
        ]),
        vocabulary.doubles.length > 0 && part.several("doubles", label("doubles"), vocabulary.doubles),
        RESISTANCES.map((key) => part.several(key, label(key), vocabulary.damage_types)),
        part.several("spared", label("spared"), vocabulary.spared),
      ),
    );
  }

  const whole = new Part(entry, "", form);
  return [
    whole.words("name", label("name")),
    pair(
      whole.select(
        "kind",
        label("kind"),
        ["poison", "disease"].map((kind) => [kind, say(`kind.${kind}`)]),
      ),
      whole.number("virulence", label("virulence"), { placeholder: "0", hint: label("virulence-hint") }),
    ),
    whole.check("first-save", label("first-save"), true),
    whole.words("symptoms", label("symptoms")),
    list(
      whole,
      "phases",
      whole.each("phases", phase),
      adder(label("add-phase"), () => whole.append("phases", {})),
    ),
    foldOut(
      "more",
      label("options"),
      whole.words("contagion", label("contagion")),
      whole.words("note", label("note")),
      whole.names("aliases", label("aliases")),
      vocabulary.has_remedies && whole.check("remedy", label("remedy"), true),
      h(
        "fieldset",
        { class: "field" },
        h("legend", {}, label("aftermath")),
        steps(whole, "aftermath", ["damage", "adjust", "save", "show"]),
      ),
    ),
  ];
}
