// @ts-check
// A searchable list of conditions, hazards and toxins, each with its danger for the character concerned.
import { icon } from "../../icons.js";
import { choiceNeeded, control } from "../../kit/controls.js";
import { focusOn, h } from "../../kit/draw.js";
import { query } from "../../kit/query.js";
import { footnote, labelled, muted, pressable, quietButton, textBox } from "../../kit/widgets.js";
import { estimate, fold, groupBy, page } from "../../lib.js";
import { call } from "../../transport.js";
import { effectIcon } from "../pieces.js";
import { say, selected, store } from "../store.js";

// Of several, the one with the fewest PV.
function frailest() {
  const able = selected().filter((card) => !card.dead && !card.down);
  return able.sort((one, other) => (one.pv ?? 0) - (other.pv ?? 0))[0]?.name;
}

/** @param {View.DangerTo} danger */
function dangerBadge({ down, exact, within }) {
  const level = down >= 0.25 ? "bad" : down >= 0.01 ? "warn" : "muted";
  const figure = estimate(down, exact);
  return h("span", { class: level, title: say("danger.within", { within }) }, level === "bad" && icon("skull"), figure);
}

let count = 0;

/**
 * @param {string} label
 * @param {string[]} kinds
 * @param {{initial?: string, required?: boolean, danger?: boolean}} how
 */
export function picker(label, kinds, { initial, required = true, danger = false } = {}) {
  const entries = kinds.flatMap((kind) =>
    store.options.effects
      .filter((effect) => effect.kind === kind)
      .sort((one, other) => one.label.localeCompare(other.label, page.language)),
  );
  const id = `search-${++count}`;
  let [picked, search] = [entries.find((entry) => entry.id === initial), ""];
  /** @type {Map<string, View.DangerTo | null>} by character and peril */
  const dangers = new Map();
  // One at a time, those in view first, so that the table's own requests never wait behind a crowd.
  const weigh = query(async (/** @type {{who: string, peril: string}} */ asked) =>
    dangers.set(`${asked.who},${asked.peril}`, await call("danger", asked).catch(() => null)),
  );

  function matching() {
    const words = fold(search).split(" ");
    return entries.filter((entry) => words.every((word) => fold(`${entry.label} ${entry.id}`).includes(word)));
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (event.key !== "Enter") return;
    event.preventDefault();
    if (search.trim() && matching().length) pick(matching()[0]);
  }

  /** @param {View.Option | undefined} entry */
  function pick(entry) {
    picked = entry === picked ? undefined : entry;
    focusOn(picked ? ".form > footer .primary" : `#${id}`);
  }

  function view() {
    const [who, found] = [danger && frailest(), picked ? [picked] : matching()];
    const next = found.find((entry) => entry.kind !== "condition" && !dangers.has(`${who},${entry.id}`));
    weigh(who && next && { who, peril: next.id });
    /** @param {View.Option} entry */
    const option = (entry) => {
      const [props, weighed] = [
        { key: entry, class: `option ${entry.kind}`, "aria-pressed": entry === picked },
        dangers.get(`${who},${entry.id}`),
      ];
      const figure = h("small", { class: "danger" }, weighed && dangerBadge(weighed));
      return pressable(props, () => pick(entry), effectIcon(entry), h("span", {}, entry.label), figure);
    };
    if (picked)
      return h(
        "div",
        { class: "picker chosen" },
        option(picked),
        quietButton(null, say("change"), () => pick(picked)),
      );
    const sections = [...groupBy(found, ({ kind }) => kind)].map(([kind, some]) => [
      kinds.length > 1 && h("h3", {}, say(`kinds.${kind}`)),
      some.map(option),
    ]);
    return h(
      "div",
      { class: "field picker", ...choiceNeeded(required, label) },
      labelled(
        label,
        textBox(search, (typed) => (search = typed), { id, type: "search", placeholder: say("search"), onkeydown }),
      ),
      footnote(who && say("danger.legend", { who })),
      h("div", { class: "options" }, sections, !found.length && muted(say("no-match"))),
    );
  }

  return control(() => picked?.id, {
    id,
    view,
    get traits() {
      return [picked?.id, picked?.kind];
    },
  });
}
