// @ts-check
// The forms that hurt and afflict.
import { toggle } from "../../kit/controls.js";
import { folded, quietButton, row, when } from "../../kit/widgets.js";
import { openPanel } from "../drawer.js";
import { controlFor, derive, fieldOf, hasField } from "../kit/derived.js";
import { scrolledTo } from "../kit/fields.js";
import { person, secretRoll } from "../kit/people.js";
import { picker } from "../kit/picker.js";
import { register } from "../kit/registry.js";
import { cardOf, say, store } from "../store.js";

/** Whoever's turn it is, unless he is down or is the one being hit. */
function likelyAttacker() {
  const acting = store.screen.board.combat?.turn;
  return acting && !cardOf(acting)?.down && !store.selection.includes(acting) ? acting : undefined;
}

/** @param {View.Form} form */
function poison(form) {
  const field = fieldOf(form, "toxin");
  const [poisoned, secret] = [toggle(say("damage.poisoned")), secretRoll(fieldOf(form, "secret"))];
  const toxin = picker(field.label, field.searched, { danger: true });
  return {
    switch: poisoned,
    view: () => poisoned.value && [scrolledTo("nearest", toxin), secret],
    given: () => poisoned.value && { toxin: toxin.value, secret: secret.value },
  };
}

/** @param {View.FormField} field */
const isOfSave = (field) => field.key === "save" || "save" in field.only;

/** The test that halves the hit or avoids it. @param {View.Form} form */
function save(form) {
  const fields = form.fields.filter(isOfSave).map((field) => ({ ...field, only: {} }));
  const [tested, derived] = [toggle(say("damage.saved")), derive({ ...form, fields })];
  return {
    switch: tested,
    view: () => tested.value && scrolledTo("start", derived.parts),
    given: () => tested.value && derived.command([]),
  };
}

/** @type {Kit.Builder} */
function damage(form, preset) {
  const isFighting = Boolean(store.screen.board.combat) && !preset.isKept;
  const proposed = isFighting ? likelyAttacker : undefined;
  const by = hasField(form, "by") ? person(fieldOf(form, "by").label, { proposed }) : null;
  const extras = [...(hasField(form, "toxin") ? [poison(form)] : []), ...(hasField(form, "save") ? [save(form)] : [])];
  const plain = { ...form, fields: form.fields.filter((field) => !isOfSave(field)) };
  const { shown, rare, focus, command } = derive(plain, preset, { by: null, toxin: null, secret: null });
  const switches = row(extras.map((extra) => extra.switch));
  return {
    focus,
    parts: [shown, isFighting && by, switches, extras, folded(say("more-options"), !isFighting && by, rare)],
    command(who) {
      const hit = command(who);
      return hit && Object.assign(hit, { by: by?.value }, ...extras.map((extra) => extra.given()));
    },
  };
}

/** @type {Kit.Builder} */
function apply(form, preset) {
  const { label, searched } = fieldOf(form, "id");
  const id = picker(label, searched, { danger: true });
  const save = controlFor(fieldOf(form, "save"));
  const derived = derive(form, preset, { id, secret: secretRoll(fieldOf(form, "secret")), save });
  const rule = quietButton("book", say("read-rule"), () => openPanel("rules", { topic: id.value }));
  return { ...derived, parts: [derived.parts, !preset.isKept && when(() => id.value, row(rule))] };
}

/** @type {Kit.Builder} */
function last(form, preset) {
  const derived = derive(form, preset, { id: null });
  return {
    ...derived,
    command: (who) => derived.command(who) && { verb: "last", ...derived.command(who), id: preset.id },
  };
}

register({ damage, apply, last });
