// Opens a form in the drawer: whom it is for, its fields, what it would do, and its buttons.
//
// A form is {icon, who, build}. `who` is "some" (the selection), "party" (the selection, else the party) or absent.
// `build(preset)` gives {parts, command, focus?, submit?, missing?, also?, preview?, done?}.
// `command(who)` is null until the form is complete, and `missing` then says what it lacks.
// `also` has more buttons, each {label, command, next?}.
import { icon } from "../icons.js";
import { h } from "../lib.js";
import { chip, nodeOf } from "./controls.js";
import { redraw, rollTerms } from "./dom.js";
import { closeDrawer, openDrawer } from "./drawer.js";
import {
  ask,
  cards,
  complain,
  living,
  names,
  on,
  party,
  perform,
  say,
  select,
  store,
  toggleSelected,
} from "./store.js";

const PREVIEW_DELAY_MS = 70;
const LONGEST_PREVIEWED = 4000;
const MOST_NAMES = 10;

function whoField() {
  const chips = h("div", { class: "row tight" });
  const draw = () => {
    const { selection } = store;
    const npcs = names(living().filter((card) => card.npc));
    const offered = cards().length <= MOST_NAMES ? names(living()) : party();
    const pill = (label, onclick, pressed) => chip(label, onclick, { "aria-pressed": pressed, "data-key": label });
    const whole = (key, some) => some.length > 1 && pill(say(key), () => select(some, { lent: true }), false);
    // Once someone is chosen, the cards themselves are the list: the form stays short.
    const shown = selection.length ? selection : offered;
    redraw(chips, [selection, shown, npcs], () => [
      !selection.length && [whole("who.party", party()), whole("who.npcs", npcs)],
      shown.map((name) =>
        pill([name, selection.length > 0 && icon("close")], () => toggleSelected(name), selection.length > 0),
      ),
    ]);
  };
  const legend = h("legend", {}, say("who"), h("span", { class: "aside" }, ` — ${say("who.hint")}`));
  return { node: h("fieldset", { class: "field who" }, legend, chips), draw };
}

function previewBox() {
  const node = h("div", { class: "preview", role: "status" });
  let timer, asked;
  const show = ({ lines = [], more = 0, roll = null, problem = "" }) =>
    redraw(node, [lines, more, roll, problem], () => [
      lines.map((line) => h("p", {}, line)),
      more > 0 && h("p", { class: "muted" }, say("preview.more", { count: more })),
      roll &&
        h("p", { class: "to-roll" }, icon("dice"), ` ${roll.text} `, h("span", { class: "muted" }, rollTerms(roll))),
      problem && h("p", { class: "warn" }, icon("alert"), ` ${problem}`),
    ]);
  const update = (command) => {
    clearTimeout(timer);
    const written = (asked = command && JSON.stringify(command));
    if (!written || written.length > LONGEST_PREVIEWED) return show({});
    timer = setTimeout(async () => {
      const preview = await ask("preview", { command }).catch(() => ({}));
      if (asked === written) show(preview);
    }, PREVIEW_DELAY_MS);
  };
  return { node, update };
}

function assemble(id, form, built, untilClosed) {
  const [who, preview] = [form.who && whoField(), previewBox()];
  const error = h("p", { class: "error", role: "alert" });
  const ways = [{ label: built.submit ?? say(`do.${id}`), command: built.command }, ...(built.also ?? [])];
  const buttons = ways.map((way, index) =>
    h("button", { type: "submit", class: index ? "btn" : "btn primary" }, way.label),
  );
  const commandOf = (way) => (form.who && !store.selection.length ? null : way.command(store.selection));

  const refresh = () => {
    who?.draw();
    error.textContent = "";
    node.querySelectorAll("[data-when]").forEach((part) => part.dispatchEvent(new Event("reconsider")));
    if (built.preview !== false) preview.update(commandOf(ways[0]));
  };

  async function submit(event) {
    event.preventDefault();
    const wrong = [...node.elements].find((field) => field.willValidate && !field.validity.valid);
    const way = ways[Math.max(0, buttons.indexOf(event.submitter))];
    const command = !wrong && commandOf(way);
    if (!command) {
      const fault = wrong?.validity.customError ? "number-needed" : "field-needed";
      const missing = form.who && !store.selection.length ? "who.needed" : `missing.${built.missing ?? "change"}`;
      error.textContent = wrong ? say(fault) : say(missing);
      wrong?.closest("details")?.setAttribute("open", "");
      return wrong?.focus();
    }
    try {
      if (!(await perform(command))) return;
    } catch (refusal) {
      preview.update(null);
      return (error.textContent = refusal.message);
    }
    built.done?.(command);
    if (node.isConnected) {
      closeDrawer();
      select([]);
      way.next?.();
    }
  }

  const node = h(
    "form",
    { class: "form", novalidate: true, oninput: refresh, onsubmit: submit },
    h("div", { class: "stack fields" }, who?.node, built.parts.flat().map(nodeOf)),
    h("footer", { class: "stack" }, preview.node, error, h("div", { class: "row" }, buttons)),
  );
  untilClosed(on("selection", refresh));
  untilClosed(on("screen", refresh));
  untilClosed(() => preview.update(null));
  return { node, refresh };
}

// With no keyboard, the one that a focused field calls up would hide the form.
const focusOn = (built) => matchMedia("(pointer: fine)").matches && built.focus?.focus();

let shown = null;

export function showForm(id, form, preset = {}) {
  // The same button on another card mends a wrong target, and keeps what was typed.
  if (shown?.id === id && shown.node.isConnected && Object.keys(preset).join() === "who") {
    select(preset.who, { lent: true });
    return focusOn(shown.built);
  }
  openDrawer(preset.title ?? say(`form.${id}`), (body, untilClosed) => {
    if (preset.who) select(preset.who, { lent: true });
    else if (form.who === "party" && !store.selection.length) {
      const everyone = party();
      select(everyone, { lent: true });
      // The next form may be a hit, which must not inherit the whole party.
      untilClosed(() => store.selection === everyone && select([]));
    }
    const place = (built) => {
      if (!body.isConnected) return;
      const { node, refresh } = assemble(id, form, built, untilClosed);
      body.append(node);
      refresh();
      shown = { id, node, built };
      focusOn(built);
    };
    // At once if it can be, so that no key pressed next is lost.
    const built = form.build(preset);
    if (built instanceof Promise) built.then(place, complain);
    else place(built);
  });
}
