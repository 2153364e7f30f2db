// @ts-check
// The GM's own effect: a name, what it changes and by how much, and for how long.
import { figures, menu, REPLACED, several, text, toggle } from "../../kit/controls.js";
import { h } from "../../kit/draw.js";
import { hint, quietButton, row, when } from "../../kit/widgets.js";
import { fieldOf } from "../kit/derived.js";
import { duration, nameChoice, spans } from "../kit/fields.js";
import { register } from "../kit/registry.js";
import { keepFresh, say, store } from "../store.js";

const ABSORBS = "absorbs";

/** One thing that it changes: a number, a gauge at each period, or one of the sheet's lists. @param {View.Form} form */
function change(form, isFirst = false) {
  const [changes, spared] = [fieldOf(form, "changes"), fieldOf(form, "except")];
  const lists = form.fields.filter((field) => field.kind === "words" && field !== spared);
  const targets = [
    ...store.options.changes,
    { id: ABSORBS, label: say("effect.absorbs"), kind: "points" },
    ...lists.map(({ key, label }) => ({ id: key, label, kind: "list" })),
  ];
  // Once the GM has said what changes, he must say by how much.
  let isWanted = false;
  const what = menu(isFirst ? changes.label : say("effect.also"), targets, undefined, {
    onchange: () => (isWanted = true),
  });
  const kind = () => targets.find(({ id }) => id === what.value)?.kind;
  const amount = text(say("effect.amount"), {
    presets: figures(...changes.presets),
    placeholder: say("effect.example"),
    required: () => isWanted,
    ...REPLACED,
  });
  const period = duration(say("effect.period"), spans("1turn", "10min", "1h", "1day"), {
    value: say("span.1turn"),
    required: true,
  });
  const leaves = several(spared.label, spared.options);
  const points = text(say("effect.absorbs"), { presets: figures(2, 5, 8, 10), required: true, ...REPLACED });
  const type = menu(say("damage.type"), [{ id: "", label: say("effect.untyped") }, ...fieldOf(form, "type").options]);
  const item = menu(say("effect.which"), () => lists.find(({ key }) => key === what.value)?.options ?? []);
  const signed = () => amount.value?.replace(/^(?![-+−])/, "+");
  const heals = () => what.value === "pv" && signed()?.startsWith("+");
  const hurts = () => what.value === "pv" && signed() && !heals();
  return {
    view: () =>
      h(
        "div",
        { class: "stack inset" },
        what,
        kind() === "points" ? points : kind() !== "list" && amount,
        kind() === "recurring" && period,
        heals() && leaves,
        hurts() && type,
        kind() === "list" && item,
      ),
    /** What it adds to the command's lists. @returns {[string, string | undefined][]} */
    entries() {
      if (kind() === "list") return [[String(what.value), item.value]];
      if (kind() === "points") return points.value ? [[ABSORBS, points.value]] : [];
      if (!signed()) return [];
      const written = what.value + String(signed()) + (kind() === "recurring" ? `/${period.value}` : "");
      return [
        ["changes", written],
        ...(hurts() && type.value ? [/** @type {[string, string]} */ (["type", type.value])] : []),
        ...(heals() ? leaves.value : []).map((id) => /** @type {[string, string]} */ (["except", id])),
      ];
    },
  };
}

/** @type {Kit.Builder} */
async function effect(form, { isForModel }) {
  await keepFresh("preparation");
  const lately = () => store.fresh.preparation?.effects ?? [];
  const again = nameChoice(say("effect.again"), lately, () => [lasting.reset(), secret.reset()]);
  const old = () => lately().find(({ name }) => name === again.value);
  const name = text(fieldOf(form, "name").label, { required: true, placeholder: fieldOf(form, "name").placeholder });
  const { label, presets, placeholder } = fieldOf(form, "for");
  const lasting = duration(label, spans(...presets), { placeholder, value: () => old()?.command.for });
  const secret = toggle(fieldOf(form, "secret").label, () => Boolean(old()?.command.secret));
  const changes = [change(form, true)];
  function built() {
    /** @type {Record<string, unknown[]>} */
    const lists = {};
    for (const [key, value] of changes.flatMap((one) => one.entries())) lists[key] = [...(lists[key] ?? []), value];
    return name.value && { name: name.value, ...lists, absorbs: lists.absorbs?.join("+"), type: lists.type?.[0] };
  }
  // An effect has one type for all its losses.
  function twoTypes() {
    const losses = changes
      .map((one) => Object.fromEntries(one.entries()))
      .filter((one) => /^pv[-−](?!max)/.test(one.changes ?? ""));
    const fault = new Set(losses.map(({ type }) => type)).size > 1 && say("effect.one-type");
    return fault && h("p", { class: "hint warn", "data-fault": fault }, fault);
  }
  const plain = () => !changes.some((one) => one.entries().length) && hint(say("effect.plain"));
  const more = quietButton("plus", say("effect.add"), () => changes.push(change(form)));
  return {
    focus: lately().length ? undefined : name,
    parts: [again, when(() => !old(), name, changes, twoTypes, plain, more), !isForModel && lasting, row(secret)],
    command(who) {
      const given = old()?.command ?? built();
      return (
        given && { ...given, verb: form.id, who, for: isForModel ? undefined : lasting.value, secret: secret.value }
      );
    },
  };
}

register({ effect });
