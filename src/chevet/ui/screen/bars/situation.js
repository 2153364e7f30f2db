// @ts-check
// Where play stands: the turn order, a stopped clock, queued dice, and what the game offers to repeat.
import { icon } from "../../icons.js";
import { h } from "../../kit/draw.js";
import { query } from "../../kit/query.js";
import { actionList, button, complain, iconButton } from "../../kit/widgets.js";
import { once } from "../../taps.js";
import { call } from "../../transport.js";
import { openForm } from "../kit/form.js";
import { extras } from "../kit/registry.js";
import { choiceButton, choiceLabel, commandButton } from "../pieces.js";
import { act, cardOf, record, say, store } from "../store.js";

const LONGEST_ORDER = 10;
const MOST_WAYS = 4;
const MOST_QUEUED = 20;
const gameNotices = query(() => extras.notices());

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

/** @param {View.Choice} way */
const take = ({ command }) => act(/** @type {Kit.Command} */ (command));

/** A few are buttons, and the rest one list. @param {View.Choice[]} ways @param {number} room */
function waysOut(ways, room, follow = take) {
  const shown = ways.length > room ? ways.slice(0, room - 1) : ways;
  const others = ways.slice(shown.length);
  const options = others.map((way, id) => ({ id, label: choiceLabel(way) }));
  const pick = (id = "") => follow(others[Number(id)]);
  const list = actionList(say("stopped.other"), options, pick, { class: "chip", "aria-label": say("stopped.other") });
  return [
    shown.map((way) =>
      button(
        null,
        choiceLabel(way),
        once(() => follow(way)),
      ),
    ),
    others.length > 0 && list,
  ];
}

/** On a phone, a panel may hide it. @param {HTMLElement} banner */
const aboveTheDrawer = (banner) => document.body.dataset.drawer && banner.scrollIntoView();

/** Why the clock has stopped, with the ways out. @param {View.Stopped} stop */
function stopped({ causes, resume }) {
  const reasons = causes.map(({ text }) => text).join(" ");
  const ways = new Map(causes.flatMap((cause) => cause.ways).map((way) => [way.label, way]));
  return h(
    "div",
    { key: reasons, class: "notice stop", role: "status", onshow: aboveTheDrawer },
    icon("alert"),
    h("p", {}, reasons || say("stopped")),
    waysOut([...ways.values()], MOST_WAYS - Number(Boolean(resume))),
    resume && choiceButton(resume, { kind: "primary", key: "resume" }),
  );
}

/** Time has not passed yet. It does once the mend is made. @param {NonNullable<typeof store.warning>} warning */
function forewarned({ text, ways, command }) {
  /** @param {View.Choice} way */
  const mend = async (way) => (await take(way)) && act(command);
  return h(
    "div",
    {
      key: "warning",
      class: "notice stop",
      role: "alert",
      onshow: (node) => node.scrollIntoView({ block: "nearest" }),
    },
    icon("skull"),
    h("p", {}, text),
    waysOut(ways, MOST_WAYS - 2, mend),
    button(
      null,
      say("warning.go-on"),
      once(() => act(command, { careful: false })),
    ),
    iconButton("close", say("warning.wait"), () => (store.warning = null)),
  );
}

/** @param {number[]} queue */
function queued(queue) {
  const text = say("queued", { dice: queue.slice(0, MOST_QUEUED).join(", ") + (queue[MOST_QUEUED] ? "…" : "") });
  return notice({ icon: "dice", text, label: say("queued.clear"), command: { verb: "dice", clear: true } }, "");
}

/** @param {import("../store.js").Recording} recording */
function rehearsal({ steps, ...scene }) {
  const last = steps.length > 0 && h("small", {}, say("scene.last", { count: steps.length, line: steps.at(-1)?.text }));
  return h(
    "div",
    { class: "notice recording", role: "status" },
    icon("secret"),
    h(
      "p",
      {},
      say("scene.recording"),
      last,
      store.screen.unplayed.map((why) => h("small", { class: "warn" }, why)),
    ),
    button("check", say("scene.finish"), () => openForm("prepare", { ...scene, steps }), { kind: "primary" }),
    button(null, say("scene.abandon"), () => record(null)),
  );
}

function lockedOut() {
  /** @param {boolean} on */
  const decide = (on) => () => call("phones", { on }).catch(complain);
  return h(
    "div",
    { class: "notice", role: "status" },
    icon("phone"),
    h("p", {}, say("locked-out")),
    button(null, say("locked-out.open"), decide(true), { kind: "primary" }),
    button(null, say("locked-out.leave"), decide(false)),
  );
}

export function situation() {
  const { board, revision } = store.screen;
  return h(
    "div",
    { class: "situation" },
    store.screen.locked_out && lockedOut,
    store.recording && rehearsal(store.recording),
    board.combat && turnOrder(board.combat),
    store.warning?.revision === revision
      ? forewarned(store.warning)
      : !store.recording && board.stop && stopped(board.stop),
    board.queue.length > 0 && queued(board.queue),
    gameNotices({ revision }).answer?.map((one) => notice(one)),
  );
}
