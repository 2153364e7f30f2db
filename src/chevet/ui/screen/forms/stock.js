// @ts-check
// A team's food, water and other supplies, and the days that they will last.
import { choice, number, text } from "../../kit/controls.js";
import { h } from "../../kit/draw.js";
import { chip, quietButton, row, warning } from "../../kit/widgets.js";
import { fold } from "../../lib.js";
import { openPanel } from "../drawer.js";
import { fieldOf } from "../kit/derived.js";
import { afterwards } from "../kit/preview.js";
import { register } from "../kit/registry.js";
import { cardsOf, formOf, partyGroup, say, store, teamGroup, teams } from "../store.js";

// As the board names the party's stock, in any language.
const PARTY = "party";
const USUAL = ["food", "water"];
const RESTOCKED_DAYS = [1, 3, 7];

/** It follows the campaign until the GM changes it. @param {string} need @param {() => import("../store.js").Group} team */
function rations(need, team) {
  const counted = () =>
    store.screen.board.plans?.stocks.find((one) => one.team === team().word && one.need === need)?.count;
  const field = number(USUAL.includes(need) ? say(`stock.${need}`) : say("stock.own", { name: need }), {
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
  const kept = [{ ...partyGroup(), word: PARTY }, ...teams().map(teamGroup)];
  const { selection } = store;
  const named = kept.find(({ word }) => word === store.group?.word);
  const same =
    named ??
    kept.find(({ names }) => names.length === selection.length && names.every((one) => selection.includes(one)));
  // A stock belongs to a team, so a selection that is none yet is given a name.
  const name = text(say("team.name"), { required: true });
  const fresh = {
    get word() {
      return name.value ?? "";
    },
    label: say("stock.selection", { count: selection.length }),
    names: selection,
  };
  const groups = selection.length && !same ? [...kept, fresh] : kept;
  const first = preset.team ?? (selection.length ? (same ?? fresh).word : store.screen.board.plans?.stocks[0]?.team);
  const isTaken = () => teams().some((one) => fold(one.name) === fold(fresh.word));
  const naming = () => team() === fresh && [name, isTaken() && warning(say("keep.exists", { name: name.value }))];
  const options = groups.map((team) => ({ id: team, label: team.label }));
  const onchange = () => needs.map((need) => need.reset());
  /** @type {Kit.Control<(typeof groups)[0] | undefined>} */
  const picked = choice(say("stock.team"), options, groups.find(({ word }) => word === first) ?? groups[0], {
    onchange,
  });
  const team = () => picked.value ?? groups[0];
  const needs = fieldOf(formOf("supply"), "name").options.map(({ id }) => rations(id, team));
  const another = quietButton("plus", say("stock.new"), () => openPanel("homebrew", { topic: "new.supply" }));
  const command = () => {
    const changes = needs.flatMap((need) => need.change());
    if (!changes.length || !team().word) return null;
    const stocked = { verb: "stock", team: team().word, fields: Object.fromEntries(changes) };
    if (team() !== fresh) return stocked;
    return { verb: "batch", commands: [{ verb: "team", name: fresh.word, who: selection }, stocked] };
  };
  /** @param {View.Plans | null} plans */
  const tell = (plans) => plans?.stocks.filter((one) => one.team === team().word).map(({ text }) => h("p", {}, text));
  return { parts: [picked, naming, needs, row(another)], command, summary: afterwards(command, tell) };
}

register({ stock });
