// @ts-check
// The preview of an import, the choices of an encoding and for names that clash, and the import itself.
import { h } from "../kit/draw.js";
import { attempts, query } from "../kit/query.js";
import { badge, button, chip, errorLine, folded, looseRow, tick } from "../kit/widgets.js";
import { groupBy } from "../lib.js";
import { store } from "../screen/store.js";
import { call, send, upload } from "../transport.js";
import { results, say } from "./pieces.js";

const NOTES = { guessed: "", ignored: "muted", derived: "hazard", read: "good" };
const CLASH_CHOICES = /** @type {const} */ (["skip", "rename", "replace"]);
const MOST_SHOWN = 100;
// The server would refuse more, but only after the browser had frozen over reading it.
const MOST_MEGABYTES = 10;

/** @param {View.Note[]} notes */
function report(notes) {
  const byName = [...groupBy(notes, (note) => note.who)];
  /** @param {View.Note} note */
  const line = ({ kind, text }) => h("li", {}, badge(NOTES[kind], say(`import.${kind}`)), h("span", {}, text));
  /** @param {[string, View.Note[]]} group */
  const block = ([who, own]) =>
    h("section", { class: "pn-report" }, who && h("h4", {}, who), h("ul", {}, own.map(line)));
  const rest = byName.slice(MOST_SHOWN);
  return [
    byName.slice(0, MOST_SHOWN).map(block),
    rest.length > 0 && folded(say("import.others", { count: rest.length }), rest.map(block)),
  ];
}

// `take(blobs)` previews files, or pasted text as a nameless Blob. `imported` is called once they are in.
/** @param {{characters: boolean, models?: boolean, imported: () => void}} how */
export function importer({ characters, models = false, imported }) {
  /** @type {{blobs: Blob[], sources?: View.ImportWish["sources"], readings?: View.Reading[]}} */
  let given = { blobs: [] };
  /** @type {Omit<View.ImportWish, "sources">} */
  let wish = { models };
  /** @type {Kit.Child} */
  let outcome = null;
  let taken = 0;
  // They outlive a refused preview, since leaving one out may be the mend.
  /** @type {View.OfferedField[]} */
  let offers = [];
  const tries = attempts();

  const preview = query(async (/** @type {typeof wish} */ choices) => {
    const mine = given;
    if (mine.blobs.reduce((total, blob) => total + blob.size, 0) > MOST_MEGABYTES * 1e6)
      throw new Error(say("import.too-large", { limit: MOST_MEGABYTES }));
    mine.sources ??= await Promise.all(mine.blobs.map(upload));
    mine.readings ??= await call("import-readings", { sources: mine.sources });
    return call("preview-import", { wish: { ...choices, sources: mine.sources } });
  }, 150);

  /** @param {Blob[]} blobs */
  function take(blobs) {
    // A choice made for some files must not carry over to others.
    wish = { ...wish, on_clash: "refuse", encoding: null, fields: [] };
    offers = [];
    [given, outcome, taken, tries.error] = [{ blobs }, null, taken + 1, ""];
  }

  /** @param {View.ImportPreview} plan */
  async function apply(plan) {
    const { names, revision } = await call("import", {
      wish: { ...wish, sources: given.sources ?? [] },
      revision: plan.revision,
    });
    const undo = async () => {
      await send({ verb: "undo" }, { revision });
      outcome = say("import.undone");
    };
    take([]);
    imported();
    outcome = [
      h("p", { class: "good" }, say("import.done", { names: names.slice(0, 12).join(", ") + (names[12] ? "…" : "") })),
      button("undo", say("import.undo"), () => tries.run(undo), { onshow: (node) => node.focus() }),
    ];
  }

  /** @param {typeof wish} change */
  const want = (change) => ([wish, tries.error] = [{ ...wish, ...change }, ""]);

  /** @param {View.ImportPreview} plan @param {boolean} [isStale] */
  function describe(plan, isStale) {
    const chips = CLASH_CHOICES.map((on_clash) =>
      chip(say(`import.${on_clash}`), wish.on_clash === on_clash, () => want({ on_clash })),
    );
    const clash = { class: "card stack pn-tight pn-warning", role: "group", "aria-label": say("import.clash-choice") };
    const go = () => isStale || tries.run(() => apply(plan));
    return [
      plan.clashes.length > 0 &&
        h("div", clash, h("p", {}, say("import.clashes", { names: plan.clashes.join(", ") })), looseRow(chips)),
      looseRow(
        button("check", say("import.apply", { count: plan.names.length }), go, {
          key: "apply",
          kind: "primary",
          disabled: !plan.ready,
        }),
        characters && !wish.models && tick(say("import.npc"), Boolean(wish.npc), (npc) => want({ npc })),
        characters && tick(say("import.models"), Boolean(wish.models), (models) => want({ models })),
      ),
      report(plan.report),
    ];
  }

  // The GM need know no encoding's name: he taps the word that is spelt right.
  /** @param {View.Reading[]} readings */
  function spellings(readings) {
    const chosen = wish.encoding ?? readings[0].encoding;
    const chips = readings.map(({ encoding, word }) =>
      chip(word, encoding === chosen, () => want({ encoding }), { title: encoding }),
    );
    const label = say("import.spelling");
    return h("div", { class: "row", role: "group", "aria-label": label }, h("span", {}, label), chips);
  }

  function newFields() {
    const chosen = Array.isArray(wish.fields) ? wish.fields : [];
    const all = offers.map(({ name }) => name);
    const hasAll = all.every((name) => chosen.includes(name));
    const chips = offers.map(({ name, kind }) =>
      chip(`${name} (${kind.toLowerCase()})`, chosen.includes(name), () =>
        want({ fields: chosen.includes(name) ? chosen.filter((other) => other !== name) : [...chosen, name] }),
      ),
    );
    return h(
      "div",
      { key: "offers", class: "card stack pn-tight", role: "group", "aria-label": say("import.offers") },
      tick(say("import.offers"), hasAll, (checked) => want({ fields: checked ? all : [] })),
      looseRow(chips),
    );
  }

  function view() {
    const { answer, error, isStale } = preview(given.blobs.length > 0 && wish, taken, store.screen.revision);
    if (answer && !isStale) offers = answer.offers;
    return [
      errorLine(error ?? tries.error),
      given.readings?.[0] && spellings(given.readings),
      offers.length > 0 && newFields(),
      h("div", { class: "row", role: "status" }, outcome),
      results(isStale, answer && describe(answer, isStale)),
    ];
  }

  return { view, take };
}
