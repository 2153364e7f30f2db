// The shared screen: what every player may know, large enough to read from across the room.
import { h, page, t } from "../lib.js";
import { settings } from "../settings.js";
import { figures, fill, follow, section, story, turnText } from "./parts.js";

const clock = h("h1", {});
const turn = h("p", { class: "turn" });
const table = h("div", { class: "stack table" });
const tale = h("div", { class: "tale" });

function draw(view) {
  const { board } = view;
  const order = board.combat?.order ?? [];
  const rank = (card) => (order.includes(card.name) ? order.indexOf(card.name) : order.length);
  const cards = [...board.cards].sort((one, other) => rank(one) - rank(other));
  clock.textContent = board.clock;
  fill(turn, turnText(view));
  fill(
    table,
    figures(t("web.seat.party"), cards.filter((card) => !card.npc), "party"),
    figures(t("web.seat.npcs"), cards.filter((card) => card.npc), "npcs"),
    !cards.length && h("p", { class: "muted" }, t("web.seat.nobody")),
  );
  fill(tale, section(t("web.seat.story"), story(view.story)));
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
const header = h("header", {}, h("div", {}, h("p", { class: "muted" }, page.campaign), clock), turn);
follow(h("main", { class: "tv" }, header, table, tale, settings()), draw);
