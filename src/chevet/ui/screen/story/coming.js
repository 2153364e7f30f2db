// @ts-check
// What is coming, soonest first.
import { h } from "../../lib.js";
import { button, iconButton, redraw, secretMark } from "../dom.js";
import { formButton } from "../kit/form.js";
import { act, say, store } from "../store.js";

const FIRST_SHOWN = 4;
const MOST_NAMED = 4;

export const comingNode = h("section", { class: "coming", "aria-label": say("coming") });
let isWhole = false;

/** @typedef {View.Coming & {names: string[]}} Item */

/** What comes to several at once is one item. */
function items() {
  /** @type {Map<string, Item>} */
  const found = new Map();
  for (const item of store.screen.board.coming) {
    const key = JSON.stringify([item.when, item.text, item.secret, item.number]);
    const { names } = found.get(key) ?? { names: /** @type {string[]} */ ([]) };
    if (item.who && !names.includes(item.who)) names.push(item.who);
    found.set(key, { ...item, names });
  }
  return [...found.values()];
}

/** @param {Item} item */
export function comingLine({ when, names, text, secret, number }) {
  const others = names.length - MOST_NAMED + 1;
  const who = others > 1 ? say("and-others", { names: names.slice(0, -others).join(", "), others }) : names.join(", ");
  return h(
    "li",
    {},
    h("span", { class: "when" }, when),
    h("span", {}, who && [h("b", {}, who), " — "], `${text} `, secret && !number && secretMark()),
    number > 0 && iconButton("close", say("agenda.cancel", { text }), () => act({ verb: "cancel", number })),
  );
}

function flip() {
  isWhole = !isWhole;
  drawComing();
}

export function drawComing() {
  const all = items();
  const shown = isWhole ? all : all.slice(0, FIRST_SHOWN);
  const more = isWhole ? say("coming.less") : say("coming.all", { count: all.length });
  redraw(comingNode, [shown, more], () => [
    h(
      "header",
      { class: "side-head" },
      h("h2", {}, say("coming")),
      all.length > FIRST_SHOWN &&
        button(isWhole ? "up" : "down", more, flip, { kind: "quiet", "data-key": "all", "aria-expanded": isWhole }),
      formButton("remind", {}, { kind: "quiet" }),
    ),
    all.length ? h("ol", {}, shown.map(comingLine)) : h("p", { class: "muted" }, say("coming.none")),
  ]);
}
