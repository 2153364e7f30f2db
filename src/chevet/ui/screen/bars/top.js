// @ts-check
// Above the party: the clock and its skips, the history, and the toolbar.
import { icon } from "../../icons.js";
import { h } from "../../kit/draw.js";
import { button, quietButton } from "../../kit/widgets.js";
import { page } from "../../lib.js";
import { addressOf } from "../../transport.js";
import { openPanel } from "../drawer.js";
import { formButton, openForm } from "../kit/form.js";
import { openActions, openMainMenu, travelEntry } from "../menus.js";
import { commandButton } from "../pieces.js";
import { formOf, knows, say, store } from "../store.js";

function skips() {
  const spans = ["1h", "8h", "1day"].map((id) => say(`span.${id}`));
  return [
    spans.map((duration) => commandButton(null, `+${duration}`, { verb: "advance", duration })),
    commandButton(null, say("until-morning"), { verb: "advance", duration: say("hour.dawn") }),
    commandButton("skip", say("until"), { verb: "advance", until: true }, { title: say("until.hint") }),
    button("hourglass", say("other-span"), () => openForm("advance")),
    formButton("combat"),
  ];
}

/** @param {View.Fight} fight */
function turns({ round }) {
  const whole = { title: say("next-round.hint"), key: "next-round" };
  return [
    commandButton("next", say("next"), { verb: "next" }, { kind: "primary next", "aria-keyshortcuts": "N" }),
    commandButton("skip", say("next-round", { round: round + 1 }), { verb: "next", round: true }, whole),
    button("rows", say("order"), () => openForm("combat", { title: say("order") })),
    commandButton("check", say("end-combat"), { verb: "combat", action: "end" }),
  ];
}

export function toolbar() {
  const ids = ["damage", "heal", "apply", "effect", ...store.options.toolbar, ...travelEntry(), "set", "play"];
  return h(
    "div",
    { class: "toolbar", role: "group", "aria-label": say("actions") },
    [...new Set(ids)].filter((id) => knows(id) && !formOf(id).under).map((id) => formButton(id, {}, { kind: "quiet" })),
    quietButton("more", say("more"), () => openActions()),
  );
}

/** @param {"undo" | "redo"} verb @param {string} line */
const step = (verb, line) =>
  commandButton(verb, say(verb), { verb }, { kind: "quiet", disabled: !line, title: `${say(verb)} ${line}`.trim() });

export function topBar() {
  const { board, undo, redo } = store.screen;
  const rules = quietButton("book", say("panel.rules"), () => openPanel("rules"));
  return h(
    "header",
    { class: "top" },
    h(
      "a",
      { class: "btn quiet brand", href: addressOf(), "aria-label": say("home"), title: say("home") },
      icon("candle"),
    ),
    h("div", { class: "where" }, h("h1", {}, page.campaign), h("p", { class: "clock", role: "timer" }, board.clock)),
    h("div", { class: "pace", role: "group", "aria-label": say("time") }, board.combat ? turns(board.combat) : skips()),
    h(
      "div",
      { class: "history" },
      step("undo", undo),
      step("redo", redo),
      rules,
      quietButton("menu", say("menu"), openMainMenu),
    ),
  );
}
