// @ts-check
// Where play stands: the turn order, a stopped clock, queued dice, and what the game offers to repeat.
import { icon } from "../../icons.js";
import { h } from "../../lib.js";
import { button, commandButton, redraw } from "../dom.js";
import { openForm } from "../kit/form.js";
import { extras } from "../kit/registry.js";
import { cardOf, record, say, store } from "../store.js";

const LONGEST_ORDER = 9;
const MOST_QUEUED = 20;
const [own, games] = [h("div", {}), h("div", {})];
export const situation = h("div", { class: "situation" }, own, games);

/** @param {View.Fight} fight */
function turnOrder({ order, turn, round }) {
  /** @param {string} name */
  const place = (name) =>
    h(
      "li",
      { "aria-current": name === turn ? "step" : null },
      name === turn && icon("next"),
      cardOf(name)?.dead || cardOf(name)?.down ? h("s", {}, name) : name,
    );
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

/** @param {Kit.Notice} what */
const notice = ({ icon: symbol, text, label, command }, kind = "primary") =>
  h("div", { class: "notice" }, icon(symbol), h("p", {}, text), commandButton(null, label, command, { kind }));

/** @param {string} remainder */
const stopped = (remainder) =>
  notice({ icon: "alert", text: say("stopped", { remainder }), label: say("resume"), command: { verb: "resume" } });

/** @param {number[]} queue */
function queued(queue) {
  const text = say("queued", { dice: queue.slice(0, MOST_QUEUED).join(", ") + (queue[MOST_QUEUED] ? "…" : "") });
  return notice({ icon: "dice", text, label: say("queued.clear"), command: { verb: "dice", clear: true } }, "");
}

/** @param {import("../store.js").Recording} recording */
function rehearsal({ name, steps }) {
  const last = steps.length > 0 && h("small", {}, say("scene.last", { count: steps.length, line: steps.at(-1)?.line }));
  return h(
    "div",
    { class: "notice recording", role: "status" },
    icon("secret"),
    h("p", {}, say("scene.recording"), last),
    button("check", say("scene.finish"), () => openForm("prepare", { name, steps }), {
      kind: "primary",
      "data-key": "finish",
    }),
    button(null, say("scene.abandon"), () => record(null), { "data-key": "abandon" }),
  );
}

export async function drawSituation() {
  const { screen } = store;
  const { combat, queue, cards } = screen.board;
  redraw(own, [combat, cards.map((card) => [card.down, card.dead]), screen.remainder, queue, store.recording], () => [
    store.recording && rehearsal(store.recording),
    combat ? turnOrder(combat) : screen.remainder && stopped(screen.remainder),
    queue.length > 0 && queued(queue),
  ]);
  const notices = await extras.notices().catch(() => []);
  if (screen === store.screen) redraw(games, notices, () => notices.map((one) => notice(one)));
}
