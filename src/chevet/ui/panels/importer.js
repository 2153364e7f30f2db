// @ts-check
// The preview of an import, the choice for names that clash, and the import itself.
import { h } from "../lib.js";
import { call, send, upload } from "../transport.js";
import { button, chip, errorLine, foldOut, groupBy, keyed, latest, refill, say, tick, watch } from "./shared.js";

const NOTES = { guessed: "", ignored: "muted", derived: "hazard", read: "good" };
const CLASH_CHOICES = /** @type {const} */ (["skip", "rename", "replace"]);
const MOST_SHOWN = 100;
// The server would refuse more, but only after the browser had frozen over reading it.
const MOST_MEGABYTES = 10;

/** @param {View.Note[]} notes */
function report(notes) {
  const byName = [...groupBy(notes, (note) => note.who)];
  /** @param {View.Note} note */
  const line = ({ kind, text }) =>
    h("li", {}, h("span", { class: `tag ${NOTES[kind]}` }, say(`import.${kind}`)), h("span", {}, text));
  /** @param {[string, View.Note[]]} group */
  const block = ([who, own]) =>
    h("section", { class: "pn-report" }, who && h("h4", {}, who), h("ul", {}, own.map(line)));
  const rest = byName.slice(MOST_SHOWN);
  return [
    byName.slice(0, MOST_SHOWN).map(block),
    rest.length > 0 && foldOut("rest", say("import.others", { count: rest.length }), rest.map(block)),
  ];
}

// `take(blobs)` previews files, or pasted text as a nameless Blob. `imported` is called once they are in.
/** @type {(ctx: Panel.Context, options: { characters: boolean, imported: () => void }) => { node: HTMLElement[], take: (blobs: Blob[]) => void }} */
export function importer(ctx, { characters, imported }) {
  const error = errorLine(),
    preview = h("div", { class: "stack pn-results" }),
    outcome = h("div", { class: "row", role: "status" });
  /** @type {Blob[]} */
  let blobs = [];
  /** @type {View.ImportWish} */
  let wish = { sources: [], models: ctx.topic === "models" };
  let applying = false;

  const refresh = latest(async (wanted) => {
    let plan = null,
      message = "";
    try {
      if (blobs.reduce((total, blob) => total + blob.size, 0) > MOST_MEGABYTES * 1e6)
        throw new Error(say("import.too-large", { limit: MOST_MEGABYTES }));
      const sources = wish.sources.length ? wish.sources : await Promise.all(blobs.map(upload));
      if (!wanted()) return;
      wish = { ...wish, sources };
      if (blobs.length) plan = await call("preview-import", { wish });
    } catch (refused) {
      message = refused.message;
    }
    if (!wanted()) return;
    error.textContent = message;
    preview.removeAttribute("aria-busy");
    refill(preview, plan && describe(plan));
  }, 150);

  /** @param {Partial<View.ImportWish>} change */
  function again(change = {}) {
    wish = { ...wish, ...change };
    preview.setAttribute("aria-busy", "true");
    refresh();
  }

  /** @param {View.ImportPreview} plan */
  async function apply(plan) {
    if (applying || preview.hasAttribute("aria-busy")) return;
    applying = true;
    try {
      const done = await call("import", { wish, revision: plan.revision });
      const undo = () =>
        send({ verb: "undo" }, { revision: done.revision }).then(
          () => refill(outcome, say("import.undone")),
          ({ message }) => error.replaceChildren(message),
        );
      take([]);
      imported();
      refill(
        outcome,
        h(
          "p",
          { class: "good" },
          say("import.done", { names: done.names.slice(0, 12).join(", ") + (done.names.length > 12 ? "…" : "") }),
        ),
        button("undo", say("import.undo"), undo, { "data-key": "undo" }),
      );
      keyed(outcome, "undo")?.focus();
    } catch (refused) {
      error.textContent = refused.message;
    }
    applying = false;
  }

  /** @param {View.ImportPreview} plan */
  function describe(plan) {
    return [
      plan.clashes.length > 0 &&
        h(
          "div",
          { class: "card stack pn-tight pn-warning", role: "group", "aria-label": say("import.clash-choice") },
          h("p", {}, say("import.clashes", { names: plan.clashes.join(", ") })),
          h(
            "div",
            { class: "row" },
            CLASH_CHOICES.map((choice) =>
              chip(say(`import.${choice}`), wish.on_clash === choice, () => again({ on_clash: choice }), choice),
            ),
          ),
        ),
      h(
        "div",
        { class: "row" },
        button("check", say("import.apply", { count: plan.names.length }), () => apply(plan), {
          class: "btn primary",
          disabled: !plan.ready,
          "data-key": "apply",
        }),
        characters && !wish.models && tick(say("import.npc"), Boolean(wish.npc), (npc) => again({ npc }), "npc"),
        characters && tick(say("import.models"), Boolean(wish.models), (models) => again({ models }), "models"),
      ),
      report(plan.report),
    ];
  }

  /** @param {Blob[]} given */
  function take(given) {
    if (!given.length) refill(preview);
    blobs = given;
    refill(outcome);
    // A choice made for some names must not carry over to others.
    again({ sources: [], on_clash: "refuse" });
  }

  watch(
    ctx,
    ({ revision }) => revision,
    () => blobs.length && again(),
  );
  return { node: [error, outcome, preview], take };
}
