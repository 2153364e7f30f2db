// @ts-check
// Mending a die that was mistyped.
import { h } from "../../lib.js";
import { redraw } from "../dom.js";
import { act, say, store } from "../store.js";

/** @param {View.Die} die */
export const dieInWords = ({ who, what, dice, value, success }) => [
  `${who} — ${what}, ${dice} → `,
  h("b", {}, value),
  success !== null && h("span", { class: success ? "good" : "bad" }, `, ${say(success ? "success" : "failure")}`),
];

const which = h("div", { class: "which" });
const value = h("input", {
  inputmode: "numeric",
  autocomplete: "off",
  "aria-label": say("correct.value"),
  placeholder: say("correct.placeholder"),
});
// The dice as they were when the GM began to type: a later command must not be corrected in their place.
let seen = -1;
let chosen = 0;

/** @param {Event} event */
async function correct(event) {
  event.preventDefault();
  if (!value.value.trim()) return value.focus();
  const command = { verb: "correct", value: value.value.trim(), die: chosen };
  value.value = "";
  await act(command, { seen });
  drawCorrection();
}

export const correction = h(
  "form",
  { class: "correction", "aria-label": say("correct.title"), hidden: true, onsubmit: correct },
  which,
  value,
  h("button", { class: "btn" }, say("correct")),
);

/** @param {View.Die[]} dice @param {View.Die} die */
function show(dice, die) {
  chosen = die.number;
  const heading = `${say(die === dice.at(-1) ? "correct.title" : "correct.which")} · ${die.when}`;
  const words = [h("small", {}, heading), h("span", {}, dieInWords(die))];
  /** @param {View.Die} other */
  const option = (other) => {
    const onclick = () => {
      show(dice, other);
      value.focus();
    };
    return h("button", { type: "button", onclick }, h("small", {}, other.when), h("span", {}, dieInWords(other)));
  };
  const others = dice.filter((other) => other !== die).reverse();
  redraw(which, [seen, chosen], () =>
    others.length
      ? h("details", {}, h("summary", {}, words), h("div", { class: "other-dice" }, others.map(option)))
      : h("p", {}, words),
  );
}

export function drawCorrection() {
  if (value.value && document.activeElement === value) return;
  const { dice, revision, latest } = store.screen;
  // A summary needs the room, and has no slip to mend unless a die of it was typed.
  correction.hidden = !dice.some((die) => die.given || !latest?.told.title);
  if (seen === revision) return;
  seen = revision;
  value.value = "";
  // A die that somebody typed is the likeliest to be wrong.
  const likeliest = dice.findLast((die) => die.given) ?? dice.at(-1);
  if (likeliest) show(dice, likeliest);
}
