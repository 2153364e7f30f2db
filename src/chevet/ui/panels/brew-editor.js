// @ts-check
// Editing one draft: its form, its mistakes in place, and what it would do.
import { findDrawn, focusOn, h } from "../kit/draw.js";
import { attempts, query } from "../kit/query.js";
import { button, errorLine, footnote, looseRow, muted, pressable, toast } from "../kit/widgets.js";
import { estimate } from "../lib.js";
import { call, send } from "../transport.js";
import { aiming } from "./brew-aim.js";
import { draftForm } from "./brew-form.js";
import { dangerTable, horizons, results, ruleLines, say } from "./pieces.js";

/** @typedef {View.Draft & { touched?: boolean }} Draft */

/** @param {View.DangerTable} danger */
function verdictOn({ scores, down, exact, stat, pv }) {
  const row = Math.floor(scores.length / 2);
  return say("brew.verdict", { chance: estimate(down[row][1], exact), stat, score: scores[row], pv: pv[1] });
}

function goToMistake() {
  const mistake = findDrawn("#pn-mistake");
  for (const fold of document.querySelectorAll("details")) fold.open ||= fold.contains(mistake);
  focusOn(mistake?.parentElement?.querySelector("input, select, button"));
  mistake?.scrollIntoView({ block: "center" });
}

function showInWords() {
  focusOn("#in-words");
  findDrawn("#in-words")?.scrollIntoView({ block: "start" });
}

/** @type {(draft: Draft, forms: () => View.BrewForms, keep: (draft: Draft) => void, close: () => void) => Kit.Child} */
export function editor(draft, forms, keep, close) {
  const check = query((/** @type {View.Draft} */ asked) => call("check-brew", { draft: asked }), 250);
  const weigh = query((/** @type {Asks["brew-danger"]["params"]} */ asked, waiting) =>
    call("brew-danger", asked, waiting),
  );
  const saving = attempts();
  /** @type {View.CheckedBrew | undefined} */
  let checked;
  /** @type {View.CheckedBrew | undefined} the last that had no mistake */
  let sound;
  /** @type {Asks["brew-danger"]["params"]["draft"] | undefined} */
  let weighed;
  /** @type {string | null} */
  let duration = null;
  let isLeaving = false;
  const asked = () => structuredClone({ id: draft.id, entry: draft.entry });
  const aim = aiming(
    () => ({ draft: asked(), duration }),
    (virulence) => {
      draft.entry.virulence = virulence;
      changed();
    },
  );

  function changed() {
    [draft.touched, saving.error] = [true, ""];
    keep(draft);
  }

  /** A hazard keeps it, as the time for which its danger is told everywhere. @param {string} span */
  function lookAhead(span) {
    if (draft.entry.kind === "hazard") {
      draft.entry.ordeal = span;
      changed();
    } else duration = span;
  }

  async function save() {
    const offered = checked?.replaces;
    checked = await call("check-brew", { draft: asked() });
    const { command, replaces } = checked;
    if (!command) return goToMistake();
    // Nothing is replaced unless the button said so when it was pressed.
    if (replaces && replaces !== offered) return;
    await send(command);
    toast(say("brew.saved"), "good");
    close();
  }

  function leave() {
    if (!draft.touched || isLeaving) close();
    isLeaving = true;
  }

  return () => {
    const { answer, error, isStale } = check(Boolean(draft.touched || draft.entry.name) && asked());
    if (!isStale) checked = answer ?? checked;
    const { problem, replaces } = checked ?? {};
    if (answer && !isStale && !problem) [sound, weighed] = [checked, asked()];
    const danger = weigh(sound?.has_danger && weighed && { draft: weighed, duration });
    const isBusy = isStale || danger.isStale || null;
    const odds = danger.answer ? dangerTable(danger.answer) : muted(danger.error ?? say("working"));
    const reading = h(
      "section",
      {
        id: "in-words",
        class: "card stack pn-tight",
        tabindex: -1,
        "aria-label": say("brew.in-words"),
        "data-stale": Boolean(problem),
      },
      h("h3", {}, say("brew.in-words")),
      sound ? ruleLines(sound.lines) : muted(say(draft.entry.name ? "brew.mend-first" : "brew.name-first")),
      sound?.has_danger && [
        results(Boolean(isBusy), odds),
        horizons(danger.answer?.seconds, lookAhead),
        draft.entry.phases && !problem && aim,
      ],
    );
    const verdict = danger.answer ? verdictOn(danger.answer) : say("brew.in-words");
    const status = problem
      ? pressable({ class: "pn-link bad" }, goToMistake, problem.message)
      : sound && pressable({ class: "pn-link", "aria-busy": isBusy }, showInWords, verdict);
    const label = replaces ? say("brew.replace", { name: replaces }) : say("brew.save");
    const form = draftForm(draft.entry, forms(), { changed, problem, places: [] });
    const heading = h("h3", { class: "pn-headline" }, say(`kind.${draft.entry.kind}`));
    const hasSteps = draft.entry.phases || draft.entry.triggers?.length > 0;
    return h(
      "div",
      { class: "stack pn-editor" },
      h(
        "div",
        { class: "pn-sides" },
        h("div", { class: "stack pn-tight" }, heading, form, hasSteps && footnote(say("brew.formulas"))),
        reading,
      ),
      h(
        "div",
        { class: "pn-footer" },
        h("div", { role: "status" }, status),
        errorLine(error ?? saving.error),
        looseRow(
          button("check", label, () => saving.run(save), { key: "save", kind: "primary" }),
          button(null, say(isLeaving ? "brew.discard" : "brew.cancel"), leave, {
            key: "leave",
            kind: isLeaving ? "danger" : "quiet",
          }),
        ),
      ),
    );
  };
}
