// @ts-check
// The journeys under way, each as one thing, and the stocks with the days that they will last.
import { h } from "../../kit/draw.js";
import { button, iconButton, meter, quietButton, row } from "../../kit/widgets.js";
import { once } from "../../taps.js";
import { openForm } from "../kit/form.js";
import { choiceButton, commandButton } from "../pieces.js";
import { act, say, store } from "../store.js";

const LOW_DAYS = 2;

/** @param {View.JourneyRow} journey @param {Kit.Child[]} stocks */
function journeyRow({ number, label, text, status, arrival, actions, progress }, stocks) {
  const { who, halted, done, distance, day, days, seconds_left } = progress;
  const onward = { verb: "advance", duration: `${seconds_left}s` };
  const abandon = once(() => act({ verb: "cancel", number }));
  const change = () => openForm("journey", { number, who: [], title: say("journey.change") });
  const leave = () => openForm("halt", { who: [] });
  return h(
    "li",
    { key: number, class: "journey" },
    h(
      "div",
      { class: "how-far" },
      h("p", {}, h("b", {}, label), ` — ${[text, status, arrival].filter(Boolean).join(" · ")}`),
      who.length > 0 && iconButton("edit", say("journey.change"), change),
      iconButton("close", say("underway.abandon", { label }), abandon),
    ),
    meter(Math.min(1, distance ? done / distance : day / (days ?? 1))),
    stocks.length > 0 && h("div", { class: "stocks" }, stocks),
    row(
      seconds_left !== null && commandButton("skip", say("underway.onward"), onward),
      actions.map((action) => choiceButton(action, { kind: action.command.verb === "depart" ? "" : "quiet" })),
      who.length - halted.length > 1 && quietButton(null, say("underway.leave"), leave),
    ),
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
  // A stock is in the row of the first journey that draws on it.
  /** @param {View.JourneyRow} [journey] */
  const buttonsOf = (journey) =>
    stocks
      .filter(({ team }) => journeys.find((one) => one.stocks.includes(team)) === journey)
      .map((stock) => stockButton(stock, areSeveral));
  const [rows, others] = [journeys.map((journey) => journeyRow(journey, buttonsOf(journey))), buttonsOf()];
  return h(
    "section",
    { class: "underway", "aria-label": say("underway"), hidden: !journeys.length && !stocks.length },
    rows.length > 0 && h("ul", {}, rows),
    others.length > 0 && h("div", { class: "stocks" }, others),
  );
}
