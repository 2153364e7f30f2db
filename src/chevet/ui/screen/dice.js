// Real dice: the roll that the table is waiting for, and mending one that was mistyped.
import { icon } from "../icons.js";
import { h } from "../lib.js";
import { once } from "../taps.js";
import { button, isTyping, noteFocus, redraw, rollTerms } from "./dom.js";
import { act, perform, say, store } from "./store.js";

export const questionBox = h("section", {
  class: "question",
  "aria-label": say("question"),
  "aria-live": "polite",
  hidden: true,
});

function questionForm(question) {
  const props = { inputmode: "numeric", autocomplete: "off", "data-key": "die", "aria-label": say("question.die") };
  const die = h("input", { ...props, placeholder: `${question.low}–${question.high}` });
  const error = h("p", { class: "error", role: "alert" });
  const answer = async (value) => {
    try {
      await perform({ verb: "answer", value });
      die.value = error.textContent = "";
    } catch (refusal) {
      error.textContent = refusal.message;
      die.select();
    }
  };
  const submit = (event) => {
    event.preventDefault();
    if (die.value.trim()) answer(die.value.trim());
    else die.focus();
  };
  const choose = (value, label = say(`question.${value}`)) =>
    button(
      null,
      label,
      once(() => answer(value)),
      { "data-key": value },
    );
  const degrees = store.options.choices.degree;
  const byDegree = h(
    "select",
    { "aria-label": say("question.degree"), onchange: ({ target }) => target.value && answer(target.value) },
    h("option", { value: "" }, say("question.degree")),
    degrees.map(({ id, label }) => h("option", { value: id }, label)),
  );
  return h(
    "form",
    { onsubmit: submit },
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

export function typeDie(digit) {
  const die = questionBox.querySelector("input");
  die.focus();
  die.value = digit;
}

let asked = null;
let refocus = null;

// The command bar gives way once its line is sent, since that line is what asked for the die.
const isBusyElsewhere = () => {
  const field = document.activeElement;
  return isTyping() && !(field.closest(".command-bar") && (!field.value || field.form.hasAttribute("aria-busy")));
};

function drawQuestion() {
  const { board, revision } = store.screen;
  const isNew = board.question && asked !== revision;
  const hadFocus = questionBox.contains(document.activeElement);
  asked = revision;
  questionBox.hidden = !board.question;
  redraw(
    questionBox,
    board.question && [board.question, revision],
    () => board.question && questionForm(board.question),
  );
  if (isNew && (hadFocus || !isBusyElsewhere())) {
    if (!hadFocus) refocus = noteFocus();
    questionBox.querySelector("input").focus();
  } else if (hadFocus && !board.question) refocus?.();
}

const which = h("select", { "aria-label": say("correct.which") });
const value = h("input", {
  inputmode: "numeric",
  autocomplete: "off",
  "aria-label": say("correct.value"),
  placeholder: say("correct.placeholder"),
});
// The dice as they were when the GM began to type: a later command must not be corrected in their place.
let seen = null;

async function correct(event) {
  event.preventDefault();
  if (!value.value.trim()) return value.focus();
  const command = { verb: "correct", value: value.value.trim(), die: Number(which.value) };
  value.value = "";
  await act(command, { seen });
  drawCorrection();
}

export const correction = h(
  "form",
  { class: "correction", "aria-label": say("correct.title"), hidden: true, onsubmit: correct },
  h("label", { class: "field" }, h("span", {}, say("correct.title")), which),
  value,
  h("button", { class: "btn" }, say("correct")),
);

function drawCorrection() {
  if (value.value && document.activeElement === value) return;
  const { dice, revision } = store.screen;
  correction.hidden = !dice.length;
  if (seen === revision) return;
  seen = revision;
  value.value = "";
  // A die that somebody typed is the likeliest to be wrong.
  const likeliest = dice.findLast((die) => die.given) ?? dice.at(-1);
  which.replaceChildren(
    ...dice.map((die) =>
      h("option", { value: die.number, selected: die === likeliest }, `${die.value} · ${die.label}`),
    ),
  );
}

export function drawDice() {
  drawQuestion();
  drawCorrection();
}
