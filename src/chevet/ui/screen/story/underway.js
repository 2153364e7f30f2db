// @ts-check
// The journeys under way, each as one thing, and the stocks with the days that they will last.
import { icon } from "../../icons.js";
import { h } from "../../lib.js";
import { once } from "../../taps.js";
import { commandButton, iconButton, redraw } from "../dom.js";
import { openForm } from "../kit/form.js";
import { act, say, store } from "../store.js";

const LOW_DAYS = 2;

export const underwayNode = h("section", { class: "underway", "aria-label": say("underway"), hidden: true });

/** @param {View.JourneyRow} journey */
function journeyRow({ number, label, text, status, progress: { done, distance, day, days, seconds_left } }) {
  const share = distance ? done / distance : day / (days ?? 1);
  const onward = { verb: "advance", duration: `${seconds_left}s` };
  const abandon = once(() => act({ verb: "cancel", number }));
  return h(
    "li",
    { class: "journey" },
    h(
      "div",
      {},
      h("p", {}, h("b", {}, label), ` — ${text} · ${status}`),
      h(
        "div",
        { class: "meter", "aria-hidden": true },
        h("span", { style: { width: `${100 * Math.min(1, share)}%` } }),
      ),
    ),
    seconds_left !== null && commandButton("skip", say("underway.onward"), onward, { "data-key": `onward ${number}` }),
    iconButton("close", say("underway.abandon", { label }), abandon),
  );
}

/** @param {View.StockRow} stock @param {boolean} isNamed */
function stockButton({ team, label, need, days, text }, isNamed) {
  const tone = days === 0 ? "bad" : days !== null && days <= LOW_DAYS ? "warn" : "";
  const props = {
    type: "button",
    class: `btn quiet ${tone}`,
    "data-key": `${team} ${need}`,
    onclick: () => openForm("stock", { team }),
  };
  return h("button", props, icon(need === "water" ? "drop" : "bread"), h("span", {}, isNamed && `${label} · `, text));
}

export function drawUnderway() {
  const { journeys = [], stocks = [] } = store.screen.board.plans ?? {};
  const areSeveral = stocks.some(({ team }) => team !== stocks[0].team);
  underwayNode.hidden = !journeys.length && !stocks.length;
  redraw(underwayNode, [journeys, stocks], () => [
    journeys.length > 0 && h("ul", {}, journeys.map(journeyRow)),
    stocks.length > 0 &&
      h(
        "div",
        { class: "stocks" },
        stocks.map((stock) => stockButton(stock, areSeveral)),
      ),
  ]);
}
