// @ts-check
// The shared screen: what every player may know, large enough to read from across the room.
import { h, t } from "../lib.js";
import { settings } from "../settings.js";
import { figures, fill, sit, story, turnText } from "./parts.js";

const campaign = h("p", { class: "muted" });
const clock = h("h1", {});
const turn = h("p", { class: "turn" });
const table = h("div", { class: "stack table" });
const tale = h("div", { class: "tale" });

/** @param {View.SeatView} view */
function draw(view) {
  const { board } = view;
  const order = board.combat?.order ?? [];
  /** @param {View.Card} card */
  const rank = (card) => (order.includes(card.name) ? order.indexOf(card.name) : order.length);
  const cards = [...board.cards].sort((one, other) => rank(one) - rank(other));
  campaign.textContent = view.campaign;
  clock.textContent = board.clock;
  fill(turn, turnText(view));
  fill(table, figures(t("web.seat.party"), cards), !cards.length && h("p", { class: "muted" }, t("web.seat.nobody")));
  fill(tale, story(view.story));
  fit();
}

// Nobody scrolls a TV: a crowd is drawn smaller, until it fits.
function fit() {
  for (let scale = 100; scale >= 55; scale -= 5) {
    table.style.fontSize = `${scale}%`;
    if (table.scrollHeight <= table.clientHeight) return;
  }
}

addEventListener("resize", fit);
document.documentElement.classList.add("large");
sit(h("main", { class: "tv" }, h("header", {}, h("div", {}, campaign, clock), turn), table, tale, settings()), draw);
