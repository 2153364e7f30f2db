// @ts-check
// Editing one entry: its form, its mistakes in place, and what it would do.
import { h, toast } from "../lib.js";
import { call, send } from "../transport.js";
import { entryForm } from "./brew-form.js";
import { button, dangerTable, errorLine, estimate, latest, refill, ruleLines, say } from "./shared.js";

/** @typedef {View.Draft & { touched?: boolean }} Draft */

// The checker counts from 1 and writes `phases[1].triggers[2].every`; so do the form's data-path attributes.
/** @type {(form: HTMLElement, key: string) => Element | undefined} */
function placeOf(form, key) {
  const enclosing = [...form.querySelectorAll("[data-path]")].filter((part) => {
    const path = part.getAttribute("data-path");
    return key === path || key.startsWith(`${path}.`) || key.startsWith(`${path}[`);
  });
  return enclosing.at(-1);
}

/** @type {(part: Element | null) => HTMLElement | null | undefined} */
const firstControl = (part) => part?.querySelector("input, select, button");

/** @type {(container: HTMLElement, draft: Draft, vocabulary: View.BrewVocabulary, onChange: () => void, close: () => void) => void} */
export function editor(container, draft, vocabulary, onChange, close) {
  const form = h("div", { class: "stack" }),
    inWords = h("div", { class: "pn-results" });
  const table = h("div", { class: "pn-results" });
  const mistake = h("p", { class: "error pn-mistake", id: "pn-mistake" }),
    error = errorLine();
  const pointer = h("button", { type: "button", class: "pn-link bad", hidden: true, onclick: goToMistake });
  const preview = h(
    "section",
    { class: "card stack pn-tight", tabindex: -1, hidden: true, "aria-label": say("brew.in-words") },
    h("h3", {}, say("brew.in-words")),
    inWords,
    table,
  );
  const showPreview = () => {
    preview.focus({ preventScroll: true });
    preview.scrollIntoView({ block: "start" });
  };
  const verdict = h("button", { type: "button", class: "pn-link", onclick: showPreview }, say("working"));
  const saveLabel = h("span", {}, say("brew.save"));
  const asked = () => ({ draft: { id: draft.id, entry: draft.entry } });
  /** @type {View.CheckedBrew | null} */
  let checked = null;
  /** @type {string | null} */
  let announced = null;
  let saving = false;

  /** @param {View.CheckedBrew} found */
  function showCheck(found) {
    checked = found;
    mistake.remove();
    for (const control of form.querySelectorAll("[aria-invalid]")) {
      control.removeAttribute("aria-invalid");
      control.removeAttribute("aria-describedby");
    }
    const { problem, lines, replaces } = found;
    pointer.hidden = !problem;
    verdict.hidden = Boolean(problem);
    preview.toggleAttribute("data-stale", Boolean(problem));
    announced = replaces;
    saveLabel.textContent = replaces ? say("brew.replace", { name: replaces }) : say("brew.save");
    if (!problem) {
      preview.hidden = false;
      return refill(inWords, ruleLines(lines));
    }
    pointer.textContent = mistake.textContent = problem.message;
    const place = placeOf(form, problem.key);
    if (!place) return;
    place.append(mistake);
    if (!place.matches(".pn-control")) return;
    const control = place.querySelector("input, select");
    control?.setAttribute("aria-invalid", "true");
    control?.setAttribute("aria-describedby", mistake.id);
  }

  function goToMistake() {
    if (!mistake.isConnected) return;
    for (const fold of form.querySelectorAll("details")) fold.open ||= fold.contains(mistake);
    firstControl(mistake.parentElement)?.focus({ preventScroll: true });
    mistake.scrollIntoView({ block: "center" });
  }

  const weigh = latest(async (wanted) => {
    if (!checked || checked.problem || !form.isConnected) return;
    try {
      const found = await call("brew-danger", asked());
      if (!wanted()) return;
      const row = Math.floor(found.scores.length / 2);
      verdict.textContent = say("brew.verdict", {
        chance: estimate(found.down[row][1], found.exact),
        stat: found.stat,
        score: found.scores[row],
        pv: found.pv[1],
      });
      refill(table, dangerTable(found));
    } catch (refused) {
      if (!wanted()) return;
      verdict.textContent = refused.message;
      refill(table);
    }
    for (const part of [verdict, table]) part.removeAttribute("aria-busy");
  });

  const check = latest(async (wanted) => {
    try {
      const found = await call("check-brew", asked());
      if (!wanted()) return;
      showCheck(found);
      weigh();
    } catch (refused) {
      error.textContent = refused.message;
    }
  }, 250);

  function changed() {
    draft.touched = true;
    onChange();
    if (preview.hidden) verdict.textContent = say("working");
    checked = null;
    error.textContent = "";
    for (const part of [verdict, table]) part.setAttribute("aria-busy", "true");
    check();
    weigh();
  }

  /** @param {string} [focusPath] */
  function redraw(focusPath) {
    refill(form, entryForm(draft.entry, vocabulary, { changed, redraw }));
    if (focusPath) firstControl(form.querySelector(`[data-path="${CSS.escape(focusPath)}"]`))?.focus();
  }

  async function save() {
    if (saving) return;
    saving = true;
    try {
      const offered = announced;
      const found = await call("check-brew", asked());
      showCheck(found);
      if (!found.command) goToMistake();
      // Nothing is replaced unless the button said so when it was pressed.
      else if (!found.replaces || found.replaces === offered) {
        await send(found.command);
        toast(say("brew.saved"), "good");
        close();
      }
    } catch (refused) {
      error.textContent = refused.message;
    }
    saving = false;
  }

  /** @param {{ currentTarget: HTMLElement }} click */
  function leave({ currentTarget }) {
    if (!draft.touched || currentTarget.matches(".danger")) return close();
    Object.assign(currentTarget, { className: "btn danger", textContent: say("brew.discard") });
  }

  refill(
    container,
    h(
      "div",
      { class: "stack" },
      form,
      preview,
      h(
        "div",
        { class: "pn-footer" },
        h("div", { role: "status" }, pointer, verdict),
        error,
        h(
          "div",
          { class: "row" },
          button("check", saveLabel, save, { class: "btn primary" }),
          button(null, say("brew.cancel"), leave, { class: "btn quiet" }),
        ),
      ),
    ),
  );
  redraw();
  form.querySelector("input")?.focus();
  form.querySelector("input")?.select();
  if (draft.entry.name) check();
  else verdict.textContent = say("brew.name-first");
}
