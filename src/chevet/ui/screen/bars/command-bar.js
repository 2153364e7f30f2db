// @ts-check
// For the fast: the command language, with completion, history and help.
import { icon } from "../../icons.js";
import { draw, focusOn, h } from "../../kit/draw.js";
import { button, complain, errorLine, formWith, looseRow, prevent, textBox } from "../../kit/widgets.js";
import { call, upToDate } from "../../transport.js";
import { openPanel } from "../drawer.js";
import { linePreview } from "../kit/preview.js";
import { perform, say, store } from "../store.js";
import { showAnswer, showHelp } from "./answers.js";

const FIELD = ".command-bar input";
const MOST_SUGGESTIONS = 12;
const LONGEST_COMPLETED = 1000;
const ODDS = /^(?:odds|pronostic)\s/i;
const HELP = /^(?:\?|aide\b|help\b)\s*(\S*)/i;

const NO_OFFER = { kept: "", words: /** @type {string[]} */ ([]), active: -1 };

let [typed, offered, recalled, running] = ["", NO_OFFER, 0, 0];
/** @type {{message: string, line: string, revision: number} | null} */
let refusal = null;
/** @type {{line: string, message: string}[]} */
let missed = [];
let turns = Promise.resolve();
const foreseen = linePreview(() => !refusal && typed.length < LONGEST_COMPLETED && typed.trim());
/** @type {string[]} */
const past = [];

/** The old suggestions would complete a word that is no longer there. @param {string} line */
async function type(line) {
  [typed, offered, refusal] = [line, NO_OFFER, null];
  const found = line.trim() && line.length < LONGEST_COMPLETED && (await call("complete", { line }).catch(() => null));
  if (found && line === typed && document.activeElement?.matches(FIELD))
    offered = { ...NO_OFFER, kept: found.kept, words: found.words.slice(0, MOST_SUGGESTIONS) };
}

/** @param {string} word */
const accept = (word) => type(offered.kept + word + (/[=+]$/.test(word) ? "" : " ")).then(draw);

/** @param {KeyboardEvent} event */
function onkeydown(event) {
  const { words, active } = offered;
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step && words.length)
    offered = { ...offered, active: (Math.max(active, -step > 0 ? 0 : -1) + step + words.length) % words.length };
  else if (step && past.length) {
    recalled = Math.min(past.length, Math.max(0, recalled + step));
    typed = past[recalled] ?? "";
  } else if (event.key === "Tab" && !event.shiftKey && words.length) accept(words[Math.max(0, active)]);
  else if (event.key === "Enter" && active >= 0) accept(words[active]);
  else if (event.key === "Escape" && words.length) offered = NO_OFFER;
  else return;
  event.preventDefault();
}

/** @param {string} line */
function use(line) {
  [typed, refusal] = [line, null];
  focusOn(FIELD, { preventScroll: false });
}

/** On the line's verb if it is one, else on them all. @param {string} line */
const helpWith = (line) =>
  showHelp(line.split(/\s/)[0], use)
    .catch(() => showHelp("", use))
    .catch(complain);

/** @param {string} line */
async function run(line) {
  const asked = HELP.exec(line);
  if (asked) return showHelp(asked[1], use);
  // The panel shows its progress, and lets it be stopped or taken further.
  if (ODDS.test(line)) return call("odds-line", { line }).then(() => openPanel("prognosis", { topic: line }));
  const reply = await perform(line);
  if (reply) showAnswer(line, reply.result);
}

/** A refused line comes back to be mended, unless the GM has gone on to the next. @param {string} line */
async function runInTurn(line) {
  try {
    await run(line);
  } catch ({ message }) {
    if (typed || running > 1) missed.push({ line, message });
    else [typed, refusal] = [line, { message, line, revision: store.screen.revision }];
  }
  running -= 1;
}

/** The field is emptied at once, and the lines are played in order. */
function submit() {
  const line = typed.trim();
  if (!line) return running || helpWith("");
  if (!running) missed = [];
  [typed, offered, refusal] = ["", NO_OFFER, null];
  recalled = past.at(-1) === line ? past.length : past.push(line);
  running += 1;
  turns = turns.then(() => runInTurn(line));
  return turns;
}

/** @param {(typeof missed)[0]} one */
function missedLine(one) {
  const retype = () => {
    missed = missed.filter((other) => other !== one);
    use(one.line);
  };
  return errorLine([h("span", {}, say("bar.missed", one)), button("edit", say("bar.retype"), retype)]);
}

/** @param {string} word @param {number} index */
function suggestion(word, index) {
  const props = { id: `suggestion-${index}`, role: "option", "aria-selected": index === offered.active };
  return h("li", { ...props, onmousedown: prevent, onclick: () => accept(word) }, word);
}

export function commandBar() {
  const { words, active } = offered;
  const example = store.options.phrases["bar.example"];
  const listbox = { id: "suggestions", class: "suggestions", role: "listbox", "aria-label": say("bar.suggestions") };
  const field = textBox(typed, type, {
    role: "combobox",
    "aria-label": say("bar"),
    "aria-controls": "suggestions",
    "aria-autocomplete": "list",
    "aria-expanded": words.length > 0,
    "aria-activedescendant": active < 0 ? null : `suggestion-${active}`,
    placeholder: example ? say("bar.invite", { example }) : say("bar.invite-plain"),
    autocapitalize: "off",
    spellcheck: "false",
    onkeydown,
    onblur: () => (offered = NO_OFFER),
  });
  // A refusal is stale once play has gone on.
  const refused = refusal?.revision === store.screen.revision && refusal;
  return formWith(
    { class: "command-bar", "aria-busy": running > 0 || null },
    submit,
    h("ul", { ...listbox, hidden: !words.length }, words.map(suggestion)),
    missed.map(missedLine),
    foreseen,
    errorLine(
      refused && [h("span", {}, upToDate(refused.message)), button("book", say("help"), () => helpWith(refused.line))],
    ),
    looseRow(icon("keyboard"), field, h("button", { class: "btn" }, say("bar.run"))),
  );
}
