// @ts-check
// The forms that hurt and afflict.
import { held, toggle } from "../../kit/controls.js";
import { query } from "../../kit/query.js";
import { folded, quietButton, row, tickChip, when } from "../../kit/widgets.js";
import { call } from "../../transport.js";
import { openPanel } from "../drawer.js";
import { controlFor, controlInContext, derive, fieldOf, hasField } from "../kit/derived.js";
import { scrolledTo } from "../kit/fields.js";
import { secretRoll } from "../kit/people.js";
import { picker } from "../kit/picker.js";
import { register } from "../kit/registry.js";
import { say, store } from "../store.js";

/** @param {View.Form} form */
function poison(form) {
  const field = fieldOf(form, "toxin");
  const [poisoned, secret] = [toggle(say("damage.poisoned")), secretRoll(fieldOf(form, "secret"))];
  const toxin = picker(field.label, field.searched, { danger: true });
  return {
    switch: poisoned,
    view: () => poisoned.value && [scrolledTo("nearest", toxin), secret],
    isIncomplete: () => poisoned.value && !toxin.value,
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

/**
 * The attacker's venom or coated blade. It goes with a fang or a blade, not with a spell, unless the GM says otherwise.
 * @param {Kit.Control | null} by @param {() => boolean} isPlain @param {() => boolean} hasOtherToxin
 */
function venom(by, isPlain, hasOtherToxin) {
  const ask = query((/** @type {string} */ who) => call("venoms", { who }));
  const carried = () => ask(by?.value, store.screen.revision).answer ?? [];
  const goes = held(isPlain);
  // A hit names one toxin at most.
  const isOffered = () => carried().length > 0 && (isPlain() || (carried().length === 1 && !hasOtherToxin()));
  const label = () =>
    carried()
      .map((toxin) => toxin.label)
      .join(", ");
  return {
    switch: () => isOffered() && tickChip(label(), goes.get(), () => goes.set(!goes.get())),
    view: () => null,
    given() {
      if (!isOffered() || goes.get() === isPlain()) return null;
      return isPlain() ? { clean: true } : { toxin: carried()[0].id, secret: true };
    },
  };
}

/** @type {Kit.Builder} */
function damage(form, preset) {
  const isFighting = Boolean(store.screen.board.combat) && !preset.isKept;
  const by = hasField(form, "by") ? controlInContext(fieldOf(form, "by"), preset) : null;
  const [toxin, test] = [hasField(form, "toxin") ? poison(form) : null, hasField(form, "save") ? save(form) : null];
  const plain = { ...form, fields: form.fields.filter((field) => !isOfSave(field)) };
  const { controls, shown, rare, focus, command } = derive(plain, preset, { by: null, toxin: null, secret: null });
  const isPlain = () =>
    !test?.switch.value && Boolean(controls.parts.traits?.includes(fieldOf(form, "parts").options[0].id));
  const extras = [venom(by, isPlain, () => Boolean(toxin?.switch.value)), toxin, test].flatMap((extra) => extra ?? []);
  const switches = row(extras.map((extra) => extra.switch));
  return {
    focus,
    parts: [shown, isFighting && by, switches, extras, folded(say("more-options"), !isFighting && by, rare)],
    command(who) {
      const hit = command(who);
      if (toxin?.isIncomplete()) return null;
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

register({ damage, apply });
