// @ts-check
// For the fast: the command language, with completion, history and help.
import { icon } from "../../icons.js";
import { complain, h } from "../../lib.js";
import { call } from "../../transport.js";
import { button } from "../dom.js";
import { openPanel } from "../drawer.js";
import { perform, say, store } from "../store.js";
import { showAnswer, showHelp } from "./answers.js";

const MOST_SUGGESTIONS = 12;
const LONGEST_COMPLETED = 1000;
const ODDS = /^(?:odds|pronostic)\s/i;
const HELP = /^(?:\?|aide\b|help\b)\s*(\S*)/i;

const listbox = { id: "suggestions", class: "suggestions", role: "listbox", "aria-label": say("bar.suggestions") };
const list = h("ul", { ...listbox, hidden: true });
const error = h("p", { class: "error", role: "alert" });
export const commandInput = h("input", {
  role: "combobox",
  "aria-label": say("bar"),
  "aria-controls": "suggestions",
  "aria-autocomplete": "list",
  "aria-expanded": false,
  autocomplete: "off",
  autocapitalize: "off",
  spellcheck: "false",
  oninput: suggest,
  onkeydown,
  onblur: () => offer({}),
});
export const commandBar = h(
  "form",
  { class: "command-bar", onsubmit },
  list,
  error,
  h("div", { class: "row" }, icon("keyboard"), commandInput, h("button", { class: "btn" }, say("bar.run"))),
);

let drawnAt = -1;

export function drawCommandBar() {
  // A refusal is stale once play has gone on.
  if (drawnAt !== store.screen.revision) error.textContent = "";
  drawnAt = store.screen.revision;
  const example = store.options.phrases["bar.example"];
  commandInput.placeholder = example ? say("bar.invite", { example }) : say("bar.invite-plain");
}

let offered = { kept: "", words: /** @type {string[]} */ ([]), active: -1 };
/** @type {string[]} */
const past = [];
let recalled = 0;

/** @param {Partial<typeof offered>} suggestions */
function offer({ kept = "", words = [], active = -1 }) {
  offered = { kept, words: words.slice(0, MOST_SUGGESTIONS), active };
  const options = offered.words.map((word, index) => {
    /** @param {Event} event */
    const onmousedown = (event) => {
      event.preventDefault();
      accept(index);
    };
    return h("li", { id: `suggestion-${index}`, role: "option", "aria-selected": index === active, onmousedown }, word);
  });
  list.replaceChildren(...options);
  list.hidden = !words.length;
  commandInput.ariaExpanded = String(words.length > 0);
  if (active < 0) commandInput.removeAttribute("aria-activedescendant");
  else commandInput.setAttribute("aria-activedescendant", `suggestion-${active}`);
}

async function suggest() {
  const line = commandInput.value;
  error.textContent = "";
  // The old suggestions would complete a word that is no longer there.
  offer({});
  const found = line.trim() && line.length < LONGEST_COMPLETED && (await call("complete", { line }).catch(() => null));
  if (found && line === commandInput.value && document.activeElement === commandInput) offer(found);
}

/** @param {number} index */
function accept(index) {
  const word = offered.words[index];
  commandInput.value = offered.kept + word + (/[=+]$/.test(word) ? "" : " ");
  suggest();
}

/** @param {KeyboardEvent} event */
function onkeydown(event) {
  const { words, active } = offered;
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step && words.length)
    offer({ ...offered, active: (Math.max(active, -step > 0 ? 0 : -1) + step + words.length) % words.length });
  else if (step && past.length) {
    recalled = Math.min(past.length, Math.max(0, recalled + step));
    commandInput.value = past[recalled] ?? "";
  } else if (event.key === "Tab" && !event.shiftKey && words.length) accept(Math.max(0, active));
  else if (event.key === "Enter" && active >= 0) accept(active);
  else if (event.key === "Escape" && words.length) offer({});
  else return;
  event.preventDefault();
}

/** @param {string} line */
function use(line) {
  commandInput.value = line;
  error.textContent = "";
  commandInput.focus();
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

/** @param {Event} event */
async function onsubmit(event) {
  event.preventDefault();
  const line = commandInput.value.trim();
  if (!line) return helpWith("");
  offer({});
  commandBar.setAttribute("aria-busy", "true");
  try {
    await run(line);
    recalled = past.push(line);
    if (commandInput.value.trim() === line) commandInput.value = "";
    offer({});
  } catch (refusal) {
    error.replaceChildren(
      h("span", {}, refusal.message),
      button("book", say("help"), () => helpWith(line)),
    );
  } finally {
    commandBar.removeAttribute("aria-busy");
  }
}
