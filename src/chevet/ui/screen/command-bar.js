// For the fast: the command language, with completion and history.
import { icon } from "../icons.js";
import { h, page, percent } from "../lib.js";
import { openDrawer } from "./drawer.js";
import { ask, fieldOf, perform, say, store } from "./store.js";

const MOST_SUGGESTIONS = 12;
const list = h("ul", {
  id: "suggestions",
  class: "suggestions",
  role: "listbox",
  "aria-label": say("bar.suggestions"),
  hidden: true,
});
const error = h("p", { class: "error", role: "alert" });
export const commandInput = h("input", {
  role: "combobox",
  "aria-label": say("bar"),
  "aria-controls": "suggestions",
  "aria-autocomplete": "list",
  "aria-expanded": false,
  placeholder: say(`bar.example.${page.game}`),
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

let offered = { kept: "", words: [], active: -1 };
const past = [];
let recalled = 0;

function offer({ kept = "", words = [], active = -1 }) {
  offered = { kept, words: words.slice(0, MOST_SUGGESTIONS), active };
  const option = (word, index) => {
    const onmousedown = (event) => {
      event.preventDefault();
      accept(index);
    };
    return h("li", { id: `suggestion-${index}`, role: "option", "aria-selected": index === active, onmousedown }, word);
  };
  list.replaceChildren(...offered.words.map(option));
  list.hidden = !words.length;
  commandInput.setAttribute("aria-expanded", words.length > 0);
  if (active < 0) commandInput.removeAttribute("aria-activedescendant");
  else commandInput.setAttribute("aria-activedescendant", `suggestion-${active}`);
}

async function suggest() {
  const line = commandInput.value;
  error.textContent = "";
  // The old suggestions would complete a word that is no longer there.
  offer({});
  const found = line.trim() && line.length < 1000 && (await ask("complete", { line }).catch(() => null));
  if (found && line === commandInput.value && document.activeElement === commandInput) offer(found);
}

function accept(index) {
  const word = offered.words[index];
  commandInput.value = offered.kept + word + (word.endsWith("=") ? "" : " ");
  suggest();
}

function onkeydown(event) {
  const { words, active } = offered;
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step && words.length)
    offer({
      ...offered,
      active: active < 0 && step < 0 ? words.length - 1 : (active + step + words.length) % words.length,
    });
  else if (step && past.length) {
    recalled = Math.min(past.length, Math.max(0, recalled + step));
    commandInput.value = past[recalled] ?? "";
  } else if (event.key === "Tab" && !event.shiftKey && words.length) accept(Math.max(0, active));
  else if (event.key === "Enter" && active >= 0) accept(active);
  else if (event.key === "Escape" && words.length) offer({});
  else return;
  event.preventDefault();
}

const table = (heads, rows) =>
  h(
    "table",
    { class: "grid" },
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        heads.map((head) => h("th", { scope: "col" }, head)),
      ),
    ),
    h(
      "tbody",
      {},
      rows.map(([first, ...cells]) =>
        h(
          "tr",
          {},
          h("th", { scope: "row" }, first),
          cells.map((cell) => h("td", {}, cell)),
        ),
      ),
    ),
  );

// The answer of `odds`, `danger` or `coming`, which leave no line in the story.
function answerOf(result) {
  if (result.curves) {
    const cases = Object.values(result.each).flatMap((one) => [one, ...one.alternatives]);
    const figures = (one) => [
      `${one.who} — ${one.label}`,
      percent(one.down),
      percent(one.clear),
      one.mean.pv.toLocaleString(page.language, { maximumFractionDigits: 1 }),
    ];
    return [
      table(["", say("answer.down"), say("answer.clear"), say("answer.mean")], cases.map(figures)),
      h("p", { class: "muted" }, result.assumptions.join(" ")),
    ];
  }
  if (result.scores) {
    const rows = result.scores.map((score, index) => [score, ...result.down[index].map(percent)]);
    return [
      h("p", {}, say("answer.down")),
      table([fieldOf(result.stat).label, ...result.pv.map((pv) => `${pv} ${say("pv")}`)], rows),
    ];
  }
  if (!result.coming) return null;
  const asked = new Set(result.coming.map((item) => item.who));
  const items = store.screen.board.coming.filter((item) => asked.has(item.who));
  return items.length
    ? items.map((item) => h("p", {}, h("b", {}, item.when), ` · ${item.who} — ${item.text}`))
    : h("p", {}, say("coming.none"));
}

async function onsubmit(event) {
  event.preventDefault();
  const line = commandInput.value.trim();
  if (!line) return;
  offer({});
  commandBar.setAttribute("aria-busy", true);
  try {
    const reply = await perform(line);
    if (!reply) return;
    recalled = past.push(line);
    if (commandInput.value.trim() === line) commandInput.value = "";
    offer({});
    const answer = answerOf(reply.result);
    if (answer) openDrawer(line, (body) => body.append(h("div", { class: "stack" }, answer)));
  } catch (refusal) {
    error.textContent = refusal.message;
  } finally {
    commandBar.removeAttribute("aria-busy");
  }
}
