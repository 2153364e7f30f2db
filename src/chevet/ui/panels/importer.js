// The preview of an import, the choice for names that clash, and the import itself.
import { h } from "../lib.js";
import { call, send, upload } from "../transport.js";
import { button, chip, errorLine, foldOut, groupBy, keyed, latest, refill, say, tick, watch } from "./shared.js";

const NOTES = { guessed: "", ignored: "muted", derived: "hazard", read: "good" };
const CLASH_CHOICES = ["skip", "rename", "replace"];
const MOST_SHOWN = 100;
// The server would refuse more, but only after the browser had frozen over reading it.
const MOST_MEGABYTES = 10;

function report(notes) {
  const byName = [...groupBy(notes, (note) => note.who)];
  const line = ({ kind, text }) => h("li", {}, h("span", { class: `tag ${NOTES[kind]}` }, say(`import.${kind}`)), h("span", {}, text));
  const block = ([who, own]) => h("section", { class: "pn-report" }, who && h("h4", {}, who), h("ul", {}, own.map(line)));
  const rest = byName.slice(MOST_SHOWN);
  return [byName.slice(0, MOST_SHOWN).map(block), rest.length > 0 && foldOut("rest", say("import.others", { count: rest.length }), rest.map(block))];
}

// `take(blobs)` previews files, or pasted text as a nameless Blob. `imported` is called once they are in.
export function importer(ctx, { characters, imported }) {
  const error = errorLine(), preview = h("div", { class: "stack pn-results" }), outcome = h("div", { class: "row", role: "status" });
  let blobs = [], onClash = "refuse", npc = false, sources = null, applying = false;
  const wish = () => ({ sources, on_clash: onClash, npc });

  const refresh = latest(async (wanted) => {
    let plan = null, message = "";
    try {
      if (blobs.reduce((total, blob) => total + blob.size, 0) > MOST_MEGABYTES * 1e6) throw new Error(say("import.too-large", { limit: MOST_MEGABYTES }));
      const read = sources ?? (await Promise.all(blobs.map(upload)));
      if (!wanted()) return;
      sources = read;
      if (blobs.length) plan = await call("preview-import", { wish: wish() });
    } catch (refused) {
      message = refused.message;
    }
    if (!wanted()) return;
    error.textContent = message;
    preview.removeAttribute("aria-busy");
    refill(preview, plan && describe(plan));
  }, 150);

  function again() {
    preview.setAttribute("aria-busy", "true");
    refresh();
  }

  async function apply(plan) {
    if (applying || preview.hasAttribute("aria-busy")) return;
    applying = true;
    try {
      const done = await call("import", { wish: wish(), revision: plan.revision });
      const undo = () => send({ verb: "undo" }, { revision: done.revision }).then(
        () => refill(outcome, say("import.undone")),
        ({ message }) => (error.textContent = message));
      take([]);
      imported();
      refill(outcome, h("p", { class: "good" }, say("import.done", { names: done.names.slice(0, 12).join(", ") + (done.names.length > 12 ? "…" : "") })),
        button("undo", say("import.undo"), undo, { "data-key": "undo" }));
      keyed(outcome, "undo").focus();
    } catch (refused) {
      error.textContent = refused.message;
    }
    applying = false;
  }

  function describe(plan) {
    const decide = (choice) => () => {
      onClash = choice;
      again();
    };
    const markNpc = (checked) => {
      npc = checked;
      again();
    };
    return [
      plan.clashes.length > 0 && h("div", { class: "card stack pn-tight pn-warning", role: "group", "aria-label": say("import.clash-choice") },
        h("p", {}, say("import.clashes", { names: plan.clashes.join(", ") })),
        h("div", { class: "row" }, CLASH_CHOICES.map((choice) => chip(say(`import.${choice}`), onClash === choice, decide(choice), choice)))),
      h("div", { class: "row" },
        button("check", say("import.apply", { count: plan.names.length }), () => apply(plan), { class: "btn primary", disabled: !plan.ready, "data-key": "apply" }),
        characters && tick(say("import.npc"), npc, markNpc, "npc")),
      report(plan.report),
    ];
  }

  function take(given) {
    if (!given.length) refill(preview);
    // A choice made for some names must not carry over to others.
    [blobs, sources, onClash] = [given, null, "refuse"];
    refill(outcome);
    again();
  }

  watch(ctx, ({ revision }) => revision, () => blobs.length && again());
  return { node: [error, outcome, preview], take };
}
