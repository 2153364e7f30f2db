// @ts-check
// One command's story: its lines, or the summary of a long skip, whose rows open on demand.
import { icon } from "../../icons.js";
import { complain, h } from "../../lib.js";
import { call } from "../../transport.js";
import { secretMark } from "../dom.js";
import { openPanel } from "../drawer.js";
import { say } from "../store.js";

const ROOMY_COLUMNS = 14;
const ROOMY_WIDTH = 1200;
/** @type {Record<string, string>} */
const TONE_ICONS = { good: "plus", bad: "minus", note: "alert" };

/** @param {number} chapter @param {View.Part} part */
async function detailsOf(chapter, part) {
  const told = await call("details", { chapter, part }).catch(complain);
  return told ? h("ol", { class: "details" }, rows(chapter, told, true)) : "";
}

/** @param {number} chapter @param {View.StoryLine} line @param {string} stamp */
function lineNode(chapter, line, stamp = "") {
  const { part, text, brief, tone, topic } = line;
  const looks = ["line", tone && `tone-${tone}`, topic === "combat" && "routine", part && "summed"];
  const node = h("li", { class: looks.filter(Boolean).join(" ") });
  let isFetched = false;
  /** @param {{currentTarget: HTMLElement}} event */
  const unfold = async ({ currentTarget }) => {
    currentTarget.ariaExpanded = String(node.classList.toggle("open"));
    if (!part || isFetched) return;
    isFetched = true;
    node.append(await detailsOf(chapter, part));
  };
  const words = [
    part && h("span", { class: "unfold", "aria-hidden": true, title: say("story.details") }, icon("down")),
    stamp && h("time", {}, `${stamp} `),
    line.label && h("b", {}, `${line.label} · `),
    text ? [h("span", { class: "brief" }, brief), h("span", { class: "sum" }, text)] : brief,
    line.secret && [" ", secretMark()],
  ];
  const rule = { type: "button", class: "rule", "aria-label": say("read-rule"), title: say("read-rule") };
  node.append(
    h("span", { class: "tone" }, tone in TONE_ICONS && icon(TONE_ICONS[tone])),
    text || part
      ? h("button", { type: "button", class: "words", "aria-expanded": false, onclick: unfold }, words)
      : h("p", { class: "words" }, words),
    topic ? h("button", { ...rule, onclick: () => openPanel("rules", { topic }) }, icon("book")) : "",
  );
  return node;
}

/** A row a count, with a bar a day; a day opens under it. @param {number} chapter @param {View.Counts} counts */
function countsNode(chapter, { heading, days, rows }) {
  const opened = h("div", {});
  const open = async (day = 0) =>
    opened.replaceChildren(day ? await detailsOf(chapter, { first: day, last: day, who: null, others: false }) : "");
  const most = Math.max(1, ...rows.flatMap(({ values }) => values));
  /** @param {number} value */
  const cell = (value) => h("td", { style: { "--share": value / most }, class: value ? null : "muted" }, value || "·");
  const body = rows.map(({ label, values }) => [
    h("tr", {}, h("th", { scope: "rowgroup", colspan: days.length }, label)),
    h("tr", {}, values.map(cell)),
  ]);
  const head = days.map((day) => h("th", { scope: "col" }, day));
  const day = h(
    "select",
    { "aria-label": say("story.one-day"), onchange: ({ target }) => open(Number(target.value)) },
    h("option", { value: "" }, say("story.one-day")),
    Array.from({ length: Math.max(...days) - days[0] + 1 }, (_, index) => days[0] + index).map((value) =>
      h("option", { value }, `${heading} ${value}`),
    ),
  );
  const grid = h(
    "table",
    // Longer figures have room in every other column only.
    { class: days.length > ROOMY_COLUMNS && Math.max(most, ...days) > (innerWidth < ROOMY_WIDTH ? 9 : 99) && "sparse" },
    h("caption", { class: "sr-only" }, heading),
    h("thead", {}, h("tr", {}, head)),
    body.map((lines) => h("tbody", {}, lines)),
  );
  return h("li", { class: "counts" }, grid, day, opened);
}

/** @param {number} chapter @param {View.Telling} told @param {boolean} isDetail @returns {HTMLElement[]} */
function rows(chapter, { title, counts, summed, lines, omitted }, isDetail) {
  const heading = (/** @type {string} */ words) => h("li", { class: "stamp" }, words);
  const spansDays = lines[0]?.day !== lines.at(-1)?.day;
  const told = lines.flatMap((line, index) => {
    const before = lines[index - 1];
    if (title) return lineNode(chapter, line, `${line.day}, ${line.hour}`);
    if (before?.day === line.day) return lineNode(chapter, line, before.hour === line.hour ? "" : line.hour);
    if (spansDays || isDetail) return [heading(line.day), lineNode(chapter, line, line.hour)];
    return [heading(`${line.day}, ${line.hour}`), lineNode(chapter, line)];
  });
  return [
    ...(title && !isDetail ? [heading(title)] : []),
    // Why the clock stopped is what the GM must read first.
    ...(title ? told : []),
    ...(counts ? [countsNode(chapter, counts)] : []),
    ...summed.map((line) => lineNode(chapter, line)),
    ...(omitted ? [heading(say("story.omitted", { count: omitted }))] : []),
    ...(title ? [] : told),
  ];
}

/** @param {View.Chapter} chapter */
export function chapterNode({ number, told }) {
  const isLong = told.title || told.lines[0]?.day !== told.lines.at(-1)?.day;
  return h("ol", { class: isLong ? "chapter days" : "chapter" }, rows(number, told, false));
}
