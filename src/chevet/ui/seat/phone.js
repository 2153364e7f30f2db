// @ts-check
// A player's own page: his die and choices first, then his character, the others and the story.
import { h } from "../kit/draw.js";
import { healthMeter, muted, section } from "../kit/widgets.js";
import { minus, t } from "../lib.js";
import { settings } from "../settings.js";
import { moves } from "./moves.js";
import { company, pv, remarks, sit, story, tags, turnText } from "./parts.js";

/** @param {string[][]} rows */
const pairs = (rows) =>
  h(
    "ul",
    { class: "pairs" },
    rows.map(([left, right]) => h("li", {}, h("span", {}, left), h("span", { class: "muted" }, right))),
  );
/** @type {(title: string, items: unknown[], content: Kit.Child) => Kit.Child} */
const part = (title, items, content) =>
  items.length > 0 && h("div", { class: "part" }, title && h("h2", {}, title), content);
/** @param {View.Figure} figure */
const gauge = ({ label, value, maximum }) =>
  h("div", {}, h("dt", {}, label), h("dd", {}, h("strong", {}, minus(value)), maximum !== null && ` / ${maximum}`));

/** @param {View.Card} card */
function ownCard(card) {
  const unshown = card.fields.filter(({ name }) => !card.gauges.some(({ id }) => id === name));
  const numbers = unshown.flatMap(({ name, value, maximum }) =>
    typeof value === "number" ? { id: name, label: name, value, maximum } : [],
  );
  const [figures, texts] = [
    [...card.gauges, ...numbers],
    unshown.filter(({ value }) => value && typeof value === "string"),
  ];
  return h(
    "div",
    { class: "card stack own" },
    pv(card),
    healthMeter(card),
    figures.length > 0 && h("dl", { class: "gauges" }, figures.map(gauge)),
    texts.length > 0 && pairs(texts.map(({ name, value }) => [name, String(value)])),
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
      card.notes.map((text) => muted(text)),
    ),
  );
}

/** @type {View.SeatView | undefined} */
let before;
let spoken = "";

/** @param {View.SeatView} view */
function announce(view) {
  if (before && view.board.question) spoken = t("web.seat.roll", { dice: view.board.question.dice });
  else if (before && view.story[0]?.text !== before.story[0]?.text) spoken = view.story[0]?.text ?? "";
  before = view;
  return h("p", { class: "sr-only", "aria-live": "polite" }, spoken);
}

sit("phone stack", (view) => {
  const { cards, clock, coming } = view.board;
  const own = cards.find((card) => card.name === view.who);
  const others = cards.filter((card) => card !== own);
  const ahead = h("div", { class: "card" }, pairs(coming.map(({ text, when }) => [text, when])));
  return [
    h("header", { class: "line" }, h("h1", {}, view.who || view.campaign), muted(clock)),
    h("p", { class: own?.his_turn ? "turn mine" : "turn" }, turnText(view)),
    moves(view, own?.offers ?? []),
    own ? ownCard(own) : h("p", { class: "card muted" }, t("web.seat.gone")),
    h(
      "div",
      { class: "stack rest" },
      coming.length > 0 && section(t("web.seat.coming"), ahead),
      company(t("web.seat.others"), others),
      story(view.story),
    ),
    settings(),
    announce(view),
  ];
});
