// @ts-check
// Editing one entry: its form, its mistakes in place, and what it would do.
import { findDrawn, focusOn, h } from "../kit/draw.js";
import { attempts, query } from "../kit/query.js";
import { button, errorLine, looseRow, pressable, stack, toast } from "../kit/widgets.js";
import { estimate } from "../lib.js";
import { call, send } from "../transport.js";
import { entryForm } from "./brew-form.js";
import { dangerTable, results, ruleLines, say } from "./pieces.js";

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

/** @type {(draft: Draft, vocabulary: View.BrewVocabulary, keep: (draft: Draft) => void, close: () => void) => Kit.Child} */
export function editor(draft, vocabulary, keep, close) {
  const check = query((/** @type {View.Draft} */ asked) => call("check-brew", { draft: asked }), 250);
  const weigh = query((/** @type {View.Draft} */ asked) => call("brew-danger", { draft: asked }));
  const saving = attempts();
  /** @type {View.CheckedBrew | undefined} */
  let checked;
  /** @type {string[]} the last that had no mistake */
  let lines = [];
  /** @type {ReturnType<typeof weigh>} */
  let danger = {};
  let isLeaving = false;
  const asked = () => ({ id: draft.id, entry: draft.entry });

  function changed() {
    [draft.touched, saving.error] = [true, ""];
    keep(draft);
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
    const isBegun = Boolean(draft.touched || draft.entry.name);
    const { answer, error, isStale } = check(isBegun && asked());
    if (!isStale) checked = answer ?? checked;
    const { problem, replaces } = checked ?? {};
    if (checked && !problem) ({ lines } = checked);
    if (answer && !isStale && !problem) danger = weigh(asked());
    const isBusy = isStale || danger.isStale || null;
    const verdict = danger.answer
      ? verdictOn(danger.answer)
      : (danger.error ?? say(isBegun ? "working" : "brew.name-first"));
    const inWords = { id: "in-words", class: "card stack pn-tight", tabindex: -1, "aria-label": say("brew.in-words") };
    const odds = results(Boolean(isBusy), danger.answer && dangerTable(danger.answer));
    const status = problem
      ? pressable({ class: "pn-link bad" }, goToMistake, problem.message)
      : pressable({ class: "pn-link", "aria-busy": isBusy }, showInWords, verdict);
    const label = replaces ? say("brew.replace", { name: replaces }) : say("brew.save");
    return stack(
      stack(entryForm(draft.entry, vocabulary, { changed, problem, places: [] })),
      lines.length > 0 &&
        h(
          "section",
          { ...inWords, "data-stale": Boolean(problem) },
          h("h3", {}, say("brew.in-words")),
          ruleLines(lines),
          odds,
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
