// @ts-check
// The journal of one character, or the lines that hold some words: the newest moment on top.
import { menu, text } from "../kit/controls.js";
import { h } from "../kit/draw.js";
import { query } from "../kit/query.js";
import { columns, errorLine, muted, quietButton } from "../kit/widgets.js";
import { groupBy } from "../lib.js";
import { cards, say, store } from "../screen/store.js";
import { chapter } from "../screen/story/chapter.js";
import { call } from "../transport.js";
import { panelOf, results } from "./pieces.js";

const [PAGE_LINES, MOST_LINES, LONGEST_SEARCH] = [80, 2000, 200];
const TYPING_MS = 200;

/** @param {View.JournalPage} page */
function byMoment({ lines, has_older }) {
  const moments = [...groupBy(lines, ({ day, hour }) => `${day} ${hour}`).values()].reverse();
  const told = { title: "", counts: null, summed: [], omitted: 0 };
  return { has_older, chapters: moments.map((lines) => ({ number: 0, corrects: false, told: { ...told, lines } })) };
}

/** @type {Kit.Panel} */
export function panel({ who = [] }) {
  let last = PAGE_LINES;
  const everyone = () => [
    { id: "", label: say("journal.everyone") },
    ...cards().map(({ name }) => ({ id: name, label: name })),
  ];
  const whose = menu(say("journal.whose"), everyone, who[0], { onchange: () => (last = PAGE_LINES) });
  /** @param {HTMLElement} box */
  const onshow = (box) => !who.length && box.focus();
  const search = text(say("journal.search"), { type: "search", maxlength: LONGEST_SEARCH, onshow });
  const ask = query(
    (/** @type {{who?: string, search?: string, last: number}} */ asked) => call("journal", asked).then(byMoment),
    () => (search.value ? TYPING_MS : 0),
  );
  const older = () =>
    last < MOST_LINES
      ? quietButton("down", say("story.older"), () => (last = Math.min(2 * last, MOST_LINES)))
      : muted(say("journal.too-many", { count: MOST_LINES }));
  return () => {
    const { answer, error, isStale } = ask({ who: whose.value, search: search.value, last }, store.screen.revision);
    const found = answer?.chapters.map((one) => chapter(one));
    return panelOf(
      columns(whose, search),
      error && errorLine(error),
      results(
        isStale,
        h("div", { class: "pn-journal" }, found),
        found?.length === 0 && muted(say("journal.nothing")),
        answer?.has_older && older(),
      ),
    );
  };
}
