// @ts-check
// The journeys under way, each as one thing, and the stocks with the days that they will last.
import { h } from "../../kit/draw.js";
import { button, iconButton, meter } from "../../kit/widgets.js";
import { once } from "../../taps.js";
import { openForm } from "../kit/form.js";
import { commandButton } from "../pieces.js";
import { act, say, store } from "../store.js";

const LOW_DAYS = 2;

/** @param {View.JourneyRow} journey */
function journeyRow({ number, label, text, status, progress: { done, distance, day, days, seconds_left } }) {
  const share = distance ? done / distance : day / (days ?? 1);
  const onward = { verb: "advance", duration: `${seconds_left}s` };
  const abandon = once(() => act({ verb: "cancel", number }));
  return h(
    "li",
    { key: number, class: "journey" },
    h("div", {}, h("p", {}, h("b", {}, label), ` — ${text} · ${status}`), meter(Math.min(1, share))),
    seconds_left !== null && commandButton("skip", say("underway.onward"), onward),
    iconButton("close", say("underway.abandon", { label }), abandon),
  );
}

/** @param {View.StockRow} stock @param {boolean} isNamed */
function stockButton({ team, label, need, days, text }, isNamed) {
  const tone = days === 0 ? "bad" : days !== null && days <= LOW_DAYS ? "warn" : "";
  const [words, props] = [[isNamed && `${label} · `, text], { key: `${team} ${need}`, kind: `quiet ${tone}` }];
  return button(need === "water" ? "drop" : "bread", words, () => openForm("stock", { team }), props);
}

export function underway() {
  const { journeys = [], stocks = [] } = store.screen.board.plans ?? {};
  const areSeveral = stocks.some(({ team }) => team !== stocks[0].team);
  const buttons = stocks.map((stock) => stockButton(stock, areSeveral));
  return h(
    "section",
    { class: "underway", "aria-label": say("underway"), hidden: !journeys.length && !stocks.length },
    journeys.length > 0 && h("ul", {}, journeys.map(journeyRow)),
    stocks.length > 0 && h("div", { class: "stocks" }, buttons),
  );
}
