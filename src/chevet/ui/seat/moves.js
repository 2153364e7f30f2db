// @ts-check
// All that a player does: give his die, or take a choice.
import { icon } from "../icons.js";
import { focusOn, h } from "../kit/draw.js";
import { button, complain, errorLine, formWith, labelled, textBox, toast } from "../kit/widgets.js";
import { t } from "../lib.js";
import { once } from "../taps.js";
import { send } from "../transport.js";

// A choice, its cost, its test and what came of it.
const OUTCOME_LINES = 4;

// Nothing moves while a question waits, so a new tag is a new question, even if it reads the same.
let tag = "";
let [die, refusal, toConfirm] = ["", "", ""];
let busy = false;
// The tag of the question that waits for this player, until he answers it.
let awaited = "";

/** @type {(command: string | Record<string, unknown>, onRefusal?: (refused: Error) => void) => Promise<void>} */
async function play(command, onRefusal = complain) {
  if (busy) return;
  const [asked, wasAwaited] = [tag, awaited];
  [busy, awaited] = [true, ""];
  try {
    const { story } = await send(command, { tag });
    const told = story.slice(0, OUTCOME_LINES).map((line) => line.replace(/^.*? — /, ""));
    if (told.length) toast(told.join(" "));
  } catch (refused) {
    if (wasAwaited && (asked !== tag || refused.code === "stale")) toast(t("web.seat.not-awaited"));
    else {
      if (asked === tag) awaited = wasAwaited;
      onRefusal(refused);
    }
  }
  [busy, toConfirm] = [false, ""];
}

/** @param {View.Question} question */
function dieForm({ dice, low, high, text, need }) {
  /** @type {(refused: Error & { code?: string }) => void} */
  const explain = (refused) => {
    const isAboutTheDie = !["stale", "offline", "seat-wait"].includes(refused.code ?? "");
    refusal = isAboutTheDie ? t("web.seat.out-of-range", { low, high }) : refused.message;
  };
  // The rules read it: a total, each die's face, or the 00 of percentile dice.
  const answer = () => {
    refusal = "";
    return play(`answer ${die}`, explain);
  };
  /** @param {HTMLElement} field */
  const onshow = (field) => {
    scrollTo(0, 0);
    focusOn(field);
  };
  const props = { inputmode: "numeric", enterkeyhint: "send", placeholder: `${low}–${high}`, onshow };
  const field = textBox(die, (typed) => (die = typed), props);
  const rollForMe = once(() => play({ verb: "answer", value: "roll" }));
  return formWith(
    { key: tag, class: "card stack question" },
    answer,
    h("h2", {}, icon("dice"), t("web.seat.roll", { dice })),
    h("p", {}, text, need && h("strong", {}, t("web.seat.need", { need }))),
    h(
      "div",
      { class: "answer" },
      labelled(t("web.seat.die"), field),
      h("button", { class: "btn primary" }, t("web.seat.send")),
    ),
    errorLine(refusal),
    button(null, t("web.seat.roll-for-me"), rollForMe),
  );
}

/** What an affliction offers can cost a limb, and a player has no undo. @param {View.Choice} offer */
function offerButton({ label, command }) {
  const choose = command.verb === "action" ? () => (toConfirm = label) : () => play(command);
  return button(null, label, once(choose), { kind: "primary" });
}

/** @param {View.Choice} offer */
function confirmation({ label, command }) {
  const [back, go] = [once(() => (toConfirm = "")), once(() => play(command))];
  return h(
    "div",
    { class: "card stack", role: "alertdialog", "aria-label": label },
    h("h3", {}, label),
    h("p", {}, t("web.seat.no-undo")),
    h(
      "div",
      { class: "answer" },
      button(null, t("web.cancel"), back, { onshow: focusOn }),
      button(null, t("web.seat.confirm"), go, { kind: "danger" }),
    ),
  );
}

/** @param {View.SeatView} view @param {View.Choice[]} offers */
export function moves({ tag: now, board: { question } }, offers) {
  if (now !== tag) {
    // After this drawing, since a toast draws too.
    if (awaited) queueMicrotask(() => toast(t("web.seat.not-awaited")));
    [tag, die, refusal, awaited] = [now, "", "", question ? now : ""];
  }
  if (question) return dieForm(question);
  const risky = offers.find(({ label }) => label === toConfirm);
  if (!risky) toConfirm = "";
  return (
    offers.length > 0 && h("div", { class: "stack offers" }, risky ? confirmation(risky) : offers.map(offerButton))
  );
}
