// @ts-check
// The form of a poison or a disease. It has a control for every key of the format.
import { h } from "../kit/draw.js";
import { actionList, button, dropDown, folded, group, labelled } from "../kit/widgets.js";
import { capital, page } from "../lib.js";
import { Part, splitDuration } from "./brew-controls.js";
import { say } from "./pieces.js";

/** @typedef {import("./brew-controls.js").Data} Data */
/** @typedef {(part: Part, tools: import("./brew-controls.js").Tools, index: number) => Kit.Child} Draw */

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

/** @type {(entry: Data, vocabulary: View.BrewVocabulary, form: import("./brew-controls.js").Form) => Kit.Child} */
export function entryForm(entry, vocabulary, form) {
  /** @type {(part: Part, key: string, props?: Kit.Props) => Kit.Child} */
  const duration = (part, key, props) => part.duration(key, label(key), vocabulary.units, props);
  /** @param {Kit.Child[]} controls */
  const pair = (...controls) => h("div", { class: "pn-pair" }, controls);
  /** @type {(title: Kit.Child, tools: Kit.Child) => Kit.Child} */
  const head = (title, tools) => h("div", { class: "pn-head" }, title, tools);
  /** @type {(part: Part, key: string, ...children: Kit.Child[]) => Kit.Child} */
  const list = (part, key, ...children) => part.box(part.pathOf(key), { class: "stack pn-tight" }, children);
  /** @type {(text: string, onclick: () => void) => Kit.Child} */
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

  /** @type {(part: Part, key: string, others: string[][]) => Kit.Child} */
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

  /** @type {(step: Part, kinds: string[]) => Kit.Child} */
  function stepBody(step, kinds) {
    /** @param {string} key */
    const branch = (key, title = key) =>
      h("fieldset", { class: `pn-branch pn-${key}` }, h("legend", {}, label(title)), steps(step, key, kinds));
    switch (step.data.do) {
      case "save":
        return [
          branch("success"),
          branch("failure"),
          folded(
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

  /** @type {(part: Part, key: string, kinds?: string[]) => Kit.Child} */
  function steps(part, key, kinds = Object.keys(newSteps)) {
    /** @param {string} kind */
    const add = (kind) => part.append(key, { do: kind, ...newSteps[kind]() });
    /** @type {Draw} */
    const draw = (step, tools) => {
      const name = label(`step.${step.data.do}`);
      return step.whole("pn-step", name, head(h("b", {}, name), tools(name)), stepBody(step, kinds));
    };
    const options = kinds.map((id) => ({ id, label: label(`step.${id}`) }));
    const more = actionList(`+ ${label("add-step")}`, options, add, {
      class: "pn-adder",
      "aria-label": label("add-step"),
    });
    return list(part, key, part.each(key, draw), more);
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
    /** @param {string} id */
    const retime = (id) => {
      for (const key of ["when", "every", "at", ...ACTION_KEYS]) delete part.data[key];
      Object.assign(part.data, TIMINGS[id]);
      form.changed();
    };
    const timings = Object.keys(TIMINGS).map((id) => ({ id, label: label(`when.${id}`) }));
    const name = label("trigger", { number: index + 1 });
    /** @param {HTMLDetailsElement} fold */
    const onshow = (fold) => (fold.open = phases().flatMap((one) => one.triggers ?? []).length === 1);
    const controls = part.whole(
      "stack pn-tight",
      name,
      head(labelled(label("when"), dropDown(timings, timing, retime, { name: "when" })), tools(name)),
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
      folded(
        label(part.data.rule ? "rule-set" : "rule-unset"),
        part.select("rule", label("rule"), [["", label("always")], ...vocabulary.settings]),
      ),
    );
    return h("details", { key: part.data, class: "pn-trigger", onshow }, h("summary", {}, gist(part.data)), controls);
  }

  /** @type {Draw} */
  function edge(part, tools) {
    const sizes = [...new Set([-3, -2, -1, 1, 2, 3, part.data.edge])].map((size) => [
      size,
      label(size < 0 ? "edge.bad" : "edge.good", { count: Math.abs(size) }),
    ]);
    return part.whole(
      "pn-trigger stack pn-tight",
      label("edge"),
      head(part.select("edge", label("edge"), sizes, { read: Number }), tools(label("edge"))),
      part.several("skills", label("skills"), vocabulary.skills, part.data.skills ? undefined : label("all-skills")),
      part.check("sight", label("sight")),
    );
  }

  /** @type {Draw} */
  function bonus(part, tools) {
    return part.whole(
      "pn-trigger",
      label("bonus"),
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
    const addTrigger = () => part.append("triggers", { every: "1 days", steps: [{ do: "damage", amount: 1 }] });
    return part.box(
      part.path,
      { tag: "section", key: part.data, class: "card stack", "aria-label": name },
      head(h("h3", {}, name), entry.phases.length > 1 && tools(name)),
      duration(part, "duration", { placeholder: label("no-limit") }),
      part.check("latent", label("latent")),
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
      folded(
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
    whole.words("name", label("name"), { onshow: (input) => [input.focus(), input.select()] }),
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
    folded(
      label("options"),
      whole.words("contagion", label("contagion")),
      whole.words("note", label("note")),
      whole.names("aliases", label("aliases")),
      vocabulary.has_remedies && whole.check("remedy", label("remedy"), true),
      group(label("aftermath"), steps(whole, "aftermath", ["damage", "adjust", "save", "show"])),
    ),
  ];
}
