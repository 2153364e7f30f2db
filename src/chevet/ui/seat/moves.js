// @ts-check
// All that a player does: give his die, or take a choice.
import { icon } from "../icons.js";
import { complain, h, t, toast } from "../lib.js";
import { once } from "../taps.js";
import { send } from "../transport.js";
import { fill } from "./parts.js";

// A choice, its cost, its test and what came of it.
const OUTCOME_LINES = 4;

export const asking = h("div", { class: "asking" });
export const offers = h("div", { class: "stack offers" });

let tag = "";
/** @type {View.Choice[]} */
let offered = [];
let busy = false;

/** @type {(command: string | Record<string, unknown>, onRefusal?: (refused: Error) => void) => Promise<void>} */
async function play(command, onRefusal = complain) {
  if (busy) return;
  busy = true;
  try {
    const { story } = await send(command, { tag });
    const told = story.slice(0, OUTCOME_LINES).map((line) => line.replace(/^.*? — /, ""));
    if (told.length) toast(told.join(" "));
  } catch (refused) {
    onRefusal(refused);
  }
  busy = false;
}

/** @type {(kind: string, label: string, action: () => unknown) => HTMLElement} */
const button = (kind, label, action) =>
  h("button", { type: "button", class: `btn ${kind}`, onclick: once(action) }, label);

/** @param {View.Question} question */
function ask({ dice, low, high, text, need }) {
  const die = h("input", {
    inputmode: "numeric",
    enterkeyhint: "send",
    autocomplete: "off",
    placeholder: `${low}–${high}`,
  });
  const error = h("p", { class: "error", role: "alert" });
  /** @type {(refused: Error & { code?: string }) => void} */
  const explain = (refused) => {
    const isAboutTheDie = !["stale", "offline", "seat-wait"].includes(refused.code ?? "");
    error.textContent = isAboutTheDie ? t("web.seat.out-of-range", { low, high }) : refused.message;
  };
  // The rules read it: a total, each die's face, or the 00 of percentile dice.
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    error.textContent = "";
    play(`answer ${die.value}`, explain);
  };
  fill(
    asking,
    h(
      "form",
      { class: "card stack question", onsubmit },
      h("h2", {}, icon("dice"), t("web.seat.roll", { dice })),
      h("p", {}, text, need && h("strong", {}, t("web.seat.need", { need }))),
      h(
        "div",
        { class: "answer" },
        h("label", { class: "field" }, h("span", {}, t("web.seat.die")), die),
        h("button", { class: "btn primary" }, t("web.seat.send")),
      ),
      error,
      button("", t("web.seat.roll-for-me"), () => play({ verb: "answer", value: "roll" })),
    ),
  );
  scrollTo(0, 0);
  die.focus({ preventScroll: true });
}

function showOffers() {
  // What an affliction offers can cost a limb, and a player has no undo.
  /** @param {View.Choice} offer */
  const choose = (offer) => (offer.command.verb === "action" ? confirm(offer) : play(offer.command));
  fill(
    offers,
    offered.map((offer) => button("primary", offer.label, () => choose(offer))),
  );
}

/** @param {View.Choice} offer */
function confirm(offer) {
  const back = button("", t("web.cancel"), showOffers);
  const go = button("danger", t("web.seat.confirm"), () => play(offer.command).then(showOffers));
  fill(
    offers,
    h(
      "div",
      { class: "card stack", role: "alertdialog", "aria-label": offer.label },
      h("h3", {}, offer.label),
      h("p", {}, t("web.seat.no-undo")),
      h("div", { class: "answer" }, back, go),
    ),
  );
  back.focus();
}

// What can be typed in or focused is redrawn only when it changes.
/** @type {(view: View.SeatView, choices: View.Choice[]) => void} */
export function drawMoves({ tag: now, board: { question } }, choices) {
  // Nothing moves while a question waits, so a new tag is a new question, even if it reads the same.
  if (!question) fill(asking);
  else if (now !== tag) ask(question);
  tag = now;
  if (JSON.stringify(choices) !== JSON.stringify(offered)) {
    offered = choices;
    showOffers();
  }
  offers.hidden = Boolean(question) || !choices.length;
}
