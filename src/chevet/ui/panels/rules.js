// @ts-check
// The rules reference: a searchable list, and one topic at a time.
import { focusOn, h } from "../kit/draw.js";
import { query } from "../kit/query.js";
import {
  badge,
  button,
  errorLine,
  footnote,
  looseRow,
  muted,
  pressable,
  quietButton,
  textBox,
} from "../kit/widgets.js";
import { fold } from "../lib.js";
import { openPanel } from "../screen/drawer.js";
import { store } from "../screen/store.js";
import { call } from "../transport.js";
import { dangerTable, horizons, panelOf, results, ruleLines, say, titled } from "./pieces.js";

const WRITTEN = ["condition", "hazard", "disease", "poison"];
const KINDS = ["section", ...WRITTEN, "levels", "supply", "damage", "addition", "house-rule"];

/** @param {View.RulePage} topic */
const keyOf = ({ kind, id }) => `${kind}:${id}`;

/** Those whose title matches come first. @param {View.RulePage[]} topics @param {string} search */
function matches(topics, search) {
  const wanted = fold(search).split(/\s+/).filter(Boolean);
  /** @param {string} text */
  const holds = (text) => wanted.every((word) => fold(text).includes(word));
  const byTitle = topics.filter((topic) => [topic.title, ...topic.names].some(holds));
  const byText = topics.filter((topic) => !byTitle.includes(topic) && holds([topic.title, ...topic.lines].join(" ")));
  /** @param {View.RulePage} topic */
  const excerpt = ({ lines }) =>
    lines.find(holds) ?? lines.find((line) => wanted.some((word) => fold(line).includes(word))) ?? lines[0];
  return [...byTitle, ...byText].map((topic) => ({ topic, excerpt: excerpt(topic) }));
}

/** @param {string} id */
function dangerOf(id) {
  const ask = query((/** @type {Asks["danger-table"]["params"]} */ asked) => call("danger-table", asked));
  /** @type {string | null} */
  let duration = null;
  return () => {
    const { answer, error, isStale } = ask({ id, duration }, store.screen.rules, store.screen.homebrew);
    const chips = horizons(answer?.seconds, (span) => (duration = span));
    const found = answer ? [dangerTable(answer), chips] : !error && muted(say("working"));
    return [h("h3", {}, say("danger.title")), results(isStale, found, errorLine(error))];
  };
}

/** @type {Kit.Panel} */
export function panel(about) {
  const ask = query(() => call("rules"));
  let [search, wanted] = ["", about.topic];
  /** @type {{key: string, danger: Kit.Child} | null} */
  let shown = null;

  /** @param {View.RulePage} topic */
  const openTopic = (topic) => (shown = { key: keyOf(topic), danger: dangerOf(topic.id) });
  /** @type {(topic: View.RulePage, kind: string, ...children: Kit.Child[]) => Kit.Child} */
  const opener = (topic, kind, ...children) =>
    pressable({ class: kind, "data-topic": keyOf(topic) }, () => openTopic(topic), children);

  /** @param {View.RulePage[]} topics */
  const index = (topics) =>
    KINDS.map((kind) => {
      const chips = topics.filter((topic) => topic.kind === kind).map((topic) => opener(topic, "chip", topic.title));
      return chips.length > 0 && titled(say(`rules.kinds.${kind}`), looseRow(chips));
    });

  /** @param {ReturnType<typeof matches>[0]} match */
  const result = ({ topic, excerpt }) =>
    h(
      "li",
      {},
      opener(topic, "pn-result", h("b", {}, topic.title), badge("muted", say(`kind.${topic.kind}`)), footnote(excerpt)),
    );

  /** @param {View.RulePage} topic */
  function topicPage(topic) {
    const { id, kind, title, source, lines, danger } = topic;
    const back = () => {
      shown = null;
      focusOn(`[data-topic="${CSS.escape(keyOf(topic))}"]`, { preventScroll: false });
    };
    /** @param {HTMLElement} heading */
    const onshow = (heading) => {
      heading.closest(".drawer-body")?.scrollTo(0, 0);
      focusOn(heading);
    };
    /** @type {(symbol: string, label: string, to: string) => Kit.Child} */
    const link = (symbol, label, to) => looseRow(button(symbol, label, () => openPanel(to, { topic: id })));
    return [
      looseRow(quietButton("back", say("rules.back"), back)),
      h("h3", { key: shown, class: "pn-headline", tabindex: -1, onshow }, title),
      h("p", { class: "row" }, badge(kind, say(`kind.${kind}`)), footnote(source)),
      ruleLines(lines),
      danger && shown?.danger,
      WRITTEN.includes(kind) && link("flask", say("rules.brew"), "homebrew"),
      kind === "house-rule" && link("scales", say("rules.change"), "house-rules"),
    ];
  }

  /** @param {string} typed */
  const type = (typed) => ([search, shown, wanted] = [typed, null, null]);
  // On a tablet, the keyboard would hide the list.
  const onshow = matchMedia("(pointer: fine)").matches ? focusOn : null;

  return () => {
    const { answer: topics = [], error } = ask({}, store.screen.revision);
    const asked = topics.find(({ id }) => id === wanted);
    if (asked) [wanted, shown] = [null, openTopic(asked)];
    const topic = topics.find((one) => keyOf(one) === shown?.key);
    const found = search.trim() && topics.length > 0 && matches(topics, search);
    /** @param {KeyboardEvent} event */
    const onkeydown = ({ key }) => key === "Enter" && found && found[0] && openTopic(found[0].topic);
    const words = say("rules.search");
    const list = () =>
      found
        ? [!found.length && muted(say("rules.none")), h("ul", { class: "pn-list" }, found.map(result))]
        : index(topics);
    return panelOf(
      textBox(search, type, { type: "search", "aria-label": words, placeholder: words, onkeydown, onshow }),
      h("p", { class: "sr-only", role: "status" }, found && say("rules.found", { count: found.length })),
      errorLine(error),
      h("div", { key: topic ? "topic" : "list", class: "stack" }, topic ? topicPage(topic) : list),
    );
  };
}
