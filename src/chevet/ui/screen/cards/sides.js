// @ts-check
// The table's two sides, the party and the NPCs.
import { h, recall, remember } from "../../lib.js";
import { arrange, button, redraw } from "../dom.js";
import { openPanel } from "../drawer.js";
import { openForm } from "../kit/form.js";
import { act, cards, names, party, say, select, store } from "../store.js";
import { drawCard } from "./card.js";

/** @param {boolean} npc */
const addForm = (npc) => openForm("add", { npc, title: say(npc ? "add.npc" : "add.pc") });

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

/** @param {"party" | "npcs"} key */
function side(key) {
  const npc = key === "npcs";
  let compact = recall(`compact.${key}`, npc);
  /** @type {Map<string, HTMLElement>} */
  let nodes = new Map();
  const [head, list] = [h("header", { class: "side-head" }), h("div", { class: "cards" })];
  const members = () => cards().filter((card) => card.npc === npc);

  function flip() {
    compact = !compact;
    remember(`compact.${key}`, compact);
    draw();
  }

  /** @param {View.Card[]} some */
  function drawHead(some) {
    const [able, dead] = [false, true].map((isDead) => names(some.filter((card) => card.dead === isDead)));
    const isChosen = some.some((card) => store.selection.includes(card.name));
    /** @param {string} symbol @param {string} phrase @param {() => unknown} onclick */
    const quiet = (symbol, phrase, onclick) =>
      button(symbol, say(phrase), onclick, { kind: "quiet", "data-key": symbol });
    const whenFit = () => openPanel("prognosis", { who: party(), goal: "fit" });
    redraw(head, [able, dead, isChosen, compact], () => [
      h("h2", { id: `${key}-title` }, say(key), some.length > 0 && h("small", {}, ` ${some.length}`)),
      !npc && able.length > 0 && quiet("heart", "when-fit", whenFit),
      npc && dead.length > 0 && quiet("trash", "clear-dead", () => act({ verb: "dismiss", who: dead })),
      isChosen
        ? quiet("check", "select.none", () => select([]))
        : able.length > 1 && quiet("check", "select.all", () => select([...store.selection, ...able])),
      some.length > 0 && quiet("rows", compact ? "view.cards" : "view.rows", flip),
      quiet("plus", npc ? "add.npc" : "add.pc", () => addForm(npc)),
    ]);
  }

  function draw() {
    const [some, chosen] = [members(), new Set(store.selection)];
    drawHead(some);
    nodes = new Map(some.map(({ name }) => [name, nodes.get(name) ?? h("article", { "aria-label": name })]));
    const drawn = [...nodes.values()];
    for (const [index, card] of some.entries())
      drawCard(drawn[index], card, { selected: chosen.has(card.name), compact });
    list.classList.toggle("rows", compact);
    arrange(list, some.length || npc ? drawn : [welcome]);
  }

  return { node: h("section", { class: key, "aria-labelledby": `${key}-title` }, head, list), draw, members };
}

const all = [side("party"), side("npcs")];
export const sides = h(
  "div",
  { class: "table" },
  all.map(({ node }) => node),
);
export const shownCards = () => all.flatMap(({ members }) => members());

/** @type {string | undefined} */
let turn;

export function drawSides() {
  for (const { draw } of all) draw();
  const { combat } = store.screen.board;
  // Only where the party scrolls by itself: on a phone, the page would jump away from the button.
  if (combat?.turn !== turn && getComputedStyle(sides).overflowY === "auto")
    sides.querySelector(".turn")?.scrollIntoView({ block: "nearest" });
  turn = combat?.turn;
}
