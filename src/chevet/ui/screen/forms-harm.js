// The forms that hurt, heal and afflict, in either game.
import { h } from "../lib.js";
import {
  amount,
  anyone,
  choice,
  columns,
  duration,
  folded,
  hint,
  menu,
  row,
  spans,
  text,
  toggle,
  when,
} from "./controls.js";
import { button } from "./dom.js";
import { openPanel } from "./drawer.js";
import { picker } from "./picker.js";
import { knows, say, store } from "./store.js";

const TOXINS = ["poison", "disease"];
const zoneField = () => store.options.choices.zone && menu(say("zone"), store.options.choices.zone, "membre");

function extraParts() {
  const [parts, types] = [[], store.options.choices.damage];
  const add = () => {
    const part = { amount: text(say("amount")), type: menu(say("damage.type"), types, types[0].id) };
    parts.push(part);
    adder.before(columns(part.amount, part.type));
    part.amount.input.focus();
  };
  const adder = button("plus", say("damage.another"), add);
  const values = () =>
    parts.filter((part) => part.amount.value).map((part) => ({ amount: part.amount.value, type: part.type.value }));
  return { node: h("div", { class: "stack" }, adder), values };
}

const damage = {
  icon: "sword",
  who: "some",
  build() {
    const types = store.options.choices.damage;
    const [points, type] = [amount(say("amount")), choice(say("damage.type"), types, types[0].id)];
    const [poisoned, toxin, secret] = [
      toggle(say("damage.poisoned")),
      picker(say("toxin"), TOXINS),
      toggle(say("secret.option"), true),
    ];
    const [by, zone, others] = [anyone(say("damage.by")), zoneField(), extraParts()];
    // Only the game that has falls has armour, torches and low blows.
    const flags = (knows("fall") ? ["ignore_armour", "continuous", "torch", "groin"] : []).map((id) => [
      id,
      toggle(say(`damage.${id}`)),
    ]);
    const acting = store.screen.board.combat?.turn;
    const byActing =
      acting && !store.selection.includes(acting) ? toggle(say("damage.by-acting", { name: acting })) : null;
    poisoned.node.addEventListener("click", () => poisoned.value && toxin.node.scrollIntoView({ block: "nearest" }));
    return {
      focus: points.input,
      parts: [
        points,
        type,
        row(poisoned, byActing),
        when(() => poisoned.value, toxin, row(secret)),
        folded(say("damage.options"), columns(by, zone), row(flags.map(([, flag]) => flag)), others),
      ],
      missing: "toxin",
      command: (who) =>
        points.value &&
        (!poisoned.value || toxin.value) && {
          verb: "damage",
          who,
          parts: [{ amount: points.value, type: type.value }, ...others.values()],
          by: by.value ?? (byActing?.value ? acting : undefined),
          zone: zone?.value === "membre" ? undefined : zone?.value,
          ...Object.fromEntries(flags.map(([id, flag]) => [id, flag.value])),
          ...(poisoned.value && { toxin: toxin.value, secret: secret.value }),
        },
    };
  },
};

const heal = {
  icon: "heart",
  who: "some",
  build() {
    const points = amount(say("heal.amount"));
    return {
      focus: points.input,
      parts: [points, hint(say("heal.hint"))],
      command: (who) => points.value && { verb: "heal", who, amount: points.value },
    };
  },
};

const apply = {
  icon: "flask",
  who: "party",
  build() {
    const effect = picker(say("apply.what"), ["condition", "hazard", "poison", "disease"]);
    const isToxin = () => TOXINS.includes(effect.kind);
    const forever = { id: "ever", label: say("forever") };
    const lasting = duration(say("apply.for"), [...spans("1turn", "3turns", "1h", "1day"), forever], {
      placeholder: say("as-rules"),
    });
    const [secret, unsaved] = [toggle(say("secret.option"), true), toggle(say("apply.no-save"))];
    const [incubation, zone] = [duration(say("apply.incubation"), [], { placeholder: say("as-rules") }), zoneField()];
    const [strangler, naked] = [anyone(say("apply.strangler")), toggle(say("apply.naked"))];
    const rule = button("book", say("read-rule"), () => openPanel("rules", { topic: effect.value }), { kind: "quiet" });
    return {
      focus: effect.search,
      parts: [
        effect,
        when(isToxin, row(secret, unsaved), columns(incubation, zone)),
        when(() => effect.value === "asphyxie", strangler),
        when(() => effect.value === "grand-froid", row(naked)),
        when(() => effect.value, lasting, row(rule)),
      ],
      missing: "effect",
      command: (who) =>
        effect.value && {
          verb: "apply",
          who,
          id: effect.value,
          for: lasting.value,
          ...(isToxin() && {
            secret: secret.value,
            save: !unsaved.value,
            incubation: incubation.value,
            zone: zone?.value,
          }),
          ...(effect.value === "asphyxie" && { strangler: strangler.value }),
          ...(effect.value === "grand-froid" && { naked: naked.value }),
        },
    };
  },
};

export const HARM_FORMS = { damage, heal, apply };
