// Brigandyne's own forms.
import { h, page, recall, remember } from "../lib.js";
import { choice, columns, hint, menu, number, people, row, text, toggle, when } from "./controls.js";
import { redraw } from "./dom.js";
import { picker } from "./picker.js";
import { cardOf, living, say, store, together } from "./store.js";

const FEW_NPCS = 3;
const LONGEST_EVENING = 12 * 3600;
const signed = (...values) =>
  values.map((value) => ({ id: String(value), label: value < 0 ? `−${-value}` : `+${value}` }));
const kept = (what) => `${what}.${page.campaign}`;

// The party has a chip each. So do a few NPCs; a crowd of them has a list.
function healerField(label) {
  const able = living().filter((card) => !card.down);
  const npcs = able.filter((card) => card.npc);
  const crowd = npcs.length > FEW_NPCS ? menu(say("aid.by-npc"), [{ id: "", label: "—" }, ...people(npcs)]) : null;
  const healers = people([...able.filter((card) => !card.npc), ...(crowd ? [] : npcs)]);
  const chosen = choice(label, healers, healers.find(({ id }) => id === recall(kept("healer")))?.id);
  return {
    node: h(
      "div",
      { class: "stack" },
      when(() => !crowd?.value, chosen),
      crowd?.node,
    ),
    get value() {
      return crowd?.value ?? chosen.value;
    },
  };
}

const keepHealer = (command) => remember(kept("healer"), command.by);

// The last round, for as long as its evening lasts and somebody can still drink it.
export function lastRound() {
  const [round, { now }] = [recall(kept("round")), store.screen.board];
  if (!round || now < round.at || now - round.at > LONGEST_EVENING) return null;
  const canDrink = (card) => card && !card.dead && !card.tags.some((tag) => tag.id === "ivre-mort");
  const who = round.command.who.filter((name) => canDrink(cardOf(name)));
  return who.length ? { ...round.command, who } : null;
}

const test = {
  icon: "dice",
  who: "some",
  build() {
    const skills = store.options.choices.skill.map(({ id, label }) => ({ id, label: h("abbr", { title: label }, id) }));
    const skill = choice(say("test.skill"), skills);
    const mod = number(say("test.mod"), { signed: true, placeholder: "0", presets: signed(-30, -20, -10, 10, 20, 30) });
    const edge = number(say("test.edge"), { signed: true, placeholder: "0" });
    const [sight, sightOnly] = [toggle(say("test.sight")), toggle(say("test.sight-only"))];
    return {
      parts: [skill, mod, edge, row(sight, sightOnly)],
      missing: "skill",
      command: (who) =>
        skill.value && {
          verb: "test",
          who,
          skill: skill.value,
          mod: mod.value,
          edge: edge.value,
          sight: sight.value,
          sight_only: sightOnly.value,
        },
    };
  },
};

const fall = {
  icon: "fall",
  who: "some",
  build() {
    const height = number(say("fall.height"), { decimal: true, required: true });
    const [soft, lands, drowns] = [
      toggle(say("fall.soft")),
      toggle(say("fall.test"), true),
      toggle(say("fall.drowns")),
    ];
    return {
      focus: height.input,
      parts: [height, row(soft, lands, drowns)],
      command: (who) =>
        height.value !== undefined &&
        together([
          { verb: "fall", who, height: height.value, soft: soft.value, test: lands.value },
          ...(drowns.value ? [{ verb: "apply", who, id: "asphyxie" }] : []),
        ]),
    };
  },
};

const fear = {
  icon: "fear",
  who: "party",
  build() {
    const creature = text(say("fear.creature"), { required: true });
    const turns = choice(
      say("fear.turns"),
      [1, 2, 3, 4, 5, 6].map((id) => ({ id, label: String(id) })),
      1,
    );
    return {
      focus: creature.input,
      parts: [creature, turns, hint(say("fear.hint"))],
      command: (who) => creature.value && { verb: "fear", who, creature: creature.value, turns: turns.value },
    };
  },
};

const coat = {
  icon: "drop",
  who: "some",
  build() {
    const [poison, secret] = [
      picker(say("coat.poison"), ["poison"], { danger: false }),
      toggle(say("secret.option"), true),
    ];
    return {
      focus: poison.search,
      parts: [poison, row(secret), hint(say("coat.hint"))],
      missing: "toxin",
      command: (who) => poison.value && { verb: "coat", who, poison: poison.value, secret: secret.value },
    };
  },
};

const drink = {
  icon: "mug",
  who: "party",
  build() {
    const last = recall(kept("round"))?.command;
    const what = choice(say("drink.what"), store.options.choices.drink, last?.drink ?? "biere");
    const [doses, meal] = [number(say("drink.doses"), { value: "1" }), toggle(say("drink.meal"), last?.meal)];
    return {
      parts: [what, row(meal), doses],
      command: (who) => ({ verb: "drink", who, drink: what.value, doses: doses.value, meal: meal.value }),
      done: (command) => remember(kept("round"), { command, at: store.screen.board.now }),
    };
  },
};

const scene = {
  icon: "candle",
  build: () => ({
    parts: [hint(say("scene.hint"))],
    command: () => ({ verb: "scene" }),
    done: () => remember(kept("round"), null),
  }),
};

// What each source of the patient's wounds still owes. It follows the selection and the wounds.
function sourceField() {
  let control;
  const draw = () => {
    const patients = store.selection.map(cardOf);
    const sources = patients.map((card) => [card.name, card.sources]);
    redraw(node, sources, () => {
      const describe = (source) => say(source.treated ? "aid.used" : "aid.owed", source);
      if (patients.length !== 1) {
        control = null;
        return patients.map((card) =>
          hint(`${card.name} — ${card.sources.map(describe).join(", ") || say("aid.nothing")}`),
        );
      }
      const options = patients[0].sources.map((source) => ({
        id: source.number,
        label: describe(source),
        disabled: source.treated,
      }));
      control = choice(say("aid.source"), options, options.findLast((option) => !option.disabled)?.id);
      return options.length ? control.node : hint(say("aid.nothing"));
    });
  };
  const node = h("div", { class: "field", "data-when": "", onreconsider: draw });
  return {
    node,
    get value() {
      return control?.value;
    },
  };
}

const firstAid = {
  icon: "bandage",
  who: "some",
  build() {
    const [source, by] = [sourceField(), healerField(say("aid.by"))];
    const conditions = choice(say("aid.conditions"), store.options.choices["aid-conditions"], "fortune");
    const mod = number(say("test.mod"), { signed: true, placeholder: "0" });
    return {
      parts: [source, by, conditions, mod],
      missing: "healer",
      command: (who) =>
        by.value && {
          verb: "first-aid",
          who,
          by: by.value,
          source: source.value,
          conditions: conditions.value,
          mod: mod.value,
        },
      done: keepHealer,
    };
  },
};

const doctor = {
  icon: "cross",
  who: "some",
  build() {
    const [by, harm] = [healerField(say("doctor.by")), choice(say("doctor.harm"), store.options.choices.harm, "pv")];
    return {
      parts: [by, harm, hint(say("doctor.hint"))],
      missing: "healer",
      command: (who) => by.value && { verb: "doctor", who, by: by.value, harm: harm.value },
      done: keepHealer,
    };
  },
};

const buy = {
  icon: "coin",
  who: "some",
  build({ against }) {
    const borne = cardOf(store.selection[0])?.tags.find((tag) => tag.kind === "disease" || tag.kind === "poison");
    const item = choice(say("buy.item"), store.options.choices.item, "remede");
    const isRemedy = () => item.value === "remede";
    const toxin = picker(say("buy.against"), ["disease", "poison"], { initial: against ?? borne?.id, danger: false });
    const bonus = choice(
      say("buy.effect"),
      [0, 20, 30].map((id) => ({ id, label: id ? say("buy.bonus", { id }) : say("buy.cures") })),
      0,
    );
    const [grave, points] = [
      toggle(say("buy.grave")),
      text(say("heal.amount"), { placeholder: say("amount.example"), required: true }),
    ];
    const purchase = (who) =>
      isRemedy()
        ? toxin.value && { verb: "buy", who, item: "remede", for: toxin.value, bonus: bonus.value, grave: grave.value }
        : points.value && { verb: "buy", who, item: "potion", pv: points.value };
    const takeAtOnce = (who) => purchase(who) && together([purchase(who), { verb: "use", who, item: item.value }]);
    return {
      parts: [
        item,
        when(isRemedy, toxin, bonus, row(grave)),
        when(() => !isRemedy(), columns(points)),
        hint(say("buy.hint")),
      ],
      missing: "toxin",
      command: purchase,
      also: [{ label: say("buy.and-use"), command: takeAtOnce }],
    };
  },
};

const use = {
  icon: "flask",
  who: "some",
  build() {
    const item = choice(say("buy.item"), store.options.choices.item, "remede");
    return { parts: [item, hint(say("use.hint"))], command: (who) => ({ verb: "use", who, item: item.value }) };
  },
};

const ignore = {
  icon: "shield",
  who: "some",
  build() {
    const handicaps = store.options.choices.handicap;
    const borne = store.selection
      .flatMap((name) => cardOf(name).tags)
      .find((tag) => handicaps.some(({ id }) => id === tag.id));
    const condition = choice(say("ignore.what"), handicaps, borne?.id);
    return {
      parts: [condition],
      missing: "handicap",
      command: (who) => condition.value && { verb: "ignore", who, condition: condition.value },
    };
  },
};

export const BRIGANDYNE = {
  forms: { test, fall, fear, "first-aid": firstAid, drink, doctor, buy, use, coat, ignore, scene },
  toolbar: ["test", "fall", "fear", "first-aid", "drink"],
  firstFields: ["pv", "END", "armour", "metal"],
  travelFields: ["lifestyle"],
  travelHazards: ["grand-froid", "faim", "soif"],
};
