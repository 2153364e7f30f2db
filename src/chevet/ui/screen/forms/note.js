// @ts-check
// A note for the story and for some cards, with those that they already bear.
import { h } from "../../lib.js";
import { iconButton, redraw } from "../dom.js";
import { live } from "../kit/controls.js";
import { derive } from "../kit/derived.js";
import { register } from "../kit/registry.js";
import { act, say, selected } from "../store.js";

/** @type {Kit.Builder} */
function note(form, preset) {
  const derived = derive(form, preset, { erase: null });
  const list = h("ol", { class: "steps" });
  /** @param {{name: string, text: string}} borne */
  const line = ({ name, text }) => {
    const erase = () => act({ verb: form.id, text, about: [name], erase: true });
    return h(
      "li",
      {},
      h("span", {}, h("b", {}, name), ` — ${text}`),
      iconButton("trash", say("note.erase", { text }), erase),
    );
  };
  live(list, () => {
    const borne = preset.isKept
      ? []
      : selected().flatMap(({ name, remarks }) => remarks.map(({ text }) => ({ name, text })));
    redraw(list, borne, () => borne.map(line));
  });
  return { ...derived, focus: derived.controls.text.input, parts: [derived.parts, list] };
}

register({ note });
