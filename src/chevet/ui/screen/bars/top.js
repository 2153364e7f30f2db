// @ts-check
// The one bar above the party: the clock, the tools of the moment, and the history.
import { draw, h } from "../../kit/draw.js";
import { quietButton } from "../../kit/widgets.js";
import { page } from "../../lib.js";
import { openActions, openMainMenu } from "../menus.js";
import { commandButton } from "../pieces.js";
import { say, store } from "../store.js";
import { actionTools, paceTools, toolButton, wanted } from "./tools.js";

// Above the cards, with those of the banners.
const MOST_BUTTONS = 12;

// The one-file page has a line of its own above this frame. The frame's height changes with it.
const buttonsOutside = () => frameElement?.ownerDocument.querySelectorAll("#bar:not([hidden]) button").length ?? 0;
addEventListener("resize", () => draw());

/** @param {"undo" | "redo"} verb @param {string} line */
const step = (verb, line) =>
  commandButton(verb, say(verb), { verb }, { kind: "quiet", disabled: !line, title: `${say(verb)} ${line}`.trim() });

/** The tools give way to the banners, the least needed first. @param {number} inBanners how many buttons they have */
export function topBar(inBanners) {
  const { board, undo, redo } = store.screen;
  const more = quietButton("more", say("more"), () => openActions());
  // « Rétablir » comes on the left, so that « Annuler » stays under the finger.
  const history = [redo && step("redo", redo), step("undo", undo), quietButton("menu", say("menu"), openMainMenu)];
  const room = MOST_BUTTONS - buttonsOutside() - inBanners - [more, ...history].filter(Boolean).length;
  const [pace, actions] = [paceTools(), actionTools()];
  const known = new Set([...pace, ...actions].map(({ id }) => id));
  const ids = [...new Set(wanted())].filter((id) => known.has(id)).slice(0, Math.max(0, room));
  /** @type {(tools: typeof pace, looks?: Kit.Props) => Kit.Child} */
  const chosen = (tools, looks) => tools.filter(({ id }) => ids.includes(id)).map((tool) => toolButton(tool, looks));
  return h(
    "header",
    { class: "top" },
    h("div", { class: "where" }, h("h1", {}, page.campaign), h("p", { class: "clock", role: "timer" }, board.clock)),
    h("div", { class: "pace", role: "group", "aria-label": say("time") }, chosen(pace)),
    h(
      "div",
      { class: "toolbar", role: "group", "aria-label": say("actions") },
      chosen(actions, { kind: "quiet" }),
      more,
    ),
    h("div", { class: "history" }, history),
  );
}
