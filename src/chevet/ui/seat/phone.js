// A player's own page: his die and choices first, then his character, the others and the story.
import { icon } from "../icons.js";
import { h, page, t, toast } from "../lib.js";
import { settings } from "../settings.js";
import { once } from "../taps.js";
import { send } from "../transport.js";
import { figures, fill, follow, meter, pv, section, story, tags, turnText } from "./parts.js";

// A choice, its cost, its test and what came of it.
const OUTCOME_LINES = 4;

const clock = h("p", { class: "muted" });
const turn = h("p", { class: "turn" });
const asking = h("div", { class: "asking" });
const offers = h("div", { class: "stack offers" });
const sheet = h("div", { class: "stack" });
const rest = h("div", { class: "stack rest" });
const spoken = h("p", { class: "sr-only", "aria-live": "polite" });

let shown;
let busy = false;

async function play(command) {
  if (busy) return false;
  busy = true;
  try {
    const done = await send(command, { tag: shown.tag });
    if (done.story.length) toast(done.story.slice(0, OUTCOME_LINES).map((line) => line.replace(/^.*? — /, "")).join(" "));
    return true;
  } catch (refused) {
    toast(refused.message, "error");
    return false;
  } finally {
    busy = false;
  }
}

function questionForm(question) {
  const die = h("input", { inputmode: "numeric", enterkeyhint: "send", autocomplete: "off", placeholder: `${question.low}–${question.high}` });
  const error = h("p", { class: "error", role: "alert" });
  const onsubmit = async (event) => {
    event.preventDefault();
    const typed = die.value.trim();
    // Percentile dice show 100 as 00.
    const value = typed === "00" ? 100 : Number(typed);
    const possible = /^\d+$/.test(typed) && value >= question.low && value <= question.high;
    error.textContent = possible ? "" : t("web.seat.out-of-range", question);
    if (possible && (await play({ verb: "answer", value }))) die.value = "";
  };
  return h(
    "form",
    { class: "card stack question", onsubmit },
    h("h2", {}, icon("dice"), t("web.seat.roll", question)),
    h("p", {}, question.text, question.need && h("strong", {}, t("web.seat.need", question))),
    h("div", { class: "answer" }, h("label", { class: "field" }, h("span", {}, t("web.seat.die")), die), h("button", { class: "btn primary" }, t("web.seat.send"))),
    error,
    h("button", { type: "button", class: "btn", onclick: once(() => play({ verb: "answer", value: "roll" })) }, t("web.seat.roll-for-me")),
  );
}

const button = (kind, label, action) => h("button", { type: "button", class: `btn ${kind}`, onclick: once(action) }, label);

function showOffers() {
  // What an affliction offers can cost a limb, and a player has no undo.
  const choose = (offer) => (offer.command.verb === "action" ? confirmOffer(offer) : play(offer.command));
  fill(offers, ownIn(shown)?.offers.map((offer) => button("primary", offer.label, () => choose(offer))));
}

function confirmOffer(offer) {
  const back = button("", t("web.cancel"), showOffers);
  const go = button("danger", t("web.seat.confirm"), () => play(offer.command).then(showOffers));
  fill(offers, h("div", { class: "card stack", role: "alertdialog", "aria-label": offer.label }, h("h3", {}, offer.label), h("p", {}, t("web.seat.no-undo")), h("div", { class: "answer" }, back, go)));
  back.focus();
}

const pairs = (rows) => h("ul", { class: "pairs" }, rows.map(([left, right]) => h("li", {}, h("span", {}, left), h("span", { class: "muted" }, right))));
const part = (title, items, content) => items.length > 0 && h("div", { class: "part" }, title && h("h2", {}, title), content);

function ownCard(card) {
  const gauge = ({ label, value, maximum }) => h("div", {}, h("dt", {}, label), h("dd", {}, h("strong", {}, value), maximum !== null && ` / ${maximum}`));
  return h(
    "div",
    { class: "card stack own" },
    pv(card),
    meter(card),
    card.gauges.length > 0 && h("dl", { class: "gauges" }, card.gauges.map(gauge)),
    tags(card),
    part(t("web.seat.symptoms"), card.symptoms, card.symptoms.map((text) => h("p", { class: "symptom" }, text))),
    part(t("web.seat.modifiers"), card.modifiers, pairs(card.modifiers.map(({ text, source }) => [text, source]))),
    part("", card.notes, card.notes.map((text) => h("p", { class: "muted" }, text))),
  );
}

const ownIn = (view) => view?.board.cards.find((card) => card.name === view.who && !card.npc);
const differ = (one, other) => JSON.stringify(one) !== JSON.stringify(other);

function draw(view) {
  const [{ board }, before, own] = [view, shown, ownIn(view)];
  shown = view;
  clock.textContent = board.clock;
  fill(turn, turnText(view));
  turn.classList.toggle("mine", Boolean(own?.his_turn));
  // What can be typed in or focused is redrawn only when it changes.
  // Nothing moves while a question waits, so a new tag is a new question, even if it reads the same.
  if (view.tag !== before?.tag) ask(board.question);
  if (differ(own?.offers, ownIn(before)?.offers)) showOffers();
  offers.hidden = Boolean(board.question) || !own?.offers.length;
  fill(sheet, own ? ownCard(own) : h("p", { class: "card muted" }, t("web.seat.gone")));
  const others = board.cards.filter((card) => card !== own);
  fill(
    rest,
    board.coming.length > 0 && section(t("web.seat.coming"), h("div", { class: "card" }, pairs(board.coming.map(({ text, when }) => [text, when])))),
    figures(t("web.seat.others"), others.filter((card) => !card.npc), "party"),
    figures(t("web.seat.npcs"), others.filter((card) => card.npc), "npcs"),
    section(t("web.seat.story"), story(view.story)),
  );
  if (before && board.question) spoken.textContent = t("web.seat.roll", board.question);
  else if (before && differ(view.story[0], before.story[0])) spoken.textContent = view.story[0]?.text ?? "";
}

function ask(question) {
  fill(asking, question && questionForm(question));
  if (!question) return;
  scrollTo(0, 0);
  asking.querySelector("input").focus({ preventScroll: true });
}

follow(h("main", { class: "phone stack" }, h("header", { class: "line" }, h("h1", {}, page.who), clock), turn, asking, offers, sheet, rest, settings(), spoken), draw);
