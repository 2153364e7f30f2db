// @ts-check
// A team's food and water, and the days that they will last.
import { choice, number } from "../../kit/controls.js";
import { h } from "../../kit/draw.js";
import { chip, row } from "../../kit/widgets.js";
import { afterwards } from "../kit/preview.js";
import { register } from "../kit/registry.js";
import { cardsOf, partyGroup, say, store, teamGroup, teams } from "../store.js";

// As the board names the party's stock, in any language.
const PARTY = "party";
const NEEDS = ["food", "water"];
const RESTOCKED_DAYS = [1, 3, 7];

/** It follows the campaign until the GM changes it. @param {string} need @param {() => import("../store.js").Group} team */
function rations(need, team) {
  const counted = () =>
    store.screen.board.plans?.stocks.find((one) => one.team === team().word && one.need === need)?.count;
  const field = number(say(`stock.${need}`), {
    value: () => counted()?.toString(),
    placeholder: say("stock.uncounted"),
  });
  const mouths = () => cardsOf(team().names).filter((card) => !card.dead).length;
  /** @param {number} days */
  const restock = (days) =>
    chip(say(`stock.add.${days}`), null, () => field.set(String((field.value ?? 0) + days * mouths())));
  return {
    reset: field.reset,
    view: () => h("div", { class: "field with-presets" }, field, row(RESTOCKED_DAYS.map(restock))),
    change: () => (field.value === counted() ? [] : [[need, field.value ?? "none"]]),
  };
}

/** @type {Kit.Builder} */
function stock(_, preset) {
  const groups = [{ ...partyGroup(), word: PARTY }, ...teams().map(teamGroup)];
  const first = preset.team ?? store.group?.word ?? store.screen.board.plans?.stocks[0]?.team;
  const options = groups.map((team) => ({ id: team, label: team.label }));
  const onchange = () => needs.map((need) => need.reset());
  /** @type {Kit.Control<(typeof groups)[0] | undefined>} */
  const picked = choice(say("stock.team"), options, groups.find(({ word }) => word === first) ?? groups[0], {
    onchange,
  });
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
