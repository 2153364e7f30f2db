// @ts-check
// The shared screen: what every player may know, large enough to read from across the room.
import { h } from "../kit/draw.js";
import { muted } from "../kit/widgets.js";
import { t } from "../lib.js";
import { settings } from "../settings.js";
import { company, sit, story, turnText } from "./parts.js";

/** @param {View.SeatView} view */
function content(view) {
  const { board } = view;
  const order = board.combat?.order ?? [];
  /** @param {View.Card} card */
  const rank = (card) => (order.includes(card.name) ? order.indexOf(card.name) : order.length);
  const cards = [...board.cards].sort((one, other) => rank(one) - rank(other));
  return [
    h(
      "header",
      {},
      h("div", {}, muted(view.campaign), h("h1", {}, board.clock)),
      h("p", { class: "turn" }, turnText(view)),
    ),
    h(
      "div",
      { class: "stack table" },
      company(t("web.seat.party"), cards),
      !cards.length && muted(t("web.seat.nobody")),
    ),
    h("div", { class: "tale" }, story(view.story)),
    settings(),
  ];
}

// Nobody scrolls a TV: a crowd is drawn smaller, until it fits.
function fit() {
  const table = /** @type {HTMLElement | null} */ (document.querySelector(".table"));
  for (let scale = 100; table && scale >= 55; scale -= 5) {
    table.style.fontSize = `${scale}%`;
    if (table.scrollHeight <= table.clientHeight) return;
  }
}

addEventListener("resize", fit);
document.documentElement.classList.add("large");
sit("tv", content, fit);
