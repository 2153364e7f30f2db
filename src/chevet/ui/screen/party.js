// The characters: a card each, or a compact row for a crowd.
import { icon } from "../icons.js";
import { h, percent, recall, remember } from "../lib.js";
import { once } from "../taps.js";
import { arrange, button, effectIcon, redraw } from "./dom.js";
import { openPanel } from "./drawer.js";
import { addForm, openActions, openForm, openTag } from "./menus.js";
import { act, cards, knows, names, party, say, select, store, toggleSelected } from "./store.js";

const minus = (value) => String(value).replace("-", "−");

function health(card) {
  const share = Math.max(0, card.pv) / card.pv_max;
  const segment = (points, kind) => h("span", { class: kind, style: { width: `${(100 * points) / card.pv_max}%` } });
  return [
    h(
      "p",
      { class: "pv" },
      h("strong", {}, minus(card.pv)),
      h("span", { class: "muted" }, `/${card.pv_max}`, h("span", { class: "unit" }, ` ${say("pv")}`)),
    ),
    h(
      "div",
      { class: "meter", "aria-hidden": true },
      segment(Math.max(0, card.pv), share <= 0.25 ? "bad" : share <= 0.5 ? "warn" : ""),
      card.wounds.map((wound) => segment(wound.value, `wound ${wound.id}`)),
    ),
  ];
}

function tagButton(card, tag) {
  const props = { type: "button", class: `tag ${tag.kind} ${tag.secret ? "secret" : ""}`, "data-key": `tag ${tag.id}` };
  const aside = [tag.secret && say("secret"), tag.time].filter(Boolean).join(", ");
  return h(
    "button",
    { ...props, onclick: () => openTag(card.name, tag) },
    tag.secret ? icon("secret") : effectIcon(tag),
    h("span", {}, tag.label, aside && [" ", h("small", {}, aside)]),
  );
}

function states(card) {
  const state = (kind, symbol, key) => h("span", { class: `tag ${kind}` }, icon(symbol), say(key));
  if (card.dead) return [state("muted", "skull", "dead")];
  return [
    card.down ? state("bad", "fall", "down") : !card.can_act && state("bad", "close", "cannot-act"),
    card.tags.map((tag) => tagButton(card, tag)),
  ];
}

function offerButton({ label, command, chance }) {
  const words = [label, chance !== null && h("small", {}, ` ${say("chance", { chance: percent(chance) })}`)];
  return button(
    "spark",
    words,
    once(() => act(command, { tied: true })),
    { kind: "offer", "data-key": label },
  );
}

function deathButton(card) {
  const declare = () => act({ verb: "set", who: [card.name], fields: { dead: true } });
  return button("skull", say("mark-dead"), declare, { kind: "danger", "data-key": "dead" });
}

function facts(card) {
  const gauge = ({ label, value, maximum }) =>
    h("span", {}, `${label} `, h("b", {}, maximum === null ? value : `${value}/${maximum}`));
  const wound = ({ id, label, value }) =>
    h("span", { class: "lost" }, h("i", { class: `wound ${id}` }), `${label} `, h("b", {}, `−${value}`));
  return h(
    "p",
    { class: "facts" },
    card.gauges.map(gauge),
    card.wounds.map(wound),
    card.manual && h("span", {}, icon("dice"), ` ${say("real-dice")}`),
  );
}

function remarks(card) {
  const lines = [
    ...card.modifiers.map(({ text, source }) => h("li", {}, text, h("span", { class: "muted" }, ` · ${source}`))),
    ...card.notes.map((note) => h("li", {}, note)),
    ...card.symptoms.map((symptom) => h("li", { class: "symptom" }, symptom)),
  ];
  return lines.length > 0 && !card.dead && h("ul", { class: "remarks" }, lines);
}

function actions(card, compact) {
  const who = [card.name];
  const action = (symbol, key, onclick) =>
    button(symbol, say(key), onclick, {
      kind: "quiet",
      "data-key": key,
      "aria-label": `${say(key)} — ${card.name}`,
      title: say(key),
    });
  const needsAid = knows("first-aid") && !store.screen.board.combat && card.sources.some((source) => !source.treated);
  const care = needsAid
    ? action("bandage", "card.aid", () => openForm("first-aid", { who }))
    : action("flask", "card.apply", () => openForm("apply", { who }));
  return h(
    "div",
    { class: "actions" },
    !card.dead && action("sword", "form.damage", () => openForm("damage", { who })),
    !card.dead && !compact && [care, action("chart", "panel.prognosis", () => openPanel("prognosis", { who }))],
    action("more", "more", () => openActions(who)),
  );
}

function drawCard(card, selected, compact) {
  const props = {
    type: "button",
    class: "name",
    "aria-pressed": selected,
    "data-key": "name",
    onclick: () => toggleSelected(card.name),
  };
  const fallen = card.down && !card.dead && deathButton(card);
  // A row says more only on its own turn, when the GM needs it.
  const full = !compact || card.his_turn;
  return [
    h("h3", {}, h("button", props, h("span", { class: "box" }, icon("check")), h("span", {}, card.name))),
    card.his_turn && h("span", { class: "turn-mark" }, say("his-turn")),
    health(card),
    full && facts(card),
    h("div", { class: "tags" }, states(card), compact && fallen),
    h("div", { class: "offers" }, card.offers.map(offerButton), !compact && fallen),
    full && remarks(card),
    actions(card, compact),
  ];
}

function side(npc) {
  const key = npc ? "npcs" : "party";
  let compact = recall(`compact.${key}`, npc);
  const nodes = new Map();
  const [head, list] = [h("header", { class: "side-head" }), h("div", { class: "cards" })];
  const flip = () => {
    remember(`compact.${key}`, (compact = !compact));
    draw();
  };

  function drawHead(members) {
    const able = names(members.filter((card) => !card.dead));
    const dead = names(members.filter((card) => card.dead));
    const isChosen = members.some((card) => store.selection.includes(card.name));
    const quiet = (symbol, phrase, onclick) =>
      button(symbol, say(phrase), onclick, { kind: "quiet", "data-key": symbol });
    redraw(head, [able, dead, isChosen, compact], () => [
      h("h2", { id: `${key}-title` }, say(key), members.length > 0 && h("small", {}, ` ${members.length}`)),
      !npc &&
        able.length > 0 &&
        quiet("heart", "when-fit", () => openPanel("prognosis", { who: party(), goal: "fit" })),
      npc && dead.length > 0 && quiet("trash", "clear-dead", () => act({ verb: "dismiss", who: dead })),
      (able.length > 1 || isChosen) &&
        quiet("check", isChosen ? "select.none" : "select.all", () =>
          select(isChosen ? [] : [...store.selection, ...able]),
        ),
      members.length > 0 && quiet("rows", compact ? "view.cards" : "view.rows", flip),
      quiet("plus", npc ? "add.npc" : "add.pc", () => addForm(npc)),
    ]);
  }

  function cardNode(card) {
    if (!nodes.has(card.name)) nodes.set(card.name, h("article", { "aria-label": card.name }));
    const [node, selected] = [nodes.get(card.name), store.selection.includes(card.name)];
    const looks = { selected, compact, turn: card.his_turn, dead: card.dead, down: card.down };
    node.className = ["character", ...Object.keys(looks).filter((look) => looks[look])].join(" ");
    redraw(node, [card, looks, Boolean(store.screen.board.combat)], () => drawCard(card, selected, compact));
    return node;
  }

  const welcome = h(
    "div",
    { class: "card stack welcome" },
    h("p", {}, say("welcome")),
    h(
      "div",
      { class: "row" },
      button("plus", say("welcome.add"), () => addForm(false), { kind: "primary" }),
      button("upload", say("welcome.import"), () => openPanel("exchange")),
    ),
  );

  function draw() {
    const members = cards().filter((card) => card.npc === npc);
    drawHead(members);
    list.classList.toggle("rows", compact);
    arrange(list, members.length || npc ? members.map(cardNode) : [welcome]);
  }

  return { node: h("section", { "aria-labelledby": `${key}-title` }, head, list), draw };
}

const sides = [side(false), side(true)];
export const partyNodes = sides.map(({ node }) => node);
export const drawParty = () => sides.forEach(({ draw }) => draw());
