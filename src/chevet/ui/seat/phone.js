// @ts-check
// A player's own page: his die and choices first, then his character, the others and the story.
import { h, page, t } from "../lib.js";
import { settings } from "../settings.js";
import { asking, drawMoves, offers } from "./moves.js";
import { figures, fill, meter, pv, remarks, section, sit, story, tags, turnText } from "./parts.js";

const name = h("h1", {}, page.who);
const clock = h("p", { class: "muted" });
const turn = h("p", { class: "turn" });
const sheet = h("div", { class: "stack" });
const rest = h("div", { class: "stack rest" });
const spoken = h("p", { class: "sr-only", "aria-live": "polite" });

/** @param {string[][]} rows */
const pairs = (rows) =>
  h(
    "ul",
    { class: "pairs" },
    rows.map(([left, right]) => h("li", {}, h("span", {}, left), h("span", { class: "muted" }, right))),
  );
/** @type {(title: string, items: unknown[], content: import("../lib.js").Child) => HTMLElement | false} */
const part = (title, items, content) =>
  items.length > 0 && h("div", { class: "part" }, title && h("h2", {}, title), content);
/** @param {View.Figure} figure */
const gauge = ({ label, value, maximum }) =>
  h(
    "div",
    {},
    h("dt", {}, label),
    h("dd", {}, h("strong", {}, String(value).replace("-", "−")), maximum !== null && ` / ${maximum}`),
  );

/** @param {View.Card} card */
function ownCard(card) {
  return h(
    "div",
    { class: "card stack own" },
    pv(card),
    meter(card),
    card.gauges.length > 0 && h("dl", { class: "gauges" }, card.gauges.map(gauge)),
    tags(card),
    remarks(card),
    part(
      t("web.seat.symptoms"),
      card.symptoms,
      card.symptoms.map((text) => h("p", { class: "symptom" }, text)),
    ),
    part(t("web.seat.modifiers"), card.modifiers, pairs(card.modifiers.map(({ text, source }) => [text, source]))),
    part(
      "",
      card.notes,
      card.notes.map((text) => h("p", { class: "muted" }, text)),
    ),
  );
}

/** @type {View.SeatView | undefined} */
let before;

/** @param {View.SeatView} view */
function draw(view) {
  const { board } = view;
  const own = board.cards.find((card) => card.name === view.who);
  name.textContent = view.who || view.campaign;
  clock.textContent = board.clock;
  fill(turn, turnText(view));
  turn.classList.toggle("mine", Boolean(own?.his_turn));
  drawMoves(view, own?.offers ?? []);
  fill(sheet, own ? ownCard(own) : h("p", { class: "card muted" }, t("web.seat.gone")));
  fill(
    rest,
    board.coming.length > 0 &&
      section(
        t("web.seat.coming"),
        h("div", { class: "card" }, pairs(board.coming.map(({ text, when }) => [text, when]))),
      ),
    figures(
      t("web.seat.others"),
      board.cards.filter((card) => card !== own),
    ),
    story(view.story),
  );
  if (before && board.question) spoken.textContent = t("web.seat.roll", { dice: board.question.dice });
  else if (before && view.story[0]?.text !== before.story[0]?.text) spoken.textContent = view.story[0]?.text ?? "";
  before = view;
}

sit(
  h(
    "main",
    { class: "phone stack" },
    h("header", { class: "line" }, name, clock),
    turn,
    asking,
    offers,
    sheet,
    rest,
    settings(),
    spoken,
  ),
  draw,
);
