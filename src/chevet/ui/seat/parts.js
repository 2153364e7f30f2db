// @ts-check
// What the phone and the TV both draw. All of it comes filtered from the application.
import { icon } from "../icons.js";
import { h, t } from "../lib.js";
import { follow } from "../transport.js";

/** @typedef {import("../lib.js").Child} Child */

/** @type {Record<string, string>} */
const TAG_ICONS = { poison: "flask", disease: "disease", hazard: "alert", effect: "spark" };
// Beyond this many, copies that look the same are drawn as one.
const CROWD = 24;

/** @type {(element: HTMLElement, ...children: Child[]) => void} */
export const fill = (element, ...children) => element.replaceChildren(...h("div", {}, children).childNodes);
/** @type {(title: string, ...children: Child[]) => HTMLElement} */
export const section = (title, ...children) => h("section", { class: "stack" }, h("h2", {}, title), children);

/** @param {View.Card} card */
export const pv = (card) =>
  h("p", { class: "pv" }, h("strong", {}, String(card.pv).replace("-", "−")), ` / ${card.pv_max} ${t("web.seat.pv")}`);

/** @param {View.Card} card */
export function meter(card) {
  const share = Math.max(0, card.pv ?? 0) / Math.max(1, card.pv_max ?? 1);
  const tone = share <= 0.25 ? "bad" : share <= 0.5 ? "warn" : "";
  return h("div", { class: `meter ${tone}`, "aria-hidden": true }, h("span", { style: { width: `${100 * share}%` } }));
}

/** @type {(card: View.Card, first?: Child) => Child} */
export function tags(card, first) {
  const state = card.dead ? "dead" : card.down ? "down" : card.can_act ? null : "cannot-act";
  const all = [
    first,
    state && h("li", { class: "tag bad" }, icon(card.dead ? "skull" : "alert"), t(`web.seat.${state}`)),
    ...card.tags.map(({ kind, label, time }) =>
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
    { class: `card figure ${card.his_turn ? "on-turn" : ""} ${card.dead || card.down ? "fallen" : ""}` },
    h("div", { class: "line" }, h("h3", {}, card.name), known && pv(card)),
    known && meter(card),
    tags(card, card.his_turn && h("li", { class: "playing" }, icon("sword"), t("web.seat.playing"))),
    remarks(card),
  );
}

/** @param {View.Card[]} npcs */
function folded(npcs) {
  /** @type {Map<string, { first: View.Card, kind: string, count: number }>} */
  const alike = new Map();
  for (const card of npcs) {
    const kind = card.name.replace(/-\d+$/, "");
    const looks = JSON.stringify({ ...card, name: kind });
    const { first = card, count = 0 } = alike.get(looks) ?? {};
    alike.set(looks, { first, kind, count: count + 1 });
  }
  return [...alike.values()].map(({ first, kind, count }) =>
    count > 1 ? { ...first, name: `${kind} × ${count}` } : first,
  );
}

// The heroes under `title`, then those around them.
/** @type {(title: string, cards: View.Card[]) => Child} */
export function figures(title, cards) {
  const [heroes, npcs] = [cards.filter((card) => !card.npc), cards.filter((card) => card.npc)];
  return [
    heroes.length > 0 && section(title, h("ul", { class: "figures party" }, heroes.map(figure))),
    npcs.length > 0 &&
      section(
        t("web.seat.npcs"),
        h("ul", { class: "figures npcs" }, (npcs.length > CROWD ? folded(npcs) : npcs).map(figure)),
      ),
  ];
}

/** @param {View.Told[]} lines */
export function story(lines) {
  /** @type {(line: View.Told, index: number) => HTMLElement} */
  const told = (line, index) =>
    h(
      "li",
      {},
      line.when !== lines[index - 1]?.when && h("small", { class: "muted when" }, line.when),
      h("p", { class: `told tone-${line.tone}` }, line.text),
    );
  return section(
    t("web.seat.story"),
    lines.length ? h("ol", { id: "story" }, lines.map(told)) : h("p", { class: "muted" }, t("web.seat.no-story")),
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
/** @type {(main: HTMLElement, draw: (view: View.SeatView) => void) => void} */
export function sit(main, draw) {
  const banner = h("p", { class: "lost", role: "status" });
  document.body.prepend(banner, main);
  /** @param {string} text */
  const say = (text) => {
    if (banner.textContent !== text) banner.textContent = text;
  };
  /** @param {View.SeatView} view */
  const show = (view) => {
    document.title = `${view.who || view.campaign} · Chevet`;
    draw(view);
  };
  follow("seat", show, {
    onLink: (up, refused) => say(up ? "" : (refused?.message ?? t("web.seat.lost"))),
    onEnd: (refused) => {
      say("");
      fill(main, h("p", { class: "card farewell", role: "alert" }, refused.message));
    },
  });
}
