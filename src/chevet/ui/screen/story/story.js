// @ts-check
// What has happened: the newest command on top, each read downward.
import { icon } from "../../icons.js";
import { draw, h } from "../../kit/draw.js";
import { complain, muted, pressable, quietButton } from "../../kit/widgets.js";
import { recall, remember } from "../../lib.js";
import { copyRecap } from "../../recap.js";
import { call, showPage } from "../../transport.js";
import { openPanel } from "../drawer.js";
import { say, store } from "../store.js";
import { chapter } from "./chapter.js";
import { correction } from "./correction.js";

const ANNOUNCED_LINES = 6;

/** @type {View.Chapter[]} newest first, with no gap */
let chapters = [];
let [toldRevision, announced, showsSums] = [Number.NaN, "", recall("sums", false)];

const oldestNumber = () => chapters.at(-1)?.number ?? 0;

async function loadOlder() {
  const oldest = chapters.at(-1);
  if (oldestNumber() <= 1) return;
  const earlier = (await call("story", { before: oldestNumber() }).catch(complain)) ?? [];
  if (chapters.at(-1) === oldest) chapters.push(...earlier);
}

function catchUp() {
  const { revision, head, latest } = store.screen;
  // One change can only have touched the newest chapter. After several, any may differ.
  const follows = revision === toldRevision + 1 && Math.abs(head - (chapters[0]?.number ?? 0)) <= 1;
  toldRevision = revision;
  // A copy, since a line that reads the same in the next chapter is the same object, and would come unfolded.
  chapters = [
    ...(latest ? [structuredClone(latest)] : []),
    ...chapters.filter(({ number }) => follows && !latest?.corrects && number < head),
  ];
  document.querySelector(".story .scroll")?.scrollTo(0, 0);
  const said = latest?.told.lines.slice(-ANNOUNCED_LINES).map((line) => line.brief) ?? [];
  if (follows) announced = [latest?.told.title, ...said].join(" ");
  if (chapters.length === 1) loadOlder().then(draw);
}

function flipSums() {
  showsSums = !showsSums;
  remember("sums", showsSums);
}

/** @param {string} symbol @param {string} key @param {() => unknown} onclick */
const tool = (symbol, key, onclick, props = {}) =>
  quietButton(symbol, say(`story.${key}`), onclick, { title: say(`story.${key}.hint`), ...props });

export function story() {
  if (store.screen.revision !== toldRevision) catchUp();
  const told = chapters.filter(
    ({ told }) => told.title || told.counts || told.omitted || told.summed[0] || told.lines[0],
  );
  const search = { class: "searches", title: say("story.search.hint") };
  const list = told.map((one, index) => chapter(one, told[index - 1]));
  return h(
    "section",
    { class: showsSums ? "story sums" : "story", "aria-labelledby": "story-title" },
    h(
      "header",
      { class: "side-head" },
      h(
        "h2",
        { id: "story-title" },
        pressable(search, () => openPanel("journal"), say("story"), icon("search")),
      ),
      tool("dice", "sums", flipSums, { "aria-pressed": showsSums }),
      tool("copy", "copy", () => copyRecap()),
      tool("print", "print", () => showPage("export", { format: "html" }).catch(complain)),
      tool("download", "recap", () => openPanel("exchange", { topic: "recap" })),
    ),
    h(
      "div",
      { class: "scroll" },
      h("div", { class: "chapters" }, list),
      !told.length && muted(say("story.none")),
      oldestNumber() > 1 && quietButton("down", say("story.older"), loadOlder),
    ),
    correction,
    h("p", { class: "sr-only", role: "status" }, h("span", { key: chapters[0] }, announced)),
  );
}
