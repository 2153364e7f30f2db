// @ts-check
// The table's sides: the party, the NPCs, and those who wait offstage.
import { h } from "../../kit/draw.js";
import { button, looseRow, quietButton } from "../../kit/widgets.js";
import { recall, remember } from "../../lib.js";
import { openPanel } from "../drawer.js";
import { openForm } from "../kit/form.js";
import { act, cards, names, party, say, select, store } from "../store.js";
import { characterCard } from "./card.js";
import { crowdRow, crowdsOf } from "./crowd.js";
import { sharedBy, sharedLines } from "./shared.js";

// A folded crowd still shows those of its members who are selected, unless they are more than this.
const MOST_PICKED_OUT = 12;

/** @param {View.Card} card */
const sideOf = (card) => (card.offstage ? "offstage" : card.npc ? "npcs" : "party");
/** @param {boolean} npc */
const addForm = (npc) => openForm("add", { npc, title: say(npc ? "add.npc" : "add.pc") });
/** @param {string} symbol @param {string} phrase @param {() => unknown} onclick */
const quiet = (symbol, phrase, onclick) => quietButton(symbol, say(phrase), onclick, { key: symbol });

const welcome = h(
  "div",
  { class: "card stack welcome" },
  h("p", {}, say("welcome")),
  looseRow(
    button("plus", say("welcome.add"), () => addForm(false), { kind: "primary" }),
    button("upload", say("welcome.import"), () => openPanel("exchange")),
  ),
);

/** @param {ReturnType<typeof sideOf>} key */
function side(key) {
  let compact = recall(`compact.${key}`, key !== "party");
  const unfolded = new Set();

  function flip() {
    compact = !compact;
    remember(`compact.${key}`, compact);
  }

  /** @param {View.Card[]} some @param {Set<string>} chosen */
  function head(some, chosen) {
    const [able, dead] = [false, true].map((isDead) => names(some.filter((card) => card.dead === isDead)));
    const isChosen = some.some((card) => chosen.has(card.name));
    const title = { id: `${key}-title`, class: key === "party" && "sr-only" };
    const whenFit = () => openPanel("prognosis", { who: party(), goal: "fit" });
    return [
      h("h2", title, say(key), some.length > 0 && h("small", {}, ` ${some.length}`)),
      key === "party" && able.length > 0 && !store.screen.board.combat && quiet("heart", "when-fit", whenFit),
      key === "npcs" && dead.length > 0 && quiet("trash", "clear-dead", () => act({ verb: "dismiss", who: dead })),
      key === "offstage" && able.length > 1 && quiet("eye", "enter.all", () => act({ verb: "enter", who: able })),
      isChosen
        ? quiet("check", "select.none", () => select([]))
        : able.length > 1 && quiet("check", "select.all", () => select([...store.selection, ...able])),
      some.length > 0 && quiet("rows", compact ? "view.cards" : "view.rows", flip),
      key !== "offstage" && quiet("plus", key === "npcs" ? "add.npc" : "add.pc", () => addForm(key === "npcs")),
    ];
  }

  return () => {
    const [some, chosen] = [cards().filter((card) => sideOf(card) === key), new Set(store.selection)];
    const shared = key === "party" ? sharedBy(some) : undefined;
    /** @param {View.Card} card */
    const place = (card) => shown.push(card) && characterCard(card, chosen.has(card.name), compact, shared);
    const isPickedOut = (/** @type {View.Card} */ card) => chosen.size <= MOST_PICKED_OUT && chosen.has(card.name);
    const crowds = crowdsOf(some);
    const gathered = new Set(crowds.flatMap(({ members }) => members));
    const list = [
      some.filter((card) => !gathered.has(card)).map(place),
      crowds.map((crowd) => [
        crowdRow(crowd, unfolded.has(crowd.name), () => unfolded.delete(crowd.name) || unfolded.add(crowd.name)),
        crowd.members.filter((card) => unfolded.has(crowd.name) || card.his_turn || isPickedOut(card)).map(place),
      ]),
    ];
    const header = h("header", { class: "side-head" }, head(some, chosen));
    const grid = h("div", { class: compact ? "cards rows" : "cards" }, some.length || key !== "party" ? list : welcome);
    return h(
      "section",
      { class: key, "aria-labelledby": `${key}-title`, hidden: key === "offstage" && !some.length },
      // The heroes need no title above them, and what is seldom done to them can wait below.
      shared ? [grid, sharedLines(shared), header] : [header, grid],
    );
  };
}

/** @type {View.Card[]} in the order of the digits that select them */
let shown = [];
export const shownCards = () => shown;
const [heroes, npcs, offstage] = [side("party"), side("npcs"), side("offstage")];

export function sides() {
  shown = [];
  return h("div", { class: "table" }, h("div", {}, heroes), h("div", {}, npcs, offstage));
}
