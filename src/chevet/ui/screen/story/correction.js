// @ts-check
// Mending a die that was mistyped.
import { focusOn, h } from "../../kit/draw.js";
import { formWith, pressable, textBox } from "../../kit/widgets.js";
import { act, say, store } from "../store.js";

/** @param {View.Die} die */
export const dieInWords = ({ who, what, dice, value, success }) => [
  `${who} — ${what}, ${dice} → `,
  h("b", {}, value),
  success !== null && h("span", { class: success ? "good" : "bad" }, `, ${say(success ? "success" : "failure")}`),
];

const FIELD = ".correction input";
let [typed, chosen] = ["", /** @type {View.Die | undefined} */ (undefined)];
/** @type {View.Screen | undefined} as it was when the GM began to type: a later command must not be corrected in its place */
let seen;

function correct() {
  const value = typed.trim();
  if (!value) return focusOn(FIELD);
  typed = "";
  return act({ verb: "correct", value, die: chosen?.number }, { seen: seen?.revision });
}

/** @param {View.Die} die */
function otherDie(die) {
  const choose = () => {
    chosen = die;
    focusOn(FIELD);
  };
  return pressable({}, choose, h("small", {}, die.when), h("span", {}, dieInWords(die)));
}

export function correction() {
  if (!seen || (seen.revision !== store.screen.revision && !(typed && document.activeElement?.matches(FIELD))))
    [seen, typed, chosen] = [store.screen, "", undefined];
  const { dice, latest } = seen;
  // A die that somebody typed is the likeliest to be wrong.
  chosen ??= dice.findLast((die) => die.given) ?? dice.at(-1);
  // A summary needs the room, and has no slip to mend unless a die of it was typed.
  if (!chosen || (latest?.told.title && !dice.some((die) => die.given))) return null;
  const heading = `${say(chosen === dice.at(-1) ? "correct.title" : "correct.which")} · ${chosen.when}`;
  const words = [h("small", {}, heading), h("span", {}, dieInWords(chosen))];
  const others = () => dice.flatMap((die) => (die === chosen ? [] : otherDie(die))).reverse();
  const list = [h("summary", {}, words), h("div", { class: "other-dice", depends: [dice] }, others)];
  const props = { inputmode: "numeric", "aria-label": say("correct.value"), placeholder: say("correct.placeholder") };
  return formWith(
    { class: "correction", "aria-label": say("correct.title") },
    correct,
    h(
      "div",
      { class: "which" },
      dice.length > 1 ? h("details", { key: `${seen.revision} ${chosen.number}` }, list) : h("p", {}, words),
    ),
    textBox(typed, (value) => (typed = value), props),
    h("button", { class: "btn" }, say("correct")),
  );
}
