// @ts-check
// The forms that hurt and afflict.
import { button } from "../dom.js";
import { openPanel } from "../drawer.js";
import { folded, row, toggle, when } from "../kit/controls.js";
import { controlFor, derive, fieldOf, hasField } from "../kit/derived.js";
import { person, secretRoll } from "../kit/people.js";
import { picker } from "../kit/picker.js";
import { register } from "../kit/registry.js";
import { say, store } from "../store.js";

/** Whoever's turn it is, unless he is the one being hit. */
function likelyAttacker() {
  const acting = store.screen.board.combat?.turn;
  return acting && !store.selection.includes(acting) ? acting : undefined;
}

/** @param {View.Form} form */
function poison(form) {
  const field = fieldOf(form, "toxin");
  const [poisoned, secret] = [toggle(say("damage.poisoned")), secretRoll(fieldOf(form, "secret"))];
  const toxin = picker(field.label, field.searched, { danger: true });
  poisoned.node.addEventListener("click", () => poisoned.value && toxin.node.scrollIntoView({ block: "nearest" }));
  return {
    switch: poisoned,
    node: when(() => poisoned.value, toxin, secret),
    given: () => poisoned.value && { toxin: toxin.value, secret: secret.value },
  };
}

/** @type {Kit.Builder} */
function damage(form, preset) {
  const by = hasField(form, "by") ? person(fieldOf(form, "by").label, { proposed: likelyAttacker }) : null;
  const venom = hasField(form, "toxin") ? poison(form) : null;
  const { shown, rare, focus, command } = derive(form, preset, { by: null, toxin: null, secret: null });
  const isFighting = Boolean(store.screen.board.combat);
  return {
    focus,
    parts: [shown, isFighting && by, row(venom?.switch), venom, folded(say("more-options"), !isFighting && by, rare)],
    command(who) {
      const hit = command(who);
      return hit && { ...hit, by: by?.value, ...venom?.given() };
    },
  };
}

/** @type {Kit.Builder} */
function apply(form, preset) {
  const { label, searched } = fieldOf(form, "id");
  const id = picker(label, searched, { danger: true });
  const save = controlFor(fieldOf(form, "save"));
  const derived = derive(form, preset, { id, secret: secretRoll(fieldOf(form, "secret")), save });
  const rule = button("book", say("read-rule"), () => openPanel("rules", { topic: id.value }), { kind: "quiet" });
  return { ...derived, parts: [derived.parts, when(() => id.value, row(rule))] };
}

/** @type {Kit.Builder} */
function last(form, preset) {
  const derived = derive(form, preset, { id: null });
  const { id } = /** @type {View.Tag} */ (preset.tag);
  return { ...derived, command: (who) => derived.command(who) && { verb: "last", ...derived.command(who), id } };
}

register({ damage, apply, last });
