// @ts-check
// The campaign's own rules: the list, and the ways to start a new one.
import { icon } from "../icons.js";
import { focusOn, h } from "../kit/draw.js";
import { attempts, query } from "../kit/query.js";
import {
  actionList,
  badge,
  button,
  complain,
  errorLine,
  folded,
  footnote,
  iconButton,
  labelled,
  looseRow,
  muted,
  pressable,
  textBox,
  toast,
} from "../kit/widgets.js";
import { page, recall, remember } from "../lib.js";
import { openForm } from "../screen/kit/form.js";
import { store } from "../screen/store.js";
import { call, download, send } from "../transport.js";
import { editor } from "./brew-editor.js";
import { GAUGE_START } from "./brew-form.js";
import { importer } from "./importer.js";
import { panelOf, say, titled } from "./pieces.js";

// A draft outlives its panel and its page: the GM may look up a rule halfway through, or reload.
const DRAFT = `draft.${page.game}.${page.campaign}`;

/** Every so often, a save, a loss. @type {(kind: string, virulence: number) => View.Draft["entry"]} */
function blank(kind, virulence) {
  if (kind === "supply") return { kind, name: "" };
  if (kind === "field") return { kind, name: "", holds: "gauge", default: GAUGE_START };
  if (kind === "condition") return { kind, name: "", virulence };
  const save = { do: "save", failure: [{ do: "damage", amount: 1 }] };
  const steps = [kind === "hazard" ? save : { ...save, success: [{ do: "end" }] }];
  const triggers = [{ every: kind === "poison" ? "1 hours" : "1 days", steps }];
  return { kind, name: "", virulence, phases: [{ triggers }] };
}

// Aliases stay with the original, which they would otherwise stop naming. So does its option of the book's form.
/** @param {View.BrewEntry} item */
const variant = ({ label, entry: { aliases, option, ...entry } }) => ({
  ...entry,
  name: say("brew.variant", { name: label }),
});

const WRITTEN = ["hazard", "condition", "disease", "poison"];
/** What `forget` calls each kind, if not homebrew. @type {Record<string, string>} */
const FORGOTTEN_AS = { supply: "supply", field: "field", table: "scene" };

/** @type {Kit.Panel} */
export async function panel({ topic }) {
  let catalogue = await call("homebrew");
  const ask = query(() => call("homebrew"));
  /** @type {Kit.Child} */
  let editing = null;
  let pasted = "";
  const [removing, reading, sampling] = [attempts(), attempts(), attempts()];
  const pack = importer({ characters: false, imported: () => (pasted = "") });

  function closeEditor() {
    remember(DRAFT, null);
    editing = null;
    focusOn("#brews", { preventScroll: false });
  }

  /** @param {import("./brew-editor.js").Draft} draft */
  const edit = (draft) =>
    (editing = editor(
      structuredClone(draft),
      () => catalogue.forms,
      (kept) => remember(DRAFT, kept),
      closeEditor,
    ));

  /** @param {string} id */
  function startFrom(id) {
    const model = [...catalogue.homebrew, ...catalogue.built_in].find((item) => item.id === id);
    const field = catalogue.fields.find((item) => `field.${item.id}` === id);
    if (model) edit({ id: null, entry: variant(model) });
    else if (field) edit({ id: field.id, entry: field.entry });
    else if (id === "new.supply") create("supply");
  }

  /** @param {string} kind */
  function create(kind) {
    if (kind === "table") return openForm("table");
    edit({ id: null, entry: blank(kind, catalogue.usual_virulence) });
  }

  /** @param {string} typed */
  function paste(typed) {
    pasted = typed;
    pack.take([]);
  }

  async function readPasted() {
    const entries = await call("read-brew", { text: pasted });
    if (entries.length === 1) edit({ id: null, entry: entries[0].entry });
    else pack.take([new Blob([pasted])]);
  }

  /** @param {View.BrewEntry} item */
  function listed({ id, label, entry }) {
    const remove = async () => {
      await send({ verb: "forget", id, kind: FORGOTTEN_AS[entry.kind] ?? "homebrew" });
      toast(say("brew.removed", { name: label }));
      focusOn("#brews");
    };
    const kind = h("span", { class: "row" }, badge(entry.kind, say(`kind.${entry.kind}`)), icon("edit"));
    const open = () => (entry.kind === "table" ? openForm("table", { name: id }) : edit({ id, entry }));
    return h(
      "li",
      { key: `${entry.kind}:${id}`, class: "pn-inline" },
      pressable({ class: "pn-result" }, open, h("b", {}, label), kind),
      iconButton("trash", say("remove-named", { name: label }), () => removing.run(remove)),
    );
  }

  async function loadSample() {
    /** @type {Asks["import"]["params"]["wish"]} */
    const wish = { sources: [], sample: true, on_clash: "skip" };
    if (!(await call("preview-import", { wish })).ready) return toast(say("brew.sample-loaded"));
    const { names } = await call("import", { wish });
    toast(say("import.done", { names: names.join(", ") }), "good");
  }

  function home() {
    const { homebrew, built_in, fields, supplies, tables } = catalogue;
    const all = [
      ...homebrew,
      ...fields,
      ...supplies,
      ...tables.map((id) => ({ id, label: id, entry: { kind: "table" } })),
    ];
    const models = [
      { label: say("brew.yours"), options: homebrew },
      ...WRITTEN.map((kind) => ({
        label: say(`rules.kinds.${kind}`),
        options: built_in.filter(({ entry }) => entry.kind === kind),
      })),
    ];
    const exported = button("download", say("brew.export"), () =>
      download("export", { format: "pack" }).catch(complain),
    );
    const own = all.length
      ? [h("ul", { class: "pn-list" }, all.map(listed)), looseRow(exported)]
      : muted(say("brew.empty"));
    const blanks = [...WRITTEN, "field", "supply", "table"].map((kind) =>
      pressable(
        { class: "pn-kind" },
        () => create(kind),
        h("b", {}, say(`kind.${kind}`)),
        " ",
        footnote(say(`brew.about.${kind}`)),
      ),
    );
    const area = textBox(pasted, paste, { rows: 5, spellcheck: "false", placeholder: say("brew.paste-example") });
    const read = button("check", say("brew.read"), () => reading.run(readPasted));
    return [
      h("section", { class: "stack pn-tight" }, h("h3", { id: "brews", tabindex: -1 }, say("brew.yours")), own),
      titled(
        say("brew.create"),
        h("div", { class: "pn-kinds" }, blanks),
        labelled(say("brew.start-from"), actionList(say("choose"), models, startFrom)),
        looseRow(button("spark", say("brew.sample"), () => sampling.run(loadSample))),
        footnote(say("brew.sample-hint")),
        sampling,
        folded(say("brew.paste"), labelled(say("brew.pasted"), area), reading, looseRow(read), pack),
      ),
    ];
  }

  if (recall(DRAFT)) edit(recall(DRAFT));
  else if (topic) startFrom(topic);
  return () => {
    const { answer, error } = ask({}, store.screen.revision);
    catalogue = answer ?? catalogue;
    return panelOf(
      errorLine(error ?? removing.error),
      h("div", { class: "pn-sections", hidden: Boolean(editing) }, home),
      editing,
    );
  };
}
