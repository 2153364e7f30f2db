// @ts-check
// What has happened: the newest command on top, each read downward.
import { complain, h, recall, remember } from "../../lib.js";
import { copyRecap } from "../../recap.js";
import { call, showPage } from "../../transport.js";
import { arrange, button } from "../dom.js";
import { openPanel } from "../drawer.js";
import { say, store } from "../store.js";
import { chapterNode } from "./chapter.js";
import { correction } from "./correction.js";

const ANNOUNCED_LINES = 6;

/** @type {{number: number, node: HTMLElement}[]} newest first, with no gap */
let chapters = [];
let toldRevision = -2;

/** @param {string} symbol @param {string} key @param {() => unknown} onclick */
const tool = (symbol, key, onclick) =>
  button(symbol, say(`story.${key}`), onclick, { kind: "quiet", title: say(`story.${key}.hint`) });

const list = h("div", { class: "chapters" });
const announcer = h("p", { class: "sr-only", role: "status" });
const older = button("down", say("story.older"), loadOlder, { kind: "quiet", hidden: true });
const empty = h("p", { class: "muted" }, say("story.none"));
const scroller = h("div", { class: "scroll" }, list, empty, older);
const sums = tool("dice", "sums", () => showSums(!storyNode.classList.contains("sums")));
export const storyNode = h(
  "section",
  { class: "story", "aria-labelledby": "story-title" },
  h(
    "header",
    { class: "side-head" },
    h("h2", { id: "story-title" }, say("story")),
    sums,
    tool("copy", "copy", () => copyRecap()),
    tool("print", "print", () => showPage("export", { format: "html" }).catch(complain)),
    tool("download", "recap", () => openPanel("exchange", { topic: "recap" })),
  ),
  scroller,
  correction,
  announcer,
);

/** @param {boolean} shown */
function showSums(shown) {
  storyNode.classList.toggle("sums", shown);
  sums.ariaPressed = String(shown);
  remember("sums", shown);
}
showSums(recall("sums", false));

/** @param {View.Chapter} chapter */
const drawn = (chapter) => ({ number: chapter.number, node: chapterNode(chapter) });
const oldestNumber = () => chapters.at(-1)?.number ?? 0;

function place() {
  const nodes = chapters.map(({ node }) => node).filter((node) => node.firstChild);
  nodes.forEach((node, index) => {
    const above = nodes[index - 1];
    const isSameMoment = node.firstChild?.textContent === above?.firstChild?.textContent && !above.matches(".days");
    node.classList.toggle("same-moment", isSameMoment);
  });
  arrange(list, nodes);
  empty.hidden = nodes.length > 0;
  older.hidden = oldestNumber() <= 1;
}

async function loadOlder() {
  const oldest = chapters.at(-1);
  if (oldestNumber() <= 1) return;
  const earlier = (await call("story", { before: oldestNumber() }).catch(complain)) ?? [];
  if (chapters.at(-1) !== oldest) return;
  chapters.push(...earlier.map(drawn));
  place();
}

export function drawStory() {
  const { revision, head, latest } = store.screen;
  if (revision === toldRevision) return;
  // One change can only have touched the newest chapter. After several, any may differ.
  const follows = revision === toldRevision + 1 && Math.abs(head - (chapters[0]?.number ?? 0)) <= 1;
  toldRevision = revision;
  chapters = [...(latest ? [drawn(latest)] : []), ...(follows ? chapters.filter(({ number }) => number < head) : [])];
  place();
  scroller.scrollTop = 0;
  const said = latest?.told.lines.slice(-ANNOUNCED_LINES).map((line) => line.brief) ?? [];
  if (follows) announcer.textContent = [latest?.told.title, ...said].join(" ");
  if (chapters.length === 1) loadOlder();
}
