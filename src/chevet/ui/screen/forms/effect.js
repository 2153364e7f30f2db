// @ts-check
// The GM's own effect: a name, what it changes and by how much, and for how long.
import { button } from "../dom.js";
import {
  changed,
  duration,
  figures,
  menu,
  nameChoice,
  REPLACED,
  remark,
  row,
  several,
  spans,
  stack,
  text,
  when,
} from "../kit/controls.js";
import { controlFor, fieldOf } from "../kit/derived.js";
import { register } from "../kit/registry.js";
import { keepFresh, say, store } from "../store.js";

/** One thing that it changes: a number, a gauge at each period, or one of the sheet's lists. @param {View.Form} form */
function change(form, isFirst = false) {
  const [changes, spared] = [fieldOf(form, "changes"), fieldOf(form, "except")];
  const lists = form.fields.filter((field) => field.kind === "words" && field !== spared);
  const targets = [...store.options.changes, ...lists.map(({ key, label }) => ({ id: key, label, kind: "list" }))];
  const what = menu(isFirst ? changes.label : say("effect.also"), targets);
  const kind = () => targets.find(({ id }) => id === what.value)?.kind;
  const amount = text(say("effect.amount"), {
    presets: figures(...changes.presets),
    placeholder: say("effect.example"),
    ...REPLACED,
  });
  const period = duration(say("effect.period"), spans("1turn", "10min", "1h", "1day"), {
    value: say("span.1turn"),
    required: true,
  });
  const leaves = several(spared.label, spared.options);
  const item = menu(say("effect.which"), []);
  const signed = () => amount.value?.replace(/^(?![-+−])/, "+");
  const heals = () => what.value === "pv" && signed()?.startsWith("+");
  what.node.addEventListener("input", () => {
    amount.input.required = true;
    item.offer(lists.find(({ key }) => key === what.value)?.options ?? []);
  });
  const node = stack(
    what,
    when(() => kind() !== "list", amount),
    when(() => kind() === "recurring", period),
    when(heals, leaves),
    when(() => kind() === "list", item),
  );
  node.classList.add("inset");
  return {
    node,
    /** What it adds to the command's lists. @returns {[string, string | undefined][]} */
    entries() {
      if (kind() === "list") return [[String(what.value), item.value]];
      if (!signed()) return [];
      const written = what.value + String(signed()) + (kind() === "recurring" ? `/${period.value}` : "");
      return [
        ["changes", written],
        ...(heals() ? leaves.value : []).map((id) => /** @type {[string, string]} */ (["except", id])),
      ];
    },
  };
}

/** @type {Kit.Builder} */
async function effect(form) {
  await keepFresh("preparation");
  const lately = () => store.fresh.preparation?.effects ?? [];
  const again = nameChoice(say("effect.again"), lately);
  const old = () => lately().find(({ name }) => name === again.value);
  const name = text(fieldOf(form, "name").label, { required: true, placeholder: fieldOf(form, "name").placeholder });
  const [lasting, secret] = ["for", "secret"].map((key) => controlFor(fieldOf(form, key)));
  const changes = [change(form, true)];
  const list = stack(changes);
  const add = () => {
    changes.push(change(form));
    list.append(changes[changes.length - 1].node);
    changed(list);
  };
  again.node.addEventListener("input", () => {
    lasting.show?.(old()?.command.for);
    secret.show?.(Boolean(old()?.command.secret));
  });
  function built() {
    /** @type {Record<string, unknown[]>} */
    const lists = {};
    for (const [key, value] of changes.flatMap((one) => one.entries())) lists[key] = [...(lists[key] ?? []), value];
    return name.value && { name: name.value, ...lists };
  }
  const plain = remark(() => !changes.some((one) => one.entries().length) && say("effect.plain"));
  return {
    focus: lately().length ? undefined : name.input,
    parts: [
      again,
      when(() => !old(), name, list, plain, button("plus", say("effect.add"), add, { kind: "quiet" })),
      lasting,
      row(secret),
    ],
    command(who) {
      const given = old()?.command ?? built();
      return given && { ...given, verb: form.id, who, for: lasting.value, secret: secret.value };
    },
  };
}

register({ effect });
