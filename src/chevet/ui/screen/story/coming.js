// @ts-check
// What is coming, soonest first.
import { h } from "../../kit/draw.js";
import { iconButton, muted, quietButton } from "../../kit/widgets.js";
import { groupBy } from "../../lib.js";
import { formButton } from "../kit/form.js";
import { inWords, secretMark } from "../pieces.js";
import { act, say, store } from "../store.js";

const FIRST_SHOWN = 4;
const MOST_NAMED = 4;

let isWhole = false;

/** @typedef {View.Coming & {names: string[]}} Item */

/** What comes to several at once is one item. */
function items() {
  const alike = groupBy(store.screen.board.coming, ({ when, text, secret, number }) =>
    [when, text, secret, number].join(),
  );
  return [...alike.values()].map((some) => ({ ...some[0], names: [...new Set(some.flatMap(({ who }) => who || []))] }));
}

/** @param {Item} item */
export function comingLine({ when, names, text, line, secret, number, kind }) {
  // Its cross would give up the whole journey, which has a row of its own.
  const canCancel = number > 0 && kind !== "journey";
  const others = names.length - MOST_NAMED + 1;
  const who = others > 1 ? say("and-others", { names: names.slice(0, -others).join(", "), others }) : names.join(", ");
  return h(
    "li",
    { key: number || null },
    h("span", { class: "when" }, when),
    h("span", {}, who && [h("b", {}, who), " — "], inWords({ text, line }), " ", secret && !number && secretMark()),
    canCancel && iconButton("close", say("agenda.cancel", { text }), () => act({ verb: "cancel", number })),
  );
}

export function coming() {
  const all = items();
  const shown = isWhole ? all : all.slice(0, FIRST_SHOWN);
  const more = isWhole ? say("coming.less") : say("coming.all", { count: all.length });
  const flip = () => (isWhole = !isWhole);
  return h(
    "section",
    { class: "coming", "aria-label": say("coming") },
    h(
      "header",
      { class: "side-head" },
      h("h2", {}, say("coming")),
      all.length > FIRST_SHOWN &&
        quietButton(isWhole ? "up" : "down", more, flip, { key: "all", "aria-expanded": isWhole }),
      formButton("remind", {}, { kind: "quiet" }),
    ),
    all.length ? h("ol", {}, shown.map(comingLine)) : muted(say("coming.none")),
  );
}
