// @ts-check
// The table's sides: the party, the NPCs, and those who wait offstage.
import { h, recall, remember } from "../../lib.js";
import { arrange, button, redraw } from "../dom.js";
import { openPanel } from "../drawer.js";
import { openForm } from "../kit/form.js";
import { act, cards, names, party, say, select, store } from "../store.js";
import { drawCard } from "./card.js";
import { crowdsOf, drawCrowd } from "./crowd.js";

// A folded crowd still shows those of its members who are selected, unless they are more than this.
const MOST_PICKED_OUT = 12;

/** @param {View.Card} card */
const sideOf = (card) => (card.offstage ? "offstage" : card.npc ? "npcs" : "party");
/** @param {boolean} npc */
const addForm = (npc) => openForm("add", { npc, title: say(npc ? "add.npc" : "add.pc") });
/** @param {string} symbol @param {string} phrase @param {() => unknown} onclick */
const quiet = (symbol, phrase, onclick) => button(symbol, say(phrase), onclick, { kind: "quiet", "data-key": symbol });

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

/** @param {ReturnType<typeof sideOf>} key */
function side(key) {
  let compact = recall(`compact.${key}`, key !== "party");
  /** @type {Map<string, HTMLElement>} */
  let nodes = new Map();
  /** @type {View.Card[]} */
  let shown = [];
  const unfolded = new Set();
  const [head, list] = [h("header", { class: "side-head" }), h("div", { class: "cards" })];
  const node = h("section", { class: key, "aria-labelledby": `${key}-title` }, head, list);

  function flip() {
    compact = !compact;
    remember(`compact.${key}`, compact);
    draw();
  }

  /** @param {View.Card[]} some @param {Set<string>} chosen */
  function drawHead(some, chosen) {
    const [able, dead] = [false, true].map((isDead) => names(some.filter((card) => card.dead === isDead)));
    const isChosen = some.some((card) => chosen.has(card.name));
    const whenFit = () => openPanel("prognosis", { who: party(), goal: "fit" });
    redraw(head, [able, dead, isChosen, compact], () => [
      h("h2", { id: `${key}-title` }, say(key), some.length > 0 && h("small", {}, ` ${some.length}`)),
      key === "party" && able.length > 0 && quiet("heart", "when-fit", whenFit),
      key === "npcs" && dead.length > 0 && quiet("trash", "clear-dead", () => act({ verb: "dismiss", who: dead })),
      key === "offstage" && able.length > 1 && quiet("eye", "enter.all", () => act({ verb: "enter", who: able })),
      isChosen
        ? quiet("check", "select.none", () => select([]))
        : able.length > 1 && quiet("check", "select.all", () => select([...store.selection, ...able])),
      some.length > 0 && quiet("rows", compact ? "view.cards" : "view.rows", flip),
      key !== "offstage" && quiet("plus", key === "npcs" ? "add.npc" : "add.pc", () => addForm(key === "npcs")),
    ]);
  }

  function draw() {
    const [some, chosen] = [cards().filter((card) => sideOf(card) === key), new Set(store.selection)];
    const before = nodes;
    nodes = new Map();
    shown = [];
    /** @param {string} id @param {string} name */
    const article = (id, name) => {
      const kept = before.get(id) ?? h("article", { "aria-label": name, class: "crowd" });
      nodes.set(id, kept);
      return kept;
    };
    /** @param {View.Card} card */
    const place = (card) => {
      shown.push(card);
      drawCard(article(card.name, card.name), card, { selected: chosen.has(card.name), compact });
    };
    const crowds = crowdsOf(some);
    const gathered = new Set(crowds.flatMap(({ members }) => members));
    some.filter((card) => !gathered.has(card)).forEach(place);
    for (const crowd of crowds) {
      const { name, members } = crowd;
      const toggle = () => (unfolded.delete(name) || unfolded.add(name)) && draw();
      // No character's name has a comma.
      drawCrowd(article(`${name},`, name), crowd, unfolded.has(name), toggle);
      const isPickedOut = (/** @type {View.Card} */ card) => chosen.size <= MOST_PICKED_OUT && chosen.has(card.name);
      members.filter((card) => unfolded.has(name) || card.his_turn || isPickedOut(card)).forEach(place);
    }
    drawHead(some, chosen);
    node.hidden = key === "offstage" && !some.length;
    list.classList.toggle("rows", compact);
    arrange(list, some.length || key !== "party" ? [...nodes.values()] : [welcome]);
  }

  return { node, draw, shown: () => shown };
}

const all = [side("party"), side("npcs"), side("offstage")];
export const sides = h("div", { class: "table" }, h("div", {}, all[0].node), h("div", {}, all[1].node, all[2].node));
export const shownCards = () => all.flatMap(({ shown }) => shown());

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
