// @ts-check
// Commands within a command: what a test brings, or what the agenda will play. Each is another form, inset.
import { complain, h } from "../../lib.js";
import { button } from "../dom.js";
import { formOf, knows, say, store } from "../store.js";
import { changed, choice, nodesOf, stack, when } from "./controls.js";
import { build } from "./derived.js";

const USUAL = ["damage", "apply", "effect"];

/** @param {string} label @param {string} place @param {boolean} optional */
function action(label, place, optional) {
  const forms = store.options.forms.filter((form) => form.inset_in.includes(place));
  const usual = USUAL.filter(knows).map((id) => ({ id, label: formOf(id).title }));
  const [kind, inset] = [choice(label, usual, undefined, { optional }), h("div", { class: "stack inset" })];
  const rarer = h(
    "select",
    { class: "chip", "aria-label": say("action.other") },
    h("option", { value: "" }, say("action.other")),
    forms.filter(({ id }) => !USUAL.includes(id)).map(({ id, name }) => h("option", { value: id }, name)),
  );
  kind.node.lastElementChild?.append(rarer);
  /** @type {Kit.Built | undefined} */
  let built;

  /** @param {Event} event */
  async function open({ target }) {
    if (target === rarer) kind.show(rarer.value || undefined);
    else rarer.value = "";
    const id = kind.value;
    built = undefined;
    inset.replaceChildren();
    const wanted = id && (await Promise.resolve(build(formOf(id), { isKept: true })).catch(complain));
    if (!wanted || id !== kind.value) return;
    built = wanted;
    inset.replaceChildren(...nodesOf(built.parts));
    changed(inset);
    kind.node.scrollIntoView({ block: "start" });
  }

  kind.node.addEventListener("input", open);
  return {
    node: stack(kind, inset),
    isChosen: () => Boolean(kind.value),
    isAimed: () => built?.isAimed?.() ?? Boolean(kind.value && formOf(kind.value).aim),
    /** @param {string[]} who */
    command: (who) => built?.command(who),
  };
}

/** One or more, played in order. @param {string} label @param {"scene" | "agenda"} place */
export function actions(label, place, { optional = false } = {}) {
  const all = [action(label, place, optional)];
  const list = stack(all[0]);
  const add = () => {
    all.push(action(say("action.then"), place, true));
    list.append(all[all.length - 1].node);
    changed(list);
  };
  const more = when(() => all.at(-1)?.isChosen(), button("plus", say("action.add"), add, { kind: "quiet" }));
  return {
    node: stack(list, more),
    isAimed: () => !all[0].isChosen() || all.some((one) => one.isAimed()),
    /** Null while one of them is incomplete. @param {string[]} who */
    commands(who) {
      const drafts = all.filter((one) => one.isChosen()).map((one) => one.command(one.isAimed() ? who : []));
      return drafts.every(Boolean) ? drafts.flatMap((draft) => (draft ? (draft.commands ?? draft) : [])) : null;
    },
  };
}
