// @ts-check
// Opens a form in the drawer: its tabs, whom it is for, its fields, what it would do, and its buttons.
import { complain, h } from "../../lib.js";
import { button } from "../dom.js";
import { closeDrawer, openDrawer } from "../drawer.js";
import { formOf, on, partyGroup, perform, say, select, store } from "../store.js";
import { hint, nodesOf, when } from "./controls.js";
import { build } from "./derived.js";
import { whoField } from "./people.js";
import { previewBox } from "./preview.js";

/** The first thing that stops the form from being sent, in words. @param {HTMLFormElement} node */
function firstFault(node) {
  const faulty = /** @type {NodeListOf<HTMLInputElement>} */ (
    node.querySelectorAll(":is(input, textarea):invalid, [data-missing]")
  );
  const wrong = [...faulty].find((field) => !field.closest("fieldset:disabled"));
  if (!wrong) return "";
  wrong.closest("details")?.setAttribute("open", "");
  wrong.scrollIntoView({ block: "nearest" });
  wrong.focus();
  if (wrong.dataset.missing) return say("choice-needed", { label: wrong.dataset.missing });
  const label = wrong.labels?.[0]?.textContent ?? wrong.ariaLabel;
  return say(wrong.validity.customError ? "number-needed" : "field-needed", { label });
}

/** @param {View.Form} form @param {Kit.Built} built @param {(end: () => void) => void} untilClosed */
function assemble(form, built, untilClosed) {
  const preview = previewBox();
  const error = h("p", { class: "error", role: "alert" });
  const ways = [{ label: built.submit ?? form.submit, command: built.command }, ...(built.also ?? [])];
  const buttons = ways.map(({ label }, index) => h("button", { class: index ? "btn" : "btn primary" }, label));
  const isAimed = () => built.isAimed?.() ?? Boolean(form.aim);
  const lacksTarget = () => isAimed() && form.aim !== "any" && !store.selection.length;
  /** @param {Kit.Way} way */
  const commandOf = (way) => !lacksTarget() && way.command(store.selection);

  const refresh = () => {
    error.textContent = "";
    // A part may draw others, which must be asked in their turn.
    const asked = new Set();
    const next = () => [...node.querySelectorAll("[data-live]")].find((part) => !asked.has(part));
    for (let part = next(); part; part = next()) asked.add(part) && part.dispatchEvent(new Event("reconsider"));
    if (form.previewed) preview.update(commandOf(ways[0]));
  };

  /** @param {SubmitEvent} event */
  async function submit(event) {
    event.preventDefault();
    const command = commandOf(ways.find((_, index) => buttons[index] === event.submitter) ?? ways[0]);
    const fault = lacksTarget() ? say("who.needed") : firstFault(node);
    error.textContent = fault || (command ? "" : (built.missing ?? say("nothing-changed")));
    if (fault || !command) return;
    try {
      if (!(await (built.perform ?? perform)(command))) return;
    } catch (refusal) {
      preview.update(null);
      error.textContent = refusal.message;
      return;
    }
    if (node.isConnected) {
      closeDrawer();
      select([]);
    }
    built.done?.(command);
  }

  const who = form.aim && when(isAimed, whoField());
  const parts = nodesOf([built.asksWhoLast ? [built.parts, who] : [who, built.parts], form.hint && hint(form.hint)]);
  const node = h(
    "form",
    { class: "form", novalidate: true, oninput: refresh, onsubmit: submit },
    h("div", { class: "stack fields" }, parts),
    h("footer", { class: "stack" }, built.summary ?? preview.node, error, h("div", { class: "row" }, buttons)),
  );
  untilClosed(on("selection", refresh));
  untilClosed(on("screen", refresh));
  untilClosed(() => preview.update(null));
  untilClosed(() => built.closed?.());
  return { id: form.id, node, refresh, built, submit: buttons[0] };
}

/** @param {View.Form} form */
function tabs(form) {
  const entry = form.under || form.id;
  const family = store.options.forms.filter(({ under }) => under === entry);
  /** @param {View.Form} one */
  const tab = (one) =>
    button(null, one.tab, () => openForm(one.id), { kind: "quiet", "aria-current": one.id === form.id });
  return family.length ? [h("nav", { class: "tabs" }, [formOf(entry), ...family].map(tab))] : [];
}

/** @type {ReturnType<typeof assemble> | undefined} */
let shown;
const openedForm = () => (shown?.node.isConnected ? shown : undefined);
export const isFormOpen = () => Boolean(openedForm());

/** With no keyboard, the one that a focused field calls up would hide the form. */
export function returnToForm({ typing = matchMedia("(pointer: fine)").matches } = {}) {
  const form = openedForm();
  ((typing && form?.built.focus) || form?.submit)?.focus({ preventScroll: true });
}

/** @param {string} id @param {Kit.Preset} preset */
export function openForm(id, preset = {}) {
  const form = formOf(id);
  // The same button on another card mends a wrong target, and keeps what was typed.
  if (openedForm()?.id === id && preset.who && Object.keys(preset).length === 1) {
    select(preset.who);
    return returnToForm();
  }
  /** @type {Parameters<typeof openDrawer>[1]} */
  const fill = (body, untilClosed) => {
    if (preset.who) select(preset.who);
    else if (form.aim === "party" && !store.selection.length) {
      const group = partyGroup();
      select(group.names, { group });
      // The next form may be a hit, which must not inherit the whole party.
      untilClosed(() => store.selection === group.names && select([]));
    }
    store.isSelectionLent ||= Boolean(form.aim);
    /** @param {Kit.Built} built */
    const place = (built) => {
      if (!body.isConnected) return;
      shown = assemble(form, built, untilClosed);
      body.append(...tabs(form), shown.node);
      shown.refresh();
      if (built.focus) returnToForm();
    };
    // At once if it can be, so that no key pressed next is lost.
    const built = build(form, { ...preset, isKept: Boolean(store.recording) });
    if (built instanceof Promise) built.then(place, complain);
    else place(built);
  };
  const { title, wide } = formOf(form.under || id);
  openDrawer(preset.title ?? title, fill, { wide });
}

/** @param {string} id @param {Kit.Preset} preset */
export const formButton = (id, preset = {}, props = {}) =>
  button(formOf(id).icon, formOf(id).title, () => openForm(id, preset), { "data-key": id, ...props });
