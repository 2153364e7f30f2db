// Editing one entry: its form, its mistakes in place, and what it would do.
import { h, toast } from "../lib.js";
import { call, send } from "../transport.js";
import { entryForm } from "./brew-form.js";
import { button, dangerTable, errorLine, estimate, keyed, latest, refill, ruleLines, say } from "./shared.js";

// The checker counts from 1 and writes `phases[1].triggers[2].every`; so do the form's data-path attributes.
function placeOf(form, key) {
  const enclosing = [...form.querySelectorAll("[data-path]")].filter(({ dataset: { path } }) =>
    key === path || key.startsWith(`${path}.`) || key.startsWith(`${path}[`));
  return enclosing.at(-1);
}

export function editor(container, draft, vocabulary, onChange, close) {
  const form = h("div", { class: "stack" }), inWords = h("div", { class: "pn-results" });
  const table = h("div", { class: "pn-results" });
  const mistake = h("p", { class: "error pn-mistake", id: "pn-mistake" }), error = errorLine();
  const pointer = h("button", { type: "button", class: "pn-link bad", hidden: true, onclick: goToMistake });
  const preview = h("section", { class: "card stack pn-tight", tabindex: -1, hidden: true, "aria-label": say("brew.in-words") }, h("h3", {}, say("brew.in-words")), inWords, table);
  const showPreview = () => {
    preview.focus({ preventScroll: true });
    preview.scrollIntoView({ block: "start" });
  };
  const verdict = h("button", { type: "button", class: "pn-link", onclick: showPreview }, say("working"));
  const saveLabel = h("span", {}, say("brew.save"));
  const ask = (what) => call(what, { draft: { id: draft.id, entry: draft.entry } });
  let checked = null, announced = null, saving = false;

  function showCheck() {
    mistake.remove();
    for (const control of form.querySelectorAll("[aria-invalid]")) ["aria-invalid", "aria-describedby"].forEach((name) => control.removeAttribute(name));
    const { problem, lines, replaces } = checked;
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
    control.setAttribute("aria-invalid", "true");
    control.setAttribute("aria-describedby", mistake.id);
  }

  function goToMistake() {
    if (!mistake.isConnected) return;
    for (let parent = mistake.parentElement; parent !== form; parent = parent.parentElement) if (parent.matches("details")) parent.open = true;
    mistake.parentElement.querySelector("input, select")?.focus({ preventScroll: true });
    mistake.scrollIntoView({ block: "center" });
  }

  const weigh = latest(async (wanted) => {
    if (!checked || checked.problem || !form.isConnected) return;
    try {
      const found = await ask("brew-danger");
      if (!wanted()) return;
      const row = Math.floor(found.scores.length / 2);
      verdict.textContent = say("brew.verdict", { chance: estimate(found.down[row][1], found.exact), stat: found.stat, score: found.scores[row], pv: found.pv[1] });
      refill(table, dangerTable(found));
    } catch (refused) {
      if (!wanted()) return;
      verdict.textContent = refused.message;
      refill(table);
    }
    for (const part of [verdict, table]) part.removeAttribute("aria-busy");
  });

  const check = latest(async (wanted) => {
    const found = await ask("check-brew").catch(({ message }) => ({ problem: { key: "", message } }));
    if (!wanted()) return;
    checked = found;
    showCheck();
    weigh();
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

  function redraw(focusPath) {
    refill(form, entryForm(draft.entry, vocabulary, { changed, redraw }));
    if (focusPath) form.querySelector(`[data-path="${CSS.escape(focusPath)}"]`)?.querySelector("input, select, button")?.focus();
  }

  async function save() {
    if (saving) return;
    saving = true;
    try {
      const offered = announced;
      checked = await ask("check-brew");
      showCheck();
      if (checked.problem) goToMistake();
      // Nothing is replaced unless the button said so when it was pressed.
      else if (!checked.replaces || checked.replaces === offered) {
        await send({ verb: "brew", entries: { [checked.id]: draft.entry } });
        toast(say("brew.saved"), "good");
        close();
      }
    } catch (refused) {
      error.textContent = refused.message;
    }
    saving = false;
  }

  function leave({ currentTarget }) {
    if (!draft.touched || currentTarget.matches(".danger")) return close();
    Object.assign(currentTarget, { className: "btn danger", textContent: say("brew.discard") });
  }

  refill(container, h("div", { class: "stack" },
    form,
    preview,
    h("div", { class: "pn-footer" },
      h("div", { role: "status" }, pointer, verdict), error,
      h("div", { class: "row" }, button("check", saveLabel, save, { class: "btn primary" }), button(null, say("brew.cancel"), leave, { class: "btn quiet" })))));
  redraw();
  keyed(form, "name").focus();
  keyed(form, "name").select();
  if (draft.entry.name) check();
  else verdict.textContent = say("brew.name-first");
}
