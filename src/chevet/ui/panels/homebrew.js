// @ts-check
// The campaign's own poisons and diseases: the list, and the ways to start a new one.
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
  iconButton,
  labelled,
  looseRow,
  muted,
  pressable,
  textBox,
  toast,
} from "../kit/widgets.js";
import { page, recall, remember } from "../lib.js";
import { store } from "../screen/store.js";
import { call, download, send } from "../transport.js";
import { editor } from "./brew-editor.js";
import { importer } from "./importer.js";
import { panelOf, say, titled } from "./pieces.js";

// A draft outlives its panel and its page: the GM may look up a rule halfway through, or reload.
const DRAFT = `draft.${page.game}.${page.campaign}`;

/** @type {(kind: string, vocabulary: View.BrewVocabulary) => View.Draft["entry"]} */
function blank(kind, { usual_virulence }) {
  const every = kind === "poison" ? "1 hours" : "1 days";
  const triggers = [
    { every, steps: [{ do: "save", success: [{ do: "end" }], failure: [{ do: "damage", amount: 1 }] }] },
  ];
  return { kind, name: "", virulence: usual_virulence, phases: [{ triggers }] };
}

// Aliases stay with the original, which they would otherwise stop naming.
/** @param {View.BrewEntry} item */
const variant = ({ label, entry: { aliases, ...entry } }) => ({ ...entry, name: say("brew.variant", { name: label }) });

const KINDS = ["poison", "disease"];

/** @type {Kit.Panel} */
export async function panel({ topic }) {
  let catalogue = await call("homebrew");
  const ask = query(() => call("homebrew"));
  /** @type {Kit.Child} */
  let editing = null;
  let pasted = "";
  const [removing, reading] = [attempts(), attempts()];
  const pack = importer({ characters: false, imported: () => (pasted = "") });

  function closeEditor() {
    remember(DRAFT, null);
    editing = null;
    focusOn("#brews", { preventScroll: false });
  }

  /** @param {import("./brew-editor.js").Draft} draft */
  const edit = (draft) =>
    (editing = editor(structuredClone(draft), catalogue.vocabulary, (kept) => remember(DRAFT, kept), closeEditor));

  /** @param {string} id */
  function startFrom(id) {
    const model = [...catalogue.homebrew, ...catalogue.built_in].find((item) => item.id === id);
    if (model) edit({ id: null, entry: variant(model) });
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
      await send({ verb: "forget", id, kind: "homebrew" });
      toast(say("brew.removed", { name: label }));
      focusOn("#brews");
    };
    const kind = h("span", { class: "row" }, badge(entry.kind, say(`kind.${entry.kind}`)), icon("edit"));
    return h(
      "li",
      { key: id, class: "pn-inline" },
      pressable({ class: "pn-result" }, () => edit({ id, entry }), h("b", {}, label), kind),
      iconButton("trash", say("remove-named", { name: label }), () => removing.run(remove)),
    );
  }

  function home() {
    const { homebrew, built_in, vocabulary } = catalogue;
    const models = [
      { label: say("brew.yours"), options: homebrew },
      ...KINDS.map((kind) => ({
        label: say(`rules.kinds.${kind}`),
        options: built_in.filter(({ entry }) => entry.kind === kind),
      })),
    ];
    const exported = button("download", say("brew.export"), () =>
      download("export", { format: "pack" }).catch(complain),
    );
    const own = homebrew.length
      ? [h("ul", { class: "pn-list" }, homebrew.map(listed)), looseRow(exported)]
      : muted(say("brew.empty"));
    const blanks = KINDS.map((kind) =>
      button("plus", say(`brew.new-${kind}`), () => edit({ id: null, entry: blank(kind, vocabulary) })),
    );
    const area = textBox(pasted, paste, { rows: 5, spellcheck: "false", placeholder: say("brew.paste-example") });
    const read = button("check", say("brew.read"), () => reading.run(readPasted));
    return [
      h("section", { class: "stack pn-tight" }, h("h3", { id: "brews", tabindex: -1 }, say("brew.yours")), own),
      titled(
        say("brew.create"),
        looseRow(blanks),
        labelled(say("brew.start-from"), actionList(say("choose"), models, startFrom)),
        folded(say("brew.paste"), labelled(say("brew.pasted"), area), reading, looseRow(read), pack),
      ),
    ];
  }

  if (recall(DRAFT)) edit(recall(DRAFT));
  else if (topic) startFrom(topic);
  return () => {
    const { answer, error } = ask({}, store.screen.homebrew);
    catalogue = answer ?? catalogue;
    return panelOf(
      errorLine(error ?? removing.error),
      h("div", { class: "pn-sections", hidden: Boolean(editing) }, home),
      editing,
    );
  };
}
