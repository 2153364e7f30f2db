// @ts-check
// Bringing characters and homebrew in, and taking the campaign out.
import { icon } from "../icons.js";
import { h } from "../kit/draw.js";
import {
  button,
  chip,
  complain,
  fileButton,
  footnote,
  labelled,
  looseRow,
  pressable,
  prevent,
  textBox,
  tick,
} from "../kit/widgets.js";
import { copyRecap } from "../recap.js";
import { download, showPage } from "../transport.js";
import { importer } from "./importer.js";
import { chipGroup, say, titled } from "./pieces.js";

/** @param {boolean} models */
function importSection(models) {
  let [pasted, fileNames] = ["", ""];
  const taken = importer({ characters: true, models, imported: () => ([pasted, fileNames] = ["", ""]) });

  /** @param {File[]} files */
  function takeFiles(files) {
    fileNames = files.map((file) => file.name).join(", ");
    taken.take(files);
  }

  /** @param {string} typed */
  function takeText(typed) {
    [pasted, fileNames] = [typed, ""];
    taken.take(typed.trim() ? [new Blob([typed])] : []);
  }

  /** @param {DragEvent} event */
  const ondrop = (event) => {
    event.preventDefault();
    if (event.dataTransfer?.files.length) takeFiles([...event.dataTransfer.files]);
  };
  const picker = fileButton(say("import.pick"), takeFiles, { multiple: true });
  const area = { rows: 3, spellcheck: "false", wrap: "off", placeholder: say("import.example") };
  return () =>
    titled(
      say("import.title"),
      h("div", { class: "pn-drop", ondragover: prevent, ondrop }, picker, footnote(fileNames || say("import.formats"))),
      labelled(say("import.paste"), textBox(pasted, takeText, area)),
      taken,
    );
}

/** @param {Asks["export"]["params"]["format"]} format */
const save = (format, options = {}) => download("export", { format, ...options }).catch(complain);

function recapSection() {
  let [secrets, whole] = [false, false];
  return () =>
    titled(
      say("recap.title"),
      chipGroup(
        say("recap.audience"),
        chip(say("recap.public"), !secrets, () => (secrets = false)),
        chip([icon("secret"), say("recap.secret")], secrets, () => (secrets = true)),
      ),
      footnote(say(secrets ? "recap.secret-hint" : "recap.public-hint")),
      tick(say("recap.whole"), whole, (checked) => (whole = checked)),
      looseRow(
        button("copy", say("recap.copy"), () => copyRecap(secrets, whole)),
        button("print", say("recap.print"), () =>
          showPage("export", { format: "html", secrets, whole }).catch(complain),
        ),
        button("download", say("recap.download"), () => save("markdown", { secrets, whole })),
      ),
    );
}

/** @type {(id: string, format: Asks["export"]["params"]["format"]) => Kit.Child} */
function file(id, format) {
  const words = [h("b", {}, say(`export.${id}`)), icon("download"), footnote(say(`export.${id}-hint`))];
  return h(
    "li",
    {},
    pressable({ class: "pn-result" }, () => save(format), words),
  );
}

/** @type {Kit.Panel} */
export function panel({ topic }) {
  const files = h("ul", { class: "pn-list" }, file("party", "csv"), file("campaign", "json"), file("pack", "pack"));
  const [coming, going] = [importSection(topic === "models"), [recapSection(), titled(say("export.title"), files)]];
  return h("div", { class: "pn pn-sections" }, topic === "recap" ? [going, coming] : [coming, going]);
}
