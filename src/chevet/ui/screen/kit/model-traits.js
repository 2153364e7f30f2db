// @ts-check
// The effects and notes with which a model's copies begin. New ones are kept along with the model.
import { h } from "../../kit/draw.js";
import { complain, group, iconButton, quietButton, row } from "../../kit/widgets.js";
import { act, formOf, say } from "../store.js";
import { build } from "./derived.js";

/** @param {() => View.ModelRow | undefined} edited */
export function modelTraits(edited) {
  /** @type {Kit.Built[]} */
  const added = [];
  /** @param {string} id */
  async function add(id) {
    const built = await Promise.resolve(build(formOf(id), { isKept: true, isForModel: true })).catch(complain);
    if (built) added.push(built);
  }
  /** @param {View.Step} step */
  function kept({ text, command }) {
    const who = [edited()?.name];
    const drop =
      command.verb === "note"
        ? { verb: "note", text: command.text, about: who, erase: true }
        : { verb: "remove", who, id: command.name };
    return h(
      "li",
      {},
      h(
        "span",
        {},
        command.verb === "note" ? say("labelled", { label: formOf("note").title, value: command.text }) : text,
      ),
      iconButton("close", say("model.trait.drop", { text }), () => act(drop)),
    );
  }
  /** @param {Kit.Built} built @param {number} index */
  const draft = (built, index) =>
    h(
      "div",
      { key: built, class: "stack inset" },
      built.parts,
      row(quietButton("close", say("model.trait.cancel"), () => added.splice(index, 1))),
    );
  const adders = ["effect", "note"].map((id) => quietButton("plus", formOf(id).title, () => add(id)));
  return {
    view: () =>
      group(
        say("model.traits"),
        h("ol", { class: "steps" }, edited()?.traits.map(kept)),
        added.map(draft),
        row(adders),
      ),
    /** @param {string} name */
    commands: (name) => added.map((built) => built.command([name])),
  };
}
