// @ts-check
// The rules reference: a searchable list, and one topic at a time.
import { h, t } from "../lib.js";
import { call } from "../transport.js";
import {
  button,
  chip,
  dangerTable,
  errorLine,
  fold,
  groupBy,
  keyed,
  latest,
  refill,
  ruleLines,
  say,
  watch,
} from "./shared.js";

const KINDS = ["section", "condition", "hazard", "disease", "poison", "damage", "addition", "house-rule"];
const DURATIONS = { hour: 3600, day: 86400, week: 7 * 86400, month: 30 * 86400, year: 365 * 86400 };

/** @type {Panel.Open} */
export async function open(container, ctx) {
  /** @type {View.RulePage[]} */
  let topics = [];
  /** @type {View.RulePage | undefined} */
  let shown;
  /** @type {number | null} */
  let duration = null;
  const search = h("input", {
    type: "search",
    "aria-label": say("rules.search"),
    placeholder: say("rules.search"),
    autocomplete: "off",
  });
  const count = h("p", { class: "sr-only", role: "status" });
  const error = errorLine(),
    body = h("div", { class: "stack" }),
    danger = h("div", { class: "stack pn-results" });
  container.append(h("div", { class: "stack pn" }, search, count, error, body));

  function matches() {
    const wanted = fold(search.value).split(/\s+/).filter(Boolean);
    /** @param {string} text */
    const holds = (text) => wanted.every((word) => fold(text).includes(word));
    const byTitle = topics.filter((topic) => [topic.title, ...topic.names].some(holds));
    const byText = topics.filter((topic) => !byTitle.includes(topic) && holds([topic.title, ...topic.lines].join(" ")));
    /** @param {View.RulePage} topic */
    const excerpt = (topic) =>
      topic.lines.find(holds) ??
      topic.lines.find((line) => wanted.some((word) => fold(line).includes(word))) ??
      topic.lines[0];
    return [...byTitle, ...byText].map((topic) => ({ topic, excerpt: excerpt(topic) }));
  }

  /** @param {View.RulePage} topic */
  const keyOf = (topic) => `${topic.kind}:${topic.id}`;
  /** @type {(topic: View.RulePage, props: import("../lib.js").Props, ...children: import("../lib.js").Child[]) => HTMLElement} */
  const opener = (topic, props, ...children) =>
    h("button", { type: "button", "data-key": keyOf(topic), onclick: () => openTopic(topic), ...props }, children);

  function showList() {
    shown = undefined;
    if (!search.value.trim()) {
      count.textContent = "";
      const ofKind = groupBy(topics, (topic) => topic.kind);
      return refill(
        body,
        KINDS.filter((kind) => ofKind.has(kind)).map((kind) =>
          h(
            "section",
            { class: "stack pn-tight" },
            h("h3", {}, say(`rules.kinds.${kind}`)),
            h(
              "div",
              { class: "row" },
              ofKind.get(kind)?.map((topic) => opener(topic, { class: "chip" }, topic.title)),
            ),
          ),
        ),
      );
    }
    const found = matches();
    count.textContent = say("rules.found", { count: found.length });
    refill(
      body,
      !found.length && h("p", { class: "muted" }, say("rules.none")),
      h(
        "ul",
        { class: "pn-list" },
        found.map(({ topic, excerpt }) =>
          h(
            "li",
            {},
            opener(
              topic,
              { class: "pn-result" },
              h("b", {}, topic.title),
              h("span", { class: "tag muted" }, say(`kind.${topic.kind}`)),
              h("small", { class: "muted" }, excerpt),
            ),
          ),
        ),
      ),
    );
  }

  /** @param {View.DangerTable} found */
  function withDurations(found) {
    /** @param {number} seconds */
    const over = (seconds) => () => {
      duration = seconds;
      danger.setAttribute("aria-busy", "true");
      loadDanger();
    };
    return [
      dangerTable(found),
      h(
        "div",
        { class: "row", role: "group", "aria-label": t("odds.horizon") },
        Object.entries(DURATIONS).map(([id, seconds]) =>
          chip(say(`danger.${id}`), seconds === found.seconds, over(seconds), id),
        ),
      ),
    ];
  }

  const loadDanger = latest(async (wanted) => {
    if (!shown?.danger) return;
    const table = await call("danger-table", {
      id: shown.id,
      duration: duration === null ? null : `${duration}s`,
    }).then(withDurations, (refused) => h("p", { class: "error" }, refused.message));
    if (!wanted()) return;
    danger.removeAttribute("aria-busy");
    refill(danger, table);
  });

  /** @param {View.RulePage} topic */
  function showTopic(topic) {
    const isToxin = topic.kind === "poison" || topic.kind === "disease";
    const back = () => {
      showList();
      keyed(body, keyOf(topic))?.focus();
    };
    refill(
      body,
      h("div", {}, button("back", say("rules.back"), back, { class: "btn quiet", "data-key": "back" })),
      h("h3", { class: "pn-headline", tabindex: -1, "data-key": "title" }, topic.title),
      h(
        "p",
        { class: "row" },
        h("span", { class: `tag ${topic.kind}` }, say(`kind.${topic.kind}`)),
        h("small", { class: "muted" }, topic.source),
      ),
      ruleLines(topic.lines),
      topic.danger && [h("h3", {}, say("danger.title")), danger],
      isToxin &&
        h(
          "div",
          {},
          button("flask", say("rules.brew"), () => ctx.openPanel("homebrew", { topic: topic.id })),
        ),
      topic.kind === "house-rule" &&
        h(
          "div",
          {},
          button("scales", say("rules.change"), () => ctx.openPanel("house-rules", { topic: topic.id })),
        ),
    );
    danger.setAttribute("aria-busy", "true");
    loadDanger();
  }

  /** @param {View.RulePage} topic */
  function openTopic(topic) {
    [shown, duration] = [topic, null];
    refill(danger, h("p", { class: "muted" }, say("working")));
    showTopic(topic);
    search.scrollIntoView({ block: "nearest" });
    keyed(body, "title")?.focus({ preventScroll: true });
  }

  async function load() {
    try {
      const before = JSON.stringify(topics);
      topics = await call("rules");
      error.textContent = "";
      if (JSON.stringify(topics) === before) return;
    } catch (refused) {
      error.textContent = refused.message;
      return;
    }
    const key = shown && keyOf(shown);
    shown = topics.find((topic) => keyOf(topic) === key);
    if (shown) showTopic(shown);
    else showList();
  }

  search.addEventListener("input", showList);
  search.addEventListener("keydown", (event) => {
    const [first] = event.key === "Enter" && search.value.trim() ? matches() : [];
    if (first) openTopic(first.topic);
  });
  watch(ctx, ({ revision }) => revision, latest(load));
  watch(ctx, ({ rules }) => rules, loadDanger);
  await load();
  const asked = topics.find((topic) => topic.id === ctx.topic);
  if (asked) openTopic(asked);
  // On a tablet, the keyboard would hide the list.
  else if (matchMedia("(pointer: fine)").matches) search.focus();
}
