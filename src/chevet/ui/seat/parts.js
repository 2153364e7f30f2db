// What the phone and the TV both draw. All of it comes filtered from the server.
import { icon } from "../icons.js";
import { h, t } from "../lib.js";
import { follow as followView } from "../transport.js";

const TAG_ICONS = { poison: "flask", disease: "disease", hazard: "alert" };

export const fill = (element, ...children) => element.replaceChildren(...children.flat().filter(Boolean));
export const section = (title, ...children) => h("section", { class: "stack" }, h("h2", {}, title), children);

export const pv = (card) => h("p", { class: "pv" }, h("strong", {}, String(card.pv).replace("-", "−")), ` / ${card.pv_max} ${t("web.seat.pv")}`);

export function meter(card) {
  const share = Math.max(0, card.pv) / Math.max(1, card.pv_max);
  const tone = share <= 0.25 ? "bad" : share <= 0.5 ? "warn" : "";
  return h("div", { class: `meter ${tone}`, "aria-hidden": true }, h("span", { style: { width: `${100 * share}%` } }));
}

export function tags(card, first) {
  const state = card.dead ? "dead" : card.down ? "down" : card.can_act ? null : "cannot-act";
  const all = [
    first,
    state && h("li", { class: "tag bad" }, icon(card.dead ? "skull" : "alert"), t(`web.seat.${state}`)),
    ...card.tags.map((tag) =>
      h("li", { class: `tag ${tag.kind}` }, TAG_ICONS[tag.kind] && icon(TAG_ICONS[tag.kind]), h("span", {}, tag.label, tag.time && h("small", {}, ` · ${tag.time}`))),
    ),
  ].filter(Boolean);
  return all.length > 0 && h("ul", { class: "row tags" }, all);
}

function figure(card) {
  const known = card.pv !== null;
  return h(
    "li",
    { class: `card figure ${card.his_turn ? "on-turn" : ""} ${card.dead || card.down ? "fallen" : ""}` },
    h("div", { class: "line" }, h("h3", {}, card.name), known && pv(card)),
    known && meter(card),
    tags(card, card.his_turn && h("li", { class: "playing" }, icon("sword"), t("web.seat.playing"))),
  );
}

export const figures = (title, cards, kind) => cards.length > 0 && section(title, h("ul", { class: `figures ${kind}` }, cards.map(figure)));

export function story(lines) {
  if (!lines.length) return h("p", { class: "muted" }, t("web.seat.no-story"));
  const told = (line, index) =>
    h("li", {}, line.when !== lines[index - 1]?.when && h("small", { class: "muted when" }, line.when), h("p", { class: `told tone-${line.tone}` }, line.text));
  return h("ol", { id: "story" }, lines.map(told));
}

export function turnText({ board: { combat }, turn, who }) {
  if (!combat) return [];
  const whose = combat.turn === who ? t("web.seat.your-turn") : turn;
  return [icon("sword"), h("strong", {}, whose), h("span", { class: "muted" }, t("web.seat.round", combat))];
}

// Draws each view as it comes, and says so when the connection or the seat is lost.
export function follow(main, draw) {
  const banner = h("p", { class: "lost", role: "status" });
  document.body.prepend(banner, main);
  const say = (text) => {
    if (banner.textContent !== text) banner.textContent = text;
  };
  followView("seat", draw, {
    onLink: (up, refused) => say(up ? "" : (refused?.message ?? t("web.seat.lost"))),
    onEnd: (refused) => {
      say("");
      fill(main, h("p", { class: "card farewell", role: "alert" }, refused.message));
    },
  });
}
