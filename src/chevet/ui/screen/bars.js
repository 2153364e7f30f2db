// Around the party: the clock and its skips, the turn order, and the toolbar.
import { icon } from "../icons.js";
import { h, page } from "../lib.js";
import { once } from "../taps.js";
import { button, redraw } from "./dom.js";
import { openPanel } from "./drawer.js";
import { lastRound } from "./forms-brigandyne.js";
import { game } from "./game.js";
import { formButton, openActions, openForm, openMainMenu } from "./menus.js";
import { act, cardOf, homeAddress, knows, say, store } from "./store.js";

const LONGEST_ORDER = 9;
const clock = h("p", { class: "clock", role: "timer" });
const [pace, history] = [
  h("div", { class: "pace", role: "group", "aria-label": say("time") }),
  h("div", { class: "history" }),
];
export const topBar = h(
  "header",
  { class: "top" },
  h("a", { class: "btn quiet brand", href: homeAddress(), "aria-label": say("home"), title: say("home") }, icon("candle")),
  h("div", { class: "where" }, h("h1", {}, page.campaign), clock),
  pace,
  history,
);
export const toolbar = h(
  "div",
  { class: "toolbar", role: "group", "aria-label": say("actions") },
  ["damage", "heal", "apply", ...game.toolbar, "travel", "set"].map((id) => formButton(id, {}, { kind: "quiet" })),
  button("more", say("more"), () => openActions(), { kind: "quiet" }),
);
export const situation = h("div", { class: "situation" });

const doing = (symbol, label, command, props = {}) =>
  button(
    symbol,
    label,
    once(() => act(command)),
    { "data-key": label, ...props },
  );

function skips() {
  return [
    ["1h", "8h", "1day"].map((id) =>
      doing(null, `+${say(`span.${id}`)}`, { verb: "advance", duration: say(`span.${id}`) }),
    ),
    doing("skip", say("until"), { verb: "advance", until: true }, { title: say("until.hint") }),
    button("hourglass", say("other-span"), () => openForm("advance"), { "data-key": "advance" }),
    formButton("combat", {}, { "data-key": "combat" }),
  ];
}

function turns() {
  return [
    doing("next", say("next"), { verb: "next" }, { kind: "primary next", "aria-keyshortcuts": "N" }),
    button("rows", say("order"), () => openForm("combat", { title: say("order") }), { "data-key": "order" }),
    doing("check", say("end-combat"), { verb: "combat", action: "end" }),
  ];
}

function turnOrder({ order, turn, round }) {
  const place = (name) => {
    const isOut = cardOf(name)?.dead || cardOf(name)?.down;
    return h(
      "li",
      { "aria-current": name === turn ? "step" : null },
      name === turn && icon("next"),
      isOut ? h("s", {}, name) : name,
    );
  };
  const standing = order.filter((name) => name === turn || !cardOf(name)?.dead);
  // A crowd is shown from whoever is acting, as far as one line goes.
  const first = standing.length > LONGEST_ORDER ? standing.indexOf(turn) : 0;
  const shown = [...standing.slice(first), ...standing.slice(0, first)].slice(0, LONGEST_ORDER);
  const rest = standing.length > shown.length && h("li", {}, `+${standing.length - shown.length}`);
  return h(
    "div",
    { class: "turns", role: "group", "aria-label": say("order") },
    h("h2", {}, say("round", { round })),
    h("ol", {}, shown.map(place), rest),
  );
}

const notice = (symbol, words, ...buttons) => h("div", { class: "notice" }, icon(symbol), h("p", {}, words), buttons);

function drawSituation() {
  const { board, remainder } = store.screen;
  const round = knows("drink") && !board.combat && lastRound();
  const fallen = board.cards.map((card) => [card.down, card.dead]);
  const drink = round && store.options.choices.drink.find(({ id }) => id === round.drink).label;
  redraw(situation, [board.combat, fallen, remainder, board.queue, round], () => [
    board.combat && turnOrder(board.combat),
    remainder &&
      !board.combat &&
      notice(
        "alert",
        say("stopped", { remainder }),
        doing("next", say("resume"), { verb: "resume" }, { kind: "primary" }),
      ),
    board.queue.length > 0 &&
      notice(
        "dice",
        say("queued", { dice: board.queue.slice(0, 20).join(", ") + (board.queue.length > 20 ? "…" : "") }),
        doing(null, say("queued.clear"), { verb: "dice", clear: true }),
      ),
    round &&
      notice(
        "mug",
        say(round.meal ? "round.with-meal" : "round.last", { drink, who: round.who.join(", ") }),
        doing(null, say("round.again"), round, { kind: "primary" }),
      ),
  ]);
}

export function drawBars() {
  const { board, undo, redo } = store.screen;
  clock.textContent = board.clock;
  redraw(pace, Boolean(board.combat), board.combat ? turns : skips);
  const step = (verb, line) =>
    doing(verb, say(verb), { verb }, { kind: `quiet ${verb}`, disabled: !line, title: `${say(verb)} ${line}`.trim() });
  redraw(history, [undo, redo], () => [
    step("undo", undo),
    step("redo", redo),
    button("book", say("panel.rules"), () => openPanel("rules"), { kind: "quiet", "data-key": "rules" }),
    button("menu", say("menu"), openMainMenu, { kind: "quiet", "data-key": "menu" }),
  ]);
  drawSituation();
}
