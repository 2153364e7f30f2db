// @ts-check
// A searchable list of conditions, hazards and toxins, each with its danger for the character concerned.
import { icon } from "../../icons.js";
import { h, page, percent } from "../../lib.js";
import { call } from "../../transport.js";
import { button, effectIcon, fold } from "../dom.js";
import { say, selected, store } from "../store.js";
import { changed, live, markMissing } from "./controls.js";

// Of several, the one with the fewest PV.
function frailest() {
  const able = selected().filter((card) => !card.dead && !card.down);
  return able.sort((one, other) => (one.pv ?? 0) - (other.pv ?? 0))[0]?.name;
}

/** @param {View.DangerTo} danger */
function dangerBadge({ down, exact, within }) {
  const level = down >= 0.25 ? "bad" : down >= 0.01 ? "warn" : "muted";
  const figure = `${exact ? "" : "≈ "}${percent(down)}`;
  return h("span", { class: level, title: say("danger.within", { within }) }, level === "bad" && icon("skull"), figure);
}

/** @typedef {View.Option & {badge: HTMLElement, node: HTMLElement, weighedFor?: string}} Entry */

/**
 * @param {string} label
 * @param {string[]} kinds
 * @param {{initial?: string, required?: boolean, danger?: boolean}} how
 */
export function picker(label, kinds, { initial, required = true, danger = false } = {}) {
  const entries = kinds
    .flatMap((kind) =>
      store.options.effects
        .filter((effect) => effect.kind === kind)
        .sort((one, other) => one.label.localeCompare(other.label, page.language)),
    )
    .map((effect) => {
      const badge = h("small", { class: "danger" });
      const props = { type: "button", class: `option ${effect.kind}`, onclick: () => pick(entry) };
      const node = h("button", props, effectIcon(effect), h("span", {}, effect.label), badge);
      /** @type {Entry} */
      const entry = { ...effect, badge, node };
      return entry;
    });
  let picked = entries.find((entry) => entry.id === initial);
  const props = { type: "search", autocomplete: "off", placeholder: say("search"), oninput: show, onkeydown };
  const search = h("input", props);
  const [list, chosen] = [h("div", { class: "options" }), h("div", { class: "chosen" })];
  const legend = h("small", { class: "muted" });
  const field = h("label", { class: "field" }, h("span", {}, label), search);
  const finder = h("div", { class: "field" }, field, legend, list);
  const node = live(h("div", { class: "field picker" }, finder, chosen), weigh);

  function matching() {
    const words = fold(search.value).split(" ");
    return entries.filter((entry) => words.every((word) => fold(`${entry.label} ${entry.id}`).includes(word)));
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (event.key !== "Enter") return;
    event.preventDefault();
    if (search.value.trim() && matching().length) pick(matching()[0]);
  }

  /** @param {Entry | undefined} entry */
  function pick(entry) {
    picked = entry === picked ? undefined : entry;
    show();
    changed(node);
    const submit = node.closest("form")?.querySelector("footer button");
    /** @type {HTMLElement} */ (picked ? submit : search).focus({ preventScroll: true });
  }

  function show() {
    finder.hidden = Boolean(picked);
    markMissing(node, required && !picked && label);
    for (const entry of entries) entry.node.ariaPressed = String(entry === picked);
    const found = matching();
    const sections = kinds.flatMap((kind) => {
      const some = found.filter((entry) => entry.kind === kind).map((entry) => entry.node);
      return some.length && kinds.length > 1 ? [h("h3", {}, say(`kinds.${kind}`)), ...some] : some;
    });
    list.replaceChildren(...(found.length ? sections : [h("p", { class: "muted" }, say("no-match"))]));
    const change = button(null, say("change"), () => pick(picked), { kind: "quiet" });
    chosen.replaceChildren(...(picked ? [picked.node, change] : []));
  }

  // One at a time, those in view first, so that the table's own requests never wait behind a crowd.
  let weighing = false;
  async function weigh() {
    if (!danger || weighing) return;
    weighing = true;
    while (node.isConnected && !node.closest("[hidden]")) {
      const who = frailest();
      legend.textContent = who ? say("danger.legend", { who }) : "";
      for (const other of entries) if (other.weighedFor !== who) other.badge.replaceChildren();
      const entry = (picked ? [picked] : matching()).find((one) => one.kind !== "condition" && one.weighedFor !== who);
      if (!who || !entry) break;
      const figures = await call("danger", { who, peril: entry.id }).catch(() => null);
      entry.weighedFor = who;
      entry.badge.replaceChildren(figures ? dangerBadge(figures) : "");
    }
    weighing = false;
  }

  show();
  return {
    node,
    input: search,
    get value() {
      return picked?.id;
    },
    get traits() {
      return [picked?.id, picked?.kind];
    },
  };
}
