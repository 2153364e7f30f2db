// @ts-check
// One command's story: its lines, or the summary of a long skip, whose rows open on demand.
import { icon } from "../../icons.js";
import { h } from "../../kit/draw.js";
import { complain, dropDown, pressable } from "../../kit/widgets.js";
import { call } from "../../transport.js";
import { openPanel } from "../drawer.js";
import { secretMark } from "../pieces.js";
import { say } from "../store.js";

const ROOMY_COLUMNS = 14;
const ROOMY_WIDTH = 1200;
/** @type {Record<string, string>} */
const TONE_ICONS = { good: "plus", bad: "minus", note: "alert" };

/** @type {WeakMap<View.StoryLine | View.Counts, {day?: number, details?: Kit.Child}>} what the GM has unfolded */
const unfolded = new WeakMap();
// A chapter is drawn again only when this moves.
let unfoldings = 0;

/** @param {View.StoryLine | View.Counts} row @param {number} chapter @param {View.Part | null} part */
async function unfold(row, chapter, part, day = 0) {
  const opened = { day, details: /** @type {Kit.Child} */ (null) };
  unfolded.set(row, opened);
  unfoldings += 1;
  const told = part && (await call("details", { chapter, part }).catch(complain));
  if (told) opened.details = h("ol", { class: "details" }, () => rows(chapter, told, true));
  unfoldings += 1;
}

/** @param {number} chapter @param {View.StoryLine} line @param {string} stamp */
function lineRow(chapter, line, stamp = "") {
  const { part, text, brief, tone, topic } = line;
  const opened = unfolded.get(line);
  const looks = ["line", tone && `tone-${tone}`, topic === "combat" && "routine", part && "summed", opened && "open"];
  const flip = () => (unfolded.delete(line) ? unfoldings++ : unfold(line, chapter, part));
  const words = [
    part && h("span", { class: "unfold", "aria-hidden": true, title: say("story.details") }, icon("down")),
    stamp && h("time", {}, `${stamp} `),
    line.label && h("b", {}, `${line.label} · `),
    text ? [h("span", { class: "brief" }, brief), h("span", { class: "sum" }, text)] : brief,
    line.secret && [" ", secretMark()],
  ];
  const rule = { class: "rule", "aria-label": say("read-rule"), title: say("read-rule") };
  return h(
    "li",
    { class: looks.filter(Boolean).join(" ") },
    h("span", { class: "tone" }, tone in TONE_ICONS && icon(TONE_ICONS[tone])),
    text || part
      ? pressable({ class: "words", "aria-expanded": Boolean(opened) }, flip, words)
      : h("p", { class: "words" }, words),
    topic && pressable(rule, () => openPanel("rules", { topic }), icon("book")),
    opened?.details,
  );
}

/** A row a count, with a bar a day; a day opens under it. @param {number} chapter @param {View.Counts} counts */
function countsRow(chapter, counts) {
  const { heading, days, rows } = counts;
  const opened = unfolded.get(counts);
  const open = (day = 0) =>
    unfold(counts, chapter, day ? { first: day, last: day, who: null, others: false } : null, day);
  const most = Math.max(1, ...rows.flatMap(({ values }) => values));
  /** @param {number} value */
  const cell = (value) => h("td", { style: { "--share": value / most }, class: value ? null : "muted" }, value || "·");
  const body = rows.map(({ label, values }) => [
    h("tr", {}, h("th", { scope: "rowgroup", colspan: days.length }, label)),
    h("tr", {}, values.map(cell)),
  ]);
  const head = days.map((day) => h("th", { scope: "col" }, day));
  const every = Array.from({ length: Math.max(...days) - days[0] + 1 }, (_, index) => days[0] + index);
  const options = [{ id: "", label: say("story.one-day") }, ...every.map((id) => ({ id, label: `${heading} ${id}` }))];
  const day = dropDown(options, opened?.day || "", (id) => open(Number(id)), { "aria-label": say("story.one-day") });
  const grid = h(
    "table",
    // Longer figures have room in every other column only.
    { class: days.length > ROOMY_COLUMNS && Math.max(most, ...days) > (innerWidth < ROOMY_WIDTH ? 9 : 99) && "sparse" },
    h("caption", { class: "sr-only" }, heading),
    h("thead", {}, h("tr", {}, head)),
    body.map((lines) => h("tbody", {}, lines)),
  );
  return h("li", { class: "counts" }, grid, day, opened?.details);
}

/** @param {number} chapter @param {View.Telling} told @param {boolean} isDetail @returns {Kit.Child} */
function rows(chapter, { title, counts, summed, lines, omitted }, isDetail) {
  const heading = (/** @type {string} */ words) => h("li", { class: "stamp" }, words);
  const spansDays = lines[0]?.day !== lines.at(-1)?.day;
  const told = lines.flatMap((line, index) => {
    const before = lines[index - 1];
    if (title) return lineRow(chapter, line, `${line.day}, ${line.hour}`);
    if (before?.day === line.day) return lineRow(chapter, line, before.hour === line.hour ? "" : line.hour);
    if (spansDays || isDetail) return [heading(line.day), lineRow(chapter, line, line.hour)];
    return [heading(`${line.day}, ${line.hour}`), lineRow(chapter, line)];
  });
  return [
    title && !isDetail && heading(title),
    // Why the clock stopped is what the GM must read first.
    title && told,
    counts && countsRow(chapter, counts),
    summed.map((line) => lineRow(chapter, line)),
    omitted > 0 && heading(say("story.omitted", { count: omitted })),
    !title && told,
  ];
}

/** When it all happened, unless it took days. @param {View.Telling} told */
const momentOf = ({ title, lines }) =>
  !title && lines[0]?.day === lines.at(-1)?.day && `${lines[0]?.day} ${lines[0]?.hour}`;

/** @param {View.Chapter} one @param {View.Chapter} [above] */
export function chapter(one, above) {
  const moment = momentOf(one.told);
  const kind = !moment ? "chapter days" : above && momentOf(above.told) === moment ? "chapter same-moment" : "chapter";
  return h("ol", { key: one, class: kind, depends: [kind, unfoldings] }, () => rows(one.number, one.told, false));
}
