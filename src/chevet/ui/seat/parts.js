// @ts-check
// What the phone and the TV both draw. All of it comes filtered from the application.
import { icon } from "../icons.js";
import { draw, h, show } from "../kit/draw.js";
import { healthMeter, muted, section } from "../kit/widgets.js";
import { groupBy, minus, t } from "../lib.js";
import { follow } from "../transport.js";

/** @type {Record<string, string>} */
const TAG_ICONS = { poison: "flask", disease: "disease", hazard: "alert", effect: "spark" };
// Beyond this many, copies that look the same are drawn as one.
const CROWD = 24;

/** @param {View.Card} card */
export const pv = (card) =>
  h(
    "p",
    { class: "pv" },
    h("strong", {}, minus(card.pv)),
    ` / ${card.pv_max} ${t("web.seat.pv")}`,
    card.absorbs > 0 && ` + ${t("screen.absorbs.count", { count: card.absorbs })}`,
  );

/** @type {(card: View.Card, first?: Kit.Child) => Kit.Child} */
export function tags(card, first) {
  const state = card.dead ? "dead" : card.down ? "down" : card.can_act ? null : "cannot-act";
  const all = [
    first,
    state && h("li", { class: "tag bad" }, icon(card.dead ? "skull" : "alert"), t(`web.seat.${state}`)),
    ...(card.dead ? [] : card.tags).map(({ kind, label, time }) =>
      h(
        "li",
        { class: `tag ${kind}` },
        TAG_ICONS[kind] && icon(TAG_ICONS[kind]),
        h("span", {}, label, time && h("small", {}, ` · ${time}`)),
      ),
    ),
  ].filter(Boolean);
  return all.length > 0 && h("ul", { class: "row tags" }, all);
}

// The notes that the GM has made public.
/** @param {View.Card} card */
export const remarks = (card) => card.remarks.map(({ text }) => h("p", { class: "remark" }, text));

/** @param {View.Card} card */
function figure(card) {
  const known = card.pv !== null;
  return h(
    "li",
    {
      key: card.name,
      class: `card figure ${card.his_turn ? "on-turn" : ""} ${card.dead || card.down ? "fallen" : ""}`,
    },
    h("div", { class: "line" }, h("h3", {}, card.name), known && pv(card)),
    known && healthMeter(card),
    tags(card, card.his_turn && h("li", { class: "playing" }, icon("sword"), t("web.seat.playing"))),
    remarks(card),
  );
}

/** @param {View.Card[]} npcs */
function alikeAsOne(npcs) {
  /** @param {View.Card} card */
  const kindOf = ({ name }) => name.replace(/-\d+$/, "");
  const alike = groupBy(npcs, (card) => JSON.stringify({ ...card, name: kindOf(card) }));
  return [...alike.values()].map(([first, ...others]) =>
    others.length ? { ...first, name: `${kindOf(first)} × ${others.length + 1}` } : first,
  );
}

// The heroes under `title`, then those around them.
/** @type {(title: string, cards: View.Card[]) => Kit.Child} */
export function company(title, cards) {
  const [heroes, npcs] = [cards.filter((card) => !card.npc), cards.filter((card) => card.npc)];
  return [
    heroes.length > 0 && section(title, h("ul", { class: "figures party" }, heroes.map(figure))),
    npcs.length > 0 &&
      section(
        t("web.seat.npcs"),
        h("ul", { class: "figures npcs" }, (npcs.length > CROWD ? alikeAsOne(npcs) : npcs).map(figure)),
      ),
  ];
}

/** @param {View.Told[]} lines */
export function story(lines) {
  /** @type {(line: View.Told, index: number) => Kit.Child} */
  const told = (line, index) =>
    h(
      "li",
      {},
      line.when !== lines[index - 1]?.when && h("small", { class: "muted when" }, line.when),
      h("p", { class: `told tone-${line.tone}` }, line.text),
    );
  return section(
    t("web.seat.story"),
    lines.length ? h("ol", { id: "story" }, lines.map(told)) : muted(t("web.seat.no-story")),
  );
}

/** @param {View.SeatView} view */
export function turnText({ board: { combat }, turn, who }) {
  if (!combat) return [];
  const whose = who && combat.turn === who ? t("web.seat.your-turn") : turn;
  return [
    icon("sword"),
    h("strong", {}, whose),
    h("span", { class: "muted" }, t("web.seat.round", { round: combat.round })),
  ];
}

// Draws each view as it comes, and says so when the connection or the seat is lost.
/** @type {(kind: string, content: (view: View.SeatView) => Kit.Child, drawn?: () => void) => void} */
export function sit(kind, content, drawn) {
  /** @type {{view?: View.SeatView, lost?: string, end?: string}} */
  const seat = {};
  /** @param {typeof seat} news */
  const tell = (news) => {
    Object.assign(seat, news);
    draw();
  };
  const main = () =>
    seat.end ? h("p", { class: "card farewell", role: "alert" }, seat.end) : seat.view && content(seat.view);
  show(h("p", { class: "lost", role: "status" }, () => seat.lost));
  show(h("main", { class: kind }, main));
  /** @param {View.SeatView} view */
  const receive = (view) => {
    document.title = `${view.who || view.campaign} · Chevet`;
    tell({ view });
    drawn?.();
  };
  follow("seat", receive, {
    onLink: (up, refused) => (!up || seat.lost) && tell({ lost: up ? "" : (refused?.message ?? t("web.seat.lost")) }),
    onEnd: ({ message }) => tell({ lost: "", end: message }),
  });
}
