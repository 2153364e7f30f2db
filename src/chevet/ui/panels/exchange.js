// @ts-check
// Bringing characters and homebrew in, and taking the campaign out.

import { icon } from "../icons.js";
import { complain, h } from "../lib.js";
import { copyRecap } from "../recap.js";
import { download, showPage } from "../transport.js";
import { importer } from "./importer.js";
import { button, chip, field, refill, say, tick } from "./shared.js";

/** @param {Panel.Context} ctx */
function importSection(ctx) {
  const names = h("small", { class: "muted" }, say("import.formats"));
  // No `accept`: an iPad greys out the files whose extension it does not know.
  /** @type {HTMLInputElement} */
  const picker = h("input", {
    type: "file",
    multiple: true,
    hidden: true,
    onchange: () => takeFiles([...(picker.files ?? [])]),
  });
  const pasted = h("textarea", {
    rows: 3,
    spellcheck: "false",
    wrap: "off",
    placeholder: say("import.example"),
    oninput: takeText,
  });
  const clear = () => {
    pasted.value = "";
    names.textContent = say("import.formats");
  };
  const { node, take } = importer(ctx, { characters: true, imported: clear });

  /** @param {File[]} files */
  function takeFiles(files) {
    if (!files.length) return;
    names.textContent = files.map((file) => file.name).join(", ");
    picker.value = "";
    take(files);
  }

  function takeText() {
    names.textContent = say("import.formats");
    take(pasted.value.trim() ? [new Blob([pasted.value])] : []);
  }

  /** @param {DragEvent} event */
  const drop = (event) => {
    event.preventDefault();
    takeFiles([...(event.dataTransfer?.files ?? [])]);
  };
  return h(
    "section",
    { class: "stack" },
    h("h3", {}, say("import.title")),
    h(
      "div",
      { class: "pn-drop", ondragover: (event) => event.preventDefault(), ondrop: drop },
      button("upload", say("import.pick"), () => picker.click()),
      picker,
      names,
    ),
    field(say("import.paste"), pasted),
    node,
  );
}

/** @param {Asks["export"]["params"]["format"]} format */
const save = (format, options = {}) => download("export", { format, ...options }).catch(complain);

function recapSection() {
  const controls = h("div", { class: "stack pn-tight" });
  let whole = false;

  /** @param {boolean} secrets */
  function show(secrets) {
    refill(
      controls,
      h(
        "div",
        { class: "row", role: "group", "aria-label": say("recap.audience") },
        chip(say("recap.public"), !secrets, () => show(false), "public"),
        chip([icon("secret"), say("recap.secret")], secrets, () => show(true), "secret"),
      ),
      h("small", { class: "muted" }, say(secrets ? "recap.secret-hint" : "recap.public-hint")),
      tick(say("recap.whole"), whole, (checked) => (whole = checked), "whole"),
      h(
        "div",
        { class: "row" },
        button("copy", say("recap.copy"), () => copyRecap(secrets, whole)),
        button("print", say("recap.print"), () =>
          showPage("export", { format: "html", secrets, whole }).catch(complain),
        ),
        button("download", say("recap.download"), () => save("markdown", { secrets, whole })),
      ),
    );
  }

  show(false);
  return h("section", { class: "stack" }, h("h3", {}, say("recap.title")), controls);
}

function exportSection() {
  /** @type {(id: string, format: Asks["export"]["params"]["format"]) => HTMLElement} */
  const file = (id, format) =>
    h(
      "li",
      {},
      h(
        "button",
        { type: "button", class: "pn-result", onclick: () => save(format) },
        h("b", {}, say(`export.${id}`)),
        icon("download"),
        h("small", { class: "muted" }, say(`export.${id}-hint`)),
      ),
    );
  return h(
    "section",
    { class: "stack pn-tight" },
    h("h3", {}, say("export.title")),
    h("ul", { class: "pn-list" }, file("party", "csv"), file("campaign", "json"), file("pack", "pack")),
  );
}

/** @type {Panel.Open} */
export function open(container, ctx) {
  const [coming, going] = [importSection(ctx), [recapSection(), exportSection()]];
  container.append(h("div", { class: "pn pn-sections" }, ctx.topic === "recap" ? [going, coming] : [coming, going]));
}
