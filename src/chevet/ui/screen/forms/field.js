// @ts-check
// A field of the GM's own: making one, and changing, renaming or forgetting it.
import { byName, choice, menu, number, text, toggle } from "../../kit/controls.js";
import { h } from "../../kit/draw.js";
import { columns, hint, quietButton, row, warning, when } from "../../kit/widgets.js";
import { fold } from "../../lib.js";
import { openPanel } from "../drawer.js";
import { fieldOf } from "../kit/derived.js";
import { register } from "../kit/registry.js";
import { commandButton } from "../pieces.js";
import { say, store, together } from "../store.js";

const KINDS = ["number", "gauge", "text"];
const declared = () => store.options.own_fields;

/** From some value on, a condition holds. One that the campaign lacks is made, as a plain tag. */
function threshold() {
  const conditions = () => store.options.effects.filter(({ kind }) => kind === "condition");
  const from = number(say("field.from"), { signed: true, required: () => Boolean(held.value) });
  /** @type {Kit.Control<string | undefined>} */
  const held = text(say("field.holds"), {
    list: "conditions",
    placeholder: say("field.holds.example"),
    required: () => from.value !== undefined,
  });
  const known = () => conditions().find(({ id, label }) => [id, label].map(fold).includes(fold(held.value ?? "")));
  function id() {
    const stem =
      fold(held.value ?? "")
        .match(/[a-z\d]+/g)
        ?.join("-") ?? "etat";
    let free = stem;
    for (let rank = 2; store.options.effects.some((entry) => entry.id === free); rank++) free = `${stem}-${rank}`;
    return known()?.id ?? free;
  }
  const suggestions = () => conditions().map(({ label }) => h("option", { value: label }));
  return {
    view: () => [
      columns(from, held),
      h("datalist", { id: "conditions" }, suggestions()),
      held.value && !known() && hint(say("field.new-condition", { name: held.value })),
    ],
    levels: () => (held.value ? [{ from: from.value, conditions: [id()] }] : undefined),
    /** @returns {Kit.Draft} */
    condition: () =>
      held.value && !known() && { verb: "brew", entries: { [id()]: { kind: "condition", name: held.value } } },
  };
}

/** @type {Kit.Builder} */
function field(form, preset) {
  const listed = () => [{ id: "", label: say("field.new") }, ...byName(declared())];
  const onchange = () => [name, start, line, most, secret].map((one) => one.reset());
  const which = menu(say("field.edit"), listed, String(preset.name ?? ""), { onchange });
  const old = () => declared().find((one) => one.name === which.value);
  const name = text(say("name"), { value: () => old()?.name, required: true, placeholder: say("field.example") });
  const kinds = KINDS.map((id) => ({ id, label: say(`field.${id}`) }));
  const wanted = choice(fieldOf(form, "kind").label, kinds, "number");
  const kind = () => old()?.kind ?? wanted.value;
  const before = () => old()?.default.split("/") ?? [];
  const { label } = fieldOf(form, "default");
  const start = number(label, { value: () => before()[0], placeholder: "0", signed: true });
  const most = number(say("field.maximum"), { value: () => before()[1], required: true });
  const line = text(label, { value: () => old()?.default });
  const secret = toggle(say("field.secret"), () => Boolean(old()?.secret));
  const level = threshold();
  const asksLevel = () => kind() !== "text" && !old()?.levels;
  const namesake = () => !old() && declared().find((one) => fold(one.name) === fold(name.value ?? ""));

  function command() {
    const first = { text: line.value ?? "", number: start.value ?? 0, gauge: `${start.value ?? 0}/${most.value}` };
    const isRenamed = old() && old()?.name !== name.value;
    return (
      name.value &&
      together(
        isRenamed && { verb: "rename", who: old()?.name, name: name.value, kind: "field" },
        asksLevel() && level.condition(),
        {
          verb: form.id,
          name: name.value,
          kind: kind(),
          default: first[/** @type {keyof typeof first} */ (kind())],
          secret: secret.value,
          levels: asksLevel() ? level.levels() : undefined,
        },
      )
    );
  }
  const about = () =>
    row(
      kind() !== "text" &&
        quietButton("layers", say("field.levels"), () => openPanel("homebrew", { topic: `field.${which.value}` })),
      commandButton("trash", say("forget"), { verb: "forget", id: which.value, kind: "field" }, { kind: "quiet" }),
    );
  return {
    focus: name,
    parts: [
      when(() => declared().length, which),
      name,
      () => namesake() && warning(say("field.exists", { name: name.value })),
      () => !old() && wanted,
      () => hint(say(old() ? "field.kept" : `field.${kind()}.hint`)),
      () => (kind() === "text" ? line : columns(kind() === "gauge" && most, start)),
      when(asksLevel, level),
      row(secret),
      when(old, about),
    ],
    command,
  };
}

register({ field });
