// @ts-check
// A team's food and water, and the days that they will last.
import { h } from "../../lib.js";
import { afterwards } from "../kit/afterwards.js";
import * as kit from "../kit/controls.js";
import { register } from "../kit/registry.js";
import { cardsOf, partyGroup, say, store, teamGroup, teams } from "../store.js";

// As the board names the party's stock, in any language.
const PARTY = "party";
const NEEDS = ["food", "water"];
const RESTOCKED_DAYS = [1, 3, 7];

/** It follows the campaign until the GM changes it. @param {string} need @param {() => import("../store.js").Group} team */
function rations(need, team) {
  const field = kit.number(say(`stock.${need}`), { placeholder: say("stock.uncounted") });
  const counted = () =>
    store.screen.board.plans?.stocks.find((one) => one.team === team().word && one.need === need)?.count;
  let editedFor = "";
  field.input.addEventListener("input", () => {
    editedFor = team().word;
  });
  /** @param {number} days */
  const restock = (days) =>
    kit.chip(say(`stock.add.${days}`), () => {
      field.show((field.value ?? 0) + days * cardsOf(team().names).filter((card) => !card.dead).length);
      kit.changed(field.input);
    });
  const node = kit.live(
    h("div", { class: "field with-presets" }, field.node, kit.row(RESTOCKED_DAYS.map(restock))),
    () => {
      if (editedFor === team().word) return;
      editedFor = "";
      field.show(counted());
    },
  );
  return { node, change: () => (field.value === counted() ? [] : [[need, field.value ?? "none"]]) };
}

/** @type {Kit.Builder} */
function stock(_, preset) {
  const groups = [{ ...partyGroup(), word: PARTY }, ...teams().map(teamGroup)];
  const first = preset.team ?? store.group?.word ?? store.screen.board.plans?.stocks[0]?.team;
  const options = groups.map((team) => ({ id: team, label: team.label }));
  const picked = kit.choice(say("stock.team"), options, groups.find(({ word }) => word === first) ?? groups[0]);
  const team = () => picked.value ?? groups[0];
  const needs = NEEDS.map((need) => rations(need, team));
  const command = () => {
    const changes = needs.flatMap((need) => need.change());
    return changes.length > 0 && { verb: "stock", team: team().word, fields: Object.fromEntries(changes) };
  };
  /** @param {View.Plans | null} plans */
  const tell = (plans) => plans?.stocks.filter((one) => one.team === team().word).map(({ text }) => h("p", {}, text));
  return { parts: [groups.length > 1 && picked, needs], command, summary: afterwards(command, tell) };
}

register({ stock });
