// @ts-check
// A note for the story and for some cards, with those that they already bear.
import { h } from "../../kit/draw.js";
import { iconButton } from "../../kit/widgets.js";
import { derive } from "../kit/derived.js";
import { register } from "../kit/registry.js";
import { act, say, selected } from "../store.js";

/** @type {Kit.Builder} */
function note(form, preset) {
  const derived = derive(form, preset, { erase: null });
  /** @param {View.Card} card */
  const borne = ({ name, remarks }) =>
    remarks.map(({ text }) => {
      const erase = () => act({ verb: form.id, text, about: [name], erase: true });
      return h(
        "li",
        {},
        h("span", {}, h("b", {}, name), ` — ${text}`),
        iconButton("trash", say("note.erase", { text }), erase),
      );
    });
  const list = !preset.isKept && h("ol", { class: "steps" }, () => selected().map(borne));
  return { ...derived, focus: derived.controls.text, parts: [derived.parts, list] };
}

register({ note });
