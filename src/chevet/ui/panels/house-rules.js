// @ts-check
// The campaign's house rules: each in plain words, changed with one tap.
import { h } from "../kit/draw.js";
import { badge, chip, errorLine, looseRow, muted } from "../kit/widgets.js";
import { capital } from "../lib.js";
import { store } from "../screen/store.js";
import { call, send } from "../transport.js";
import { panelOf, say } from "./pieces.js";

/** @type {Kit.Panel} */
export async function panel({ topic }) {
  const rules = await call("house-rules");
  let failure = { id: "", message: "" };

  /** @type {(id: string, value: string) => Promise<void>} */
  async function set(id, value) {
    if (store.screen.rules[id] === value) return;
    failure = { id, message: "" };
    await send({ verb: "rule", values: { [id]: value } }).catch(({ message }) => (failure = { id, message }));
  }

  /** @param {View.HouseRuleSetting} rule */
  function card({ id, title, about, values, default: usual }) {
    const chosen = store.screen.rules[id];
    const onshow = id === topic ? (/** @type {HTMLElement} */ node) => node.focus() : null;
    const chips = values.map(([value, label]) =>
      chip(capital(label), value === chosen, () => set(id, value), value === chosen ? { onshow } : {}),
    );
    const departure = [badge("", say("house.changed")), say("house.default", { value: new Map(values).get(usual) })];
    return h(
      "div",
      { class: "card stack pn-tight", role: "group", "aria-label": title },
      h("h3", {}, title),
      muted(about),
      looseRow(chips),
      chosen !== usual && h("small", { class: "row muted" }, departure),
      errorLine(failure.id === id && failure.message),
    );
  }

  return panelOf(muted(say("house.intro")), () => rules.map(card));
}
