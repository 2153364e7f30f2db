// @ts-check
// Above the party: the clock and its skips, the history, and the toolbar.
import { icon } from "../../icons.js";
import { h, page } from "../../lib.js";
import { addressOf } from "../../transport.js";
import { button, commandButton, redraw } from "../dom.js";
import { openPanel } from "../drawer.js";
import { formButton, openForm } from "../kit/form.js";
import { openActions, openMainMenu, travelEntry } from "../menus.js";
import { formOf, knows, say, store } from "../store.js";

const clock = h("p", { class: "clock", role: "timer" });
const pace = h("div", { class: "pace", role: "group", "aria-label": say("time") });
const history = h("div", { class: "history" });
const home = { class: "btn quiet brand", href: addressOf(), "aria-label": say("home"), title: say("home") };
export const topBar = h(
  "header",
  { class: "top" },
  h("a", home, icon("candle")),
  h("div", { class: "where" }, h("h1", {}, page.campaign), clock),
  pace,
  history,
);
export const toolbar = h("div", { class: "toolbar", role: "group", "aria-label": say("actions") });

function skips() {
  const spans = ["1h", "8h", "1day"].map((id) => say(`span.${id}`));
  return [
    spans.map((duration) => commandButton(null, `+${duration}`, { verb: "advance", duration })),
    commandButton(null, say("until-morning"), { verb: "advance", duration: say("hour.dawn") }),
    commandButton("skip", say("until"), { verb: "advance", until: true }, { title: say("until.hint") }),
    button("hourglass", say("other-span"), () => openForm("advance"), { "data-key": "advance" }),
    formButton("combat"),
  ];
}

/** @param {View.Fight} fight */
function turns({ round }) {
  const whole = { title: say("next-round.hint"), "data-key": "next-round" };
  return [
    commandButton("next", say("next"), { verb: "next" }, { kind: "primary next", "aria-keyshortcuts": "N" }),
    commandButton("skip", say("next-round", { round: round + 1 }), { verb: "next", round: true }, whole),
    button("rows", say("order"), () => openForm("combat", { title: say("order") }), { "data-key": "order" }),
    commandButton("check", say("end-combat"), { verb: "combat", action: "end" }),
  ];
}

function tools() {
  const ids = ["damage", "heal", "apply", "effect", ...store.options.toolbar, ...travelEntry(), "set", "play"];
  return [
    [...new Set(ids)].filter((id) => knows(id) && !formOf(id).under).map((id) => formButton(id, {}, { kind: "quiet" })),
    button("more", say("more"), () => openActions(), { kind: "quiet" }),
  ];
}

/** @param {"undo" | "redo"} verb @param {string} line */
const step = (verb, line) =>
  commandButton(verb, say(verb), { verb }, { kind: "quiet", disabled: !line, title: `${say(verb)} ${line}`.trim() });

export function drawTop() {
  const { board, undo, redo } = store.screen;
  clock.textContent = board.clock;
  redraw(pace, board.combat?.round ?? false, () => (board.combat ? turns(board.combat) : skips()));
  redraw(toolbar, store.options.toolbar, tools);
  redraw(history, [undo, redo], () => [
    step("undo", undo),
    step("redo", redo),
    button("book", say("panel.rules"), () => openPanel("rules"), { kind: "quiet", "data-key": "rules" }),
    button("menu", say("menu"), openMainMenu, { kind: "quiet", "data-key": "menu" }),
  ]);
}
