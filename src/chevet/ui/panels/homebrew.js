// @ts-check
// The campaign's own poisons and diseases: the list, and the ways to start a new one.

import { icon } from "../icons.js";
import { complain, h, page, recall, remember, toast } from "../lib.js";
import { call, download, send } from "../transport.js";
import { editor } from "./brew-editor.js";
import { importer } from "./importer.js";
import { button, errorLine, field, foldOut, iconButton, latest, menu, refill, say, watch } from "./shared.js";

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

/** @type {Panel.Open} */
export async function open(container, ctx) {
  /** @type {View.BrewCatalogue} */
  let catalogue;
  const error = errorLine(),
    pasteError = errorLine(),
    list = h("div", { class: "stack pn-tight" }),
    editing = h("div", {});
  const models = menu({}, startFrom);
  const pasted = h("textarea", {
    rows: 5,
    spellcheck: "false",
    placeholder: say("brew.paste-example"),
    oninput: () => pack.take([]),
  });
  const pack = importer(ctx, {
    characters: false,
    imported: () => {
      pasted.value = "";
    },
  });
  const title = h("h3", { tabindex: -1 }, say("brew.yours"));
  const home = h(
    "div",
    { class: "pn-sections" },
    h("section", { class: "stack pn-tight" }, title, list),
    h(
      "section",
      { class: "stack" },
      h("h3", {}, say("brew.create")),
      h(
        "div",
        { class: "row" },
        ["poison", "disease"].map((kind) =>
          button("plus", say(`brew.new-${kind}`), () => edit(blank(kind, catalogue.vocabulary))),
        ),
      ),
      field(say("brew.start-from"), models),
      foldOut(
        "paste",
        say("brew.paste"),
        field(say("brew.pasted"), pasted),
        pasteError,
        h("div", {}, button("check", say("brew.read"), readPasted)),
        pack.node,
      ),
    ),
  );
  container.append(h("div", { class: "stack pn" }, error, home, editing));

  /** @type {(entry: View.Draft["entry"], id?: string | null) => void} */
  function edit(entry, id = null) {
    showEditor({ id, entry: structuredClone(entry) });
  }

  /** @param {import("./brew-editor.js").Draft} draft */
  function showEditor(draft) {
    home.hidden = true;
    editor(
      editing,
      draft,
      catalogue.vocabulary,
      () => remember(DRAFT, draft),
      () => {
        remember(DRAFT, null);
        home.hidden = false;
        refill(editing);
        title.focus();
      },
    );
  }

  /** @param {string} id */
  function startFrom(id) {
    const model = [...catalogue.homebrew, ...catalogue.built_in].find((item) => item.id === id);
    if (model) edit(variant(model));
  }

  async function readPasted() {
    try {
      const entries = await call("read-brew", { text: pasted.value });
      pasteError.textContent = "";
      if (entries.length === 1) edit(entries[0].entry);
      else pack.take([new Blob([pasted.value])]);
    } catch (refused) {
      pasteError.textContent = refused.message;
    }
  }

  /** @param {View.BrewEntry} item */
  async function remove({ id, label }) {
    try {
      await send({ verb: "forget", id, kind: "homebrew" });
      toast(say("brew.removed", { name: label }));
      title.focus();
    } catch (refused) {
      error.textContent = refused.message;
    }
  }

  function show() {
    /** @param {View.BrewEntry} item */
    const row = (item) =>
      h(
        "li",
        { class: "pn-inline" },
        h(
          "button",
          { type: "button", class: "pn-result", "data-key": item.id, onclick: () => edit(item.entry, item.id) },
          h("b", {}, item.label),
          h(
            "span",
            { class: "row" },
            h("span", { class: `tag ${item.entry.kind}` }, say(`kind.${item.entry.kind}`)),
            icon("edit"),
          ),
        ),
        iconButton("trash", say("remove-named", { name: item.label }), () => remove(item), {
          "data-key": `${item.id}:remove`,
        }),
      );
    refill(
      list,
      catalogue.homebrew.length
        ? [
            h("ul", { class: "pn-list" }, catalogue.homebrew.map(row)),
            h(
              "div",
              {},
              button("download", say("brew.export"), () => download("export", { format: "pack" }).catch(complain)),
            ),
          ]
        : h("p", { class: "muted" }, say("brew.empty")),
    );
    const groups = [
      { label: say("brew.yours"), items: catalogue.homebrew },
      ...["poison", "disease"].map((kind) => ({
        label: say(`rules.kinds.${kind}`),
        items: catalogue.built_in.filter((item) => item.entry.kind === kind),
      })),
    ];
    refill(
      models,
      h("option", { value: "" }, say("choose")),
      groups.map(
        ({ label, items }) =>
          items.length > 0 &&
          h(
            "optgroup",
            { label },
            items.map((item) => h("option", { value: item.id }, item.label)),
          ),
      ),
    );
  }

  async function load() {
    try {
      const before = JSON.stringify(catalogue);
      catalogue = await call("homebrew");
      error.textContent = "";
      if (JSON.stringify(catalogue) !== before) show();
    } catch (refused) {
      error.textContent = refused.message;
    }
  }

  watch(ctx, ({ revision }) => revision, latest(load));
  await load();
  if (error.textContent) return;
  const kept = recall(DRAFT, null);
  if (kept) showEditor(kept);
  else if (ctx.topic) startFrom(ctx.topic);
}
