// @ts-check
// The real die that the table is waiting for.
import { icon } from "../../icons.js";
import { h } from "../../lib.js";
import { once } from "../../taps.js";
import { button, isTyping, noteFocus, redraw, rollTerms } from "../dom.js";
import { perform, say, store } from "../store.js";
import { dieInWords } from "../story/correction.js";

const box = { class: "question", "aria-label": say("question"), "aria-live": "polite", hidden: true };
export const questionBox = h("section", box);
const dieField = () => /** @type {HTMLInputElement} */ (questionBox.querySelector("input"));

/** @param {View.Question} question */
function questionForm(question) {
  const props = { inputmode: "numeric", autocomplete: "off", "data-key": "die", "aria-label": say("question.die") };
  const die = h("input", { ...props, placeholder: `${question.low}–${question.high}` });
  const error = h("p", { class: "error", role: "alert" });
  /** @param {string} value */
  const answer = (value) =>
    perform({ verb: "answer", value }).catch((refusal) => {
      error.textContent = refusal.message;
      die.select();
    });
  /** @param {Event} event */
  const submit = (event) => {
    event.preventDefault();
    if (die.value.trim()) answer(die.value.trim());
    else die.focus();
  };
  /** @param {string} value */
  const choose = (value) =>
    button(
      null,
      say(`question.${value}`),
      once(() => answer(value)),
      { "data-key": value },
    );
  const { degrees } = store.options;
  const byDegree = h(
    "select",
    { "aria-label": say("question.degree"), onchange: ({ target }) => target.value && answer(target.value) },
    [{ id: "", label: say("question.degree") }, ...degrees].map(({ id, label }) => h("option", { value: id }, label)),
  );
  const before = store.screen.dice.findLast((one) => one.given);
  return h(
    "form",
    { onsubmit: submit },
    before && h("p", { class: "muted hint" }, `${say("question.before")} `, dieInWords(before)),
    h("p", { class: "asked" }, icon("dice"), h("strong", {}, question.text), h("span", {}, rollTerms(question))),
    h(
      "div",
      { class: "row tight" },
      die,
      h("button", { class: "btn primary" }, say("question.send")),
      question.is_test && [choose("success"), choose("failure"), degrees.length > 0 && byDegree],
      choose("roll"),
      choose("auto"),
    ),
    error,
  );
}

/** @param {string} digit */
export function typeDie(digit) {
  dieField().focus();
  dieField().value = digit;
}

let askedAt = -1;
let refocus = () => {};

// The command bar gives way once its line is sent, since that line is what asked for the die.
function isBusyElsewhere() {
  const { value, form } = /** @type {HTMLInputElement} */ (document.activeElement);
  return isTyping() && !(form?.matches(".command-bar") && (!value || form.hasAttribute("aria-busy")));
}

export function drawQuestion() {
  const { board, revision } = store.screen;
  const { question } = board;
  const isNew = question && askedAt !== revision;
  const hadFocus = questionBox.contains(document.activeElement);
  askedAt = revision;
  questionBox.hidden = !question;
  redraw(questionBox, question && revision, () => question && questionForm(question));
  if (isNew && (hadFocus || !isBusyElsewhere())) {
    if (!hadFocus) refocus = noteFocus();
    dieField().focus();
  } else if (hadFocus && !question) refocus();
}
