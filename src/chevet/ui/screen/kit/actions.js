// @ts-check
// Commands within a command: what a test brings, or what the agenda will play. Each is another form, inset.
import { choiceNeeded } from "../../kit/controls.js";
import { h } from "../../kit/draw.js";
import { chip, complain, dropDown, group, quietButton, row, stack } from "../../kit/widgets.js";
import { formOf, knows, say, store, together } from "../store.js";
import { build } from "./derived.js";
import { linePreview } from "./preview.js";

const USUAL = ["damage", "apply", "effect"];

/** @param {string} label @param {string} place @param {boolean} optional */
function action(label, place, optional) {
  const forms = store.options.forms.filter((form) => form.inset_in.includes(place));
  const usual = USUAL.filter(knows).map((id) => ({ id, label: formOf(id).title }));
  const rarer = forms.filter(({ id }) => !USUAL.includes(id)).map(({ id, name }) => ({ id, label: name }));
  let chosen = "";
  /** @type {Kit.Built | undefined} */
  let built;

  /** @param {string} id */
  async function open(id) {
    [chosen, built] = [id, undefined];
    const wanted = id && (await Promise.resolve(build(formOf(id), { isKept: true, isInset: true })).catch(complain));
    if (wanted && id === chosen) built = wanted;
  }

  /** @param {HTMLElement} inset */
  const onshow = (inset) => inset.parentElement?.scrollIntoView({ block: "start" });
  function view() {
    const chips = usual.map(({ id, label }) =>
      chip(label, id === chosen, () => open(optional && id === chosen ? "" : id)),
    );
    const [other, shown] = [say("action.other"), USUAL.includes(chosen) ? "" : chosen];
    const list = dropDown([{ id: "", label: other }, ...rarer], shown, open, { class: "chip", "aria-label": other });
    return h(
      "div",
      { class: "stack", ...choiceNeeded(!optional && !chosen, label) },
      group(label, row(chips, list)),
      built && h("div", { key: built, class: "stack inset", onshow }, built.parts),
    );
  }

  return {
    view,
    isChosen: () => Boolean(chosen),
    isAimed: () => built?.isAimed?.() ?? Boolean(chosen && formOf(chosen).aim),
    /** @param {string[]} who */
    command: (who) => built?.command(who),
  };
}

/** One or more, played in order. @param {string} label @param {"scene" | "agenda" | "test"} place */
export function actions(label, place, { optional = false } = {}) {
  const all = [action(label, place, optional)];
  const add = () => all.push(action(say("action.then"), place, true));
  /** Null while one of them is incomplete. @param {string[]} who */
  function commands(who) {
    const drafts = all.filter((one) => one.isChosen()).map((one) => one.command(one.isAimed() ? who : []));
    return drafts.every(Boolean) ? drafts.flatMap((draft) => (draft ? (draft.commands ?? draft) : [])) : null;
  }
  return {
    /** What they would do to the selection, each after the one before. */
    foreseen: linePreview(
      () => together(.../** @type {Kit.Draft[]} */ (commands(store.selection) ?? [])),
      say("agenda.if-now"),
    ),
    view: () => stack(all, all.at(-1)?.isChosen() && quietButton("plus", say("action.add"), add)),
    isAimed: () => !all[0].isChosen() || all.some((one) => one.isAimed()),
    commands,
  };
}
