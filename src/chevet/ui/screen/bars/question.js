// @ts-check
// The real die that the table is waiting for.
import { icon } from "../../icons.js";
import { findDrawn, focusOn, h } from "../../kit/draw.js";
import { actionList, button, errorLine, formWith, hint, row, textBox } from "../../kit/widgets.js";
import { once } from "../../taps.js";
import { isTyping, noteFocus, rollTerms } from "../pieces.js";
import { perform, say, store } from "../store.js";
import { dieInWords } from "../story/correction.js";

const DIE = ".question input";
let [askedAt, die, refusal] = [-1, "", ""];
let refocus = () => {};

/** @param {string} value */
const answer = (value) =>
  perform({ verb: "answer", value }).catch(({ message }) => {
    refusal = message;
    /** @type {HTMLInputElement | null} */ (findDrawn(DIE))?.select();
  });

/** @param {string} digit */
export function typeDie(digit) {
  die = digit;
  focusOn(DIE, { preventScroll: false });
}

// The command bar gives way once its line is sent, since that line is what asked for the die.
function isBusyElsewhere() {
  const { value, form } = /** @type {HTMLInputElement} */ (document.activeElement);
  return isTyping() && !(form?.matches(".command-bar") && (!value || form.hasAttribute("aria-busy")));
}

/** @param {HTMLElement} field */
function takeFocus(field) {
  if (isBusyElsewhere()) return;
  refocus = noteFocus();
  field.focus();
}

/** @param {View.Question} question */
function questionForm(question) {
  const props = { inputmode: "numeric", "aria-label": say("question.die"), onshow: takeFocus };
  /** @param {string} value */
  const choose = (value) =>
    button(
      null,
      say(`question.${value}`),
      once(() => answer(value)),
    );
  const { degrees } = store.options;
  const byDegree = actionList(say("question.degree"), degrees, answer, { "aria-label": say("question.degree") });
  const before = store.screen.dice.findLast((one) => one.given);
  return formWith(
    { key: askedAt },
    () => (die.trim() ? answer(die.trim()) : focusOn(DIE)),
    before && hint(`${say("question.before")} `, dieInWords(before)),
    h("p", { class: "asked" }, icon("dice"), h("strong", {}, question.text), h("span", {}, rollTerms(question))),
    row(
      textBox(die, (typed) => (die = typed), { ...props, placeholder: `${question.low}–${question.high}` }),
      h("button", { class: "btn primary" }, say("question.send")),
      question.is_test && [choose("success"), choose("failure"), degrees.length > 0 && byDegree],
      choose("roll"),
      choose("auto"),
    ),
    errorLine(refusal),
  );
}

export function questionBox() {
  const { question } = store.screen.board;
  if (askedAt !== store.screen.revision) [askedAt, die, refusal] = [store.screen.revision, "", ""];
  const onlost = () => (question ? focusOn(DIE) : refocus());
  const props = { class: "question", "aria-label": say("question"), "aria-live": "polite", hidden: !question, onlost };
  return h("section", props, question && questionForm(question));
}
