// What is coming, and what has happened: the newest command and day on top, each read downward.
import { icon } from "../icons.js";
import { h, recall, remember } from "../lib.js";
import { copyRecap } from "../recap.js";
import { correction } from "./dice.js";
import { arrange, button, redraw, secretMark } from "./dom.js";
import { openPanel } from "./drawer.js";
import { ask, complain, printRecap, say, store } from "./store.js";

const FIRST_COMING = 4;
const TONE_ICONS = { good: "plus", bad: "minus", note: "alert" };

const comingBody = h("div", {});
export const comingNode = h("section", { class: "coming", "aria-label": say("coming") }, comingBody);
let allComing = false;

export function drawComing() {
  const groups = new Map();
  for (const item of store.screen.board.coming) {
    const key = JSON.stringify([item.when, item.text, item.secret]);
    groups.set(key, { ...item, names: [...new Set([...(groups.get(key)?.names ?? []), item.who])] });
  }
  const items = [...groups.values()];
  const line = ({ when, names, text, secret }) =>
    h(
      "li",
      {},
      h("span", { class: "when" }, when),
      h("span", {}, h("b", {}, names.join(", ")), ` — ${text} `, secret && secretMark()),
    );
  const flip = () => {
    allComing = !allComing;
    drawComing();
  };
  const more = allComing ? say("coming.less") : say("coming.all", { count: items.length });
  redraw(comingBody, [items, allComing], () => [
    h(
      "header",
      { class: "side-head" },
      h("h2", {}, say("coming")),
      items.length > FIRST_COMING &&
        button(allComing ? "up" : "down", more, flip, { kind: "quiet", "data-key": "all", "aria-expanded": allComing }),
    ),
    items.length
      ? h("ol", {}, items.slice(0, allComing ? undefined : FIRST_COMING).map(line))
      : h("p", { class: "muted" }, say("coming.none")),
  ]);
}

function lineNode(line, fetchDetails) {
  const node = h("li", {
    class: `line ${line.tone ? `tone-${line.tone}` : ""} ${line.topic === "combat" ? "routine" : ""}`,
  });
  const unfold = async ({ currentTarget }) => {
    const open = node.classList.toggle("open");
    currentTarget.setAttribute("aria-expanded", open);
    if (!line.details || node.querySelector("ol")) return;
    const details = node.appendChild(h("ol", { class: "details" }));
    details.append(
      ...((await fetchDetails().catch(complain)) ?? []).map((detail) => lineNode({ ...detail, stamped: true })),
    );
  };
  const words = [
    line.stamped && h("time", {}, `${line.hour} `),
    line.text ? [h("span", { class: "brief" }, line.brief), h("span", { class: "sum" }, line.text)] : line.brief,
    line.secret && [" ", secretMark()],
    line.details > 0 && h("span", { class: "unfold" }, ` ${say("story.details")}`),
  ];
  const opens = line.text || line.details;
  const rule = { type: "button", class: "rule", "aria-label": say("read-rule"), title: say("read-rule") };
  node.append(
    h("span", { class: "tone" }, line.tone in TONE_ICONS && icon(TONE_ICONS[line.tone])),
    opens
      ? h("button", { type: "button", class: "words", "aria-expanded": false, onclick: unfold }, words)
      : h("p", { class: "words" }, words),
    line.topic ? h("button", { ...rule, onclick: () => openPanel("rules", { topic: line.topic }) }, icon("book")) : "",
  );
  return node;
}

function chapterNode({ number, lines, omitted }) {
  const days = [];
  const spansDays = lines[0]?.day !== lines.at(-1)?.day;
  lines.forEach((line, index) => {
    const before = lines[index - 1];
    const isNewDay = before?.day !== line.day;
    const bare = spansDays || line.details;
    if (isNewDay) days.unshift([h("li", { class: "stamp" }, bare ? line.day : `${line.day}, ${line.hour}`)]);
    const stamped = !line.details && (isNewDay ? spansDays : before.hour !== line.hour);
    days[0].push(lineNode({ ...line, stamped }, () => ask("details", { chapter: number, line: omitted + index })));
  });
  const cut = omitted > 0 && h("li", { class: "stamp" }, say("story.omitted", { count: omitted }));
  return h("ol", { class: spansDays ? "chapter days" : "chapter" }, days, cut);
}

let chapters = []; // newest first, with no gap
let toldRevision = null;
const list = h("div", { class: "chapters" });
const announcer = h("p", { class: "sr-only", role: "status" });
const older = button("down", say("story.older"), () => loadOlder(), { kind: "quiet", hidden: true });
const empty = h("p", { class: "muted" }, say("story.none"));
const scroller = h("div", { class: "scroll" }, list, empty, older);
const sums = button("dice", say("story.sums"), () => showSums(!storyNode.classList.contains("sums")), {
  kind: "quiet",
});
const recap = button("copy", say("story.recap"), () => copyRecap(), { kind: "quiet" });
const print = button("print", say("story.print"), printRecap, { kind: "quiet", title: say("story.print.hint") });
export const storyNode = h(
  "section",
  { class: "story", "aria-labelledby": "story-title" },
  h(
    "header",
    { class: "side-head" },
    h("h2", { id: "story-title" }, say("story")),
    sums,
    recap,
    print,
  ),
  scroller,
  correction,
  announcer,
);

function showSums(shown) {
  storyNode.classList.toggle("sums", shown);
  sums.setAttribute("aria-pressed", shown);
  remember("sums", shown);
}
showSums(recall("sums", false));

const withNode = (chapter) => ({ ...chapter, node: chapterNode(chapter) });

function place() {
  const told = chapters.filter((chapter) => chapter.lines.length);
  told.forEach((chapter, index) => {
    const stamp = (some) => some?.node.firstChild.textContent;
    chapter.node.classList.toggle(
      "same-moment",
      stamp(chapter) === stamp(told[index - 1]) && !told[index - 1].node.matches(".days"),
    );
  });
  arrange(
    list,
    told.map((chapter) => chapter.node),
  );
  empty.hidden = told.length > 0;
  older.hidden = !(chapters.at(-1)?.number > 1);
}

async function loadOlder() {
  const oldest = chapters.at(-1);
  if (!(oldest?.number > 1)) return;
  const earlier = (await ask("story", { before: oldest.number }).catch(complain)) ?? [];
  if (chapters.at(-1) !== oldest) return;
  chapters.push(...earlier.map(withNode));
  place();
}

export function drawStory() {
  const { revision, head, latest } = store.screen;
  if (revision === toldRevision) return;
  // One change can only have touched the newest chapter. After several, any may differ.
  const follows = toldRevision !== null && revision === toldRevision + 1;
  toldRevision = revision;
  chapters = [
    ...(latest ? [withNode(latest)] : []),
    ...(follows ? chapters.filter((chapter) => chapter.number < head) : []),
  ];
  place();
  scroller.scrollTop = 0;
  if (follows)
    announcer.textContent =
      latest?.lines
        .slice(-6)
        .map((line) => line.brief)
        .join(" ") ?? "";
  if (chapters.length === 1) loadOlder();
}
