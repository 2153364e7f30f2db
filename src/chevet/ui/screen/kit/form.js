// @ts-check
// Opens a form in the drawer: its tabs, whom it is for, its fields, what it would do, and its buttons.
import { findDrawn, focusOn, h } from "../../kit/draw.js";
import { button, errorLine, formWith, hint, looseRow, quietButton, when } from "../../kit/widgets.js";
import { current } from "../../lib.js";
import { closeDrawer, openDrawer } from "../drawer.js";
import { formOf, partyGroup, perform, say, select, store, withOthersTicked } from "../store.js";
import { build } from "./derived.js";
import { whoField } from "./people.js";
import { preview } from "./preview.js";

/** The first thing that stops the form from being sent, in words. */
function firstFault() {
  const wrong = findDrawn(".form [data-fault]");
  wrong?.closest("details")?.setAttribute("open", "");
  wrong?.scrollIntoView({ block: "nearest" });
  focusOn(wrong);
  return wrong?.dataset.fault;
}

/** @param {View.Form} form @param {Kit.Built} built */
function assemble(form, built) {
  const ways = [{ label: () => current(built.submit) ?? form.submit, command: built.command }, ...(built.also ?? [])];
  const isAimed = () => built.isAimed?.() ?? Boolean(form.aim);
  const lacksTarget = () => isAimed() && form.aim !== "any" && !store.selection.length;
  /** @param {Pick<Kit.Way, "command">} way */
  const commandOf = (way) => !lacksTarget() && way.command(store.selection);
  // An error holds until the form, the selection or the campaign changes.
  let error = { words: "", about: "" };
  const situation = () => JSON.stringify([store.selection, store.screen.revision]);
  const refuse = (words = "") => (error = { words, about: situation() });
  const refusal = () => error.words && error.about === situation() && error.words;

  /** @param {SubmitEvent} event */
  async function submit({ submitter }) {
    const command = commandOf(ways[Number(submitter?.dataset.way ?? 0)]);
    const fault = lacksTarget() ? say("who.needed") : firstFault();
    refuse(fault || (command ? "" : (built.missing ?? say("nothing-changed"))));
    if (fault || !command) return;
    if (!(await (built.perform ?? perform)(command).catch(({ message }) => void refuse(message)))) return;
    if (shown?.built === built) {
      select([]);
      closeDrawer();
    }
    built.done?.(command);
  }

  const who = form.aim && when(isAimed, whoField);
  const summary = built.summary ?? preview(() => form.previewed && !refusal() && commandOf(ways[0]));
  const buttons = ways.map(({ label }, way) =>
    h("button", { class: way ? "btn" : "btn primary", "data-way": way }, label),
  );
  return formWith(
    {
      class: "form",
      novalidate: true,
      oninput: () => refuse(),
      onclick: ({ target }) => target.closest(".chip, .option") && refuse(),
    },
    submit,
    h(
      "div",
      { class: "stack fields" },
      built.asksWhoLast ? [built.parts, who] : [who, built.parts],
      form.hint && hint(form.hint),
    ),
    h("footer", { class: "stack" }, summary, errorLine(refusal), looseRow(buttons)),
  );
}

/** @param {View.Form} form */
function tabs(form) {
  const entry = form.under || form.id;
  const family = store.options.forms.filter(({ under }) => under === entry);
  /** @param {View.Form} one */
  const tab = (one) => quietButton(null, one.tab, () => openForm(one.id), { "aria-current": one.id === form.id });
  return family.length > 0 && h("nav", { class: "tabs" }, [formOf(entry), ...family].map(tab));
}

/** @type {{id: string, built?: Kit.Built} | null} */
let shown = null;
export const isFormOpen = () => Boolean(shown?.built);

/** With no keyboard, the one that a focused field calls up would hide the form. */
export function returnToForm({ typing = matchMedia("(pointer: fine)").matches } = {}) {
  const field = typing && shown?.built?.focus?.id;
  if (shown) focusOn(field ? `#${field}` : ".form > footer .primary");
}

/** @param {string} id @param {Kit.Preset} preset */
export function openForm(id, preset = {}) {
  const form = formOf(id);
  if (preset.who && Object.keys(preset).length === 1) {
    preset = { who: withOthersTicked(preset.who) };
    // The same button on another card mends a wrong target, and keeps what was typed.
    if (shown?.id === id) {
      select(preset.who ?? []);
      return returnToForm();
    }
  }
  /** @type {NonNullable<typeof shown>} */
  const mine = { id };
  const group = partyGroup();
  /** @param {Kit.Built} built */
  const place = (built) => {
    mine.built = built;
    return [tabs(form), assemble(form, built)];
  };
  const fill = () => {
    shown = mine;
    if (preset.who) select(preset.who);
    else if (form.aim === "party" && !store.selection.length) select(group.names, { group });
    store.isSelectionLent ||= Boolean(form.aim);
    const built = build(form, { ...preset, isKept: Boolean(store.recording) });
    return built instanceof Promise ? built.then(place) : place(built);
  };
  const onclose = () => {
    shown = null;
    // The next form may be a hit, which must not inherit the whole party.
    if (store.selection === group.names) select([]);
  };
  const { title, wide } = formOf(form.under || id);
  openDrawer(preset.title ?? title, fill, { wide, onclose, onready: () => mine.built?.focus && returnToForm() });
}

/** @param {string} id @param {Kit.Preset} preset */
export const formButton = (id, preset = {}, props = {}) =>
  button(formOf(id).icon, formOf(id).title, () => openForm(id, preset), { key: id, ...props });
