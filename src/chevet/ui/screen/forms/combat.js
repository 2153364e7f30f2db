// @ts-check
// Starting a fight, and changing who is in it and in what order.

import { icon } from "../../icons.js";
import { number } from "../../kit/controls.js";
import { h } from "../../kit/draw.js";
import { folded, hint, iconButton, row, tickChip, when } from "../../kit/widgets.js";
import { register } from "../kit/registry.js";
import { keepFresh, lastRevision, names, onStage, party, perform, say, store, teams, together } from "../store.js";

const MOST_TICKED_BY_NAME = 8;

/** @type {{revision: number, setUp: Kit.Command[]} | undefined} the command that began the fight */
let opening;

/** @param {Kit.Command} command */
export function noteOpening(command) {
  const steps = /** @type {Kit.Command[]} */ (command.commands ?? [command]);
  if (steps.at(-1)?.action !== "start") return;
  // A rehearsal undoes one step at a time, so what set the fight up stays.
  opening = store.recording
    ? { revision: store.screen.revision, setUp: [] }
    : { revision: lastRevision(), setUp: steps.slice(0, -1) };
}

/** Into the fight under way, or a new one against the heroes, in the order that the sheets propose. @param {string[]} who */
export const intoTheFight = (who) =>
  store.screen.board.combat
    ? { verb: "combat", action: "join", who }
    : {
        verb: "combat",
        action: "start",
        who: [...(party().length ? ["party"] : []), ...who],
        initiative: store.options.has_initiative,
      };

/** @param {string[]} order @param {Set<string>} fighting */
function orderList(order, fighting) {
  let dragged = "";

  /** @param {string} name @param {number} to */
  const move = (name, to) => order.splice(to, 0, ...order.splice(order.indexOf(name), 1));

  /** @param {string} name */
  function grip(name) {
    /** @param {DragEvent & {target: HTMLElement}} event */
    const ondragstart = ({ dataTransfer, target }) => {
      dragged = name;
      dataTransfer?.setData("text/plain", name);
      dataTransfer?.setDragImage(target.parentElement ?? target, 0, 0);
    };
    const ondragend = () => (dragged = "");
    return h("span", { class: "grip", draggable: "true", ondragstart, ondragend }, icon("menu"));
  }

  /** @param {string} name @param {number} index */
  function line(name, index) {
    /** @param {string} way @param {number} to */
    const mover = (way, to) =>
      iconButton(way, say(`order.${way}`, { name }), () => move(name, to), { disabled: to < 0 || to >= order.length });
    /** @param {Event} event */
    const ondrop = (event) => {
      event.preventDefault();
      move(dragged, index);
    };
    return h(
      "li",
      { key: name, ondragover: (event) => dragged && event.preventDefault(), ondrop },
      grip(name),
      tickChip(name, fighting.has(name), () => fighting.delete(name) || fighting.add(name)),
      mover("up", index - 1),
      mover("down", index + 1),
    );
  }

  return h("ol", { class: "order-list" }, () => order.map(line));
}

/** A crowd is ticked by teams, not name by name. @param {string[]} order @param {Set<string>} fighting */
function sides(order, fighting) {
  const npcs = { name: say("who.npcs"), members: names(onStage().filter((card) => card.npc)) };
  const all = [...teams(), npcs]
    .map(({ name, members }) => ({ name, members: members.filter((member) => order.includes(member)) }))
    .filter(({ members }) => members.length > 1);
  return row(() =>
    all.map(({ name, members }) => {
      const isIn = members.every((member) => fighting.has(member));
      return tickChip(name, isIn, () => members.map((member) => fighting[isIn ? "delete" : "add"](member)));
    }),
  );
}

/** @param {View.Fight} running @param {string[]} wanted */
function changesTo(running, wanted) {
  if (!wanted.length) return { verb: "combat", action: "end" };
  const joining = wanted.filter((name) => !running.order.includes(name));
  const leaving = running.order.filter((name) => !wanted.includes(name));
  const unsorted = [...running.order, ...joining].filter((name) => wanted.includes(name));
  const isMoved = wanted.some((name, index) => name !== unsorted[index]);
  // Leaving comes last: if it passes the turn, it must do so in the new order.
  const steps = Object.entries({ join: joining, order: isMoved ? wanted : [], leave: leaving });
  return together(...steps.map(([action, who]) => who.length > 0 && { verb: "combat", action, who }));
}

/** Initiatives rolled at the table. Once any is given, they decide the order. @param {string[]} order @param {Set<string>} fighting */
function initiatives(order, fighting) {
  const fields = new Map(order.map((name) => [name, number(name, { signed: true })]));
  /** @param {string} name */
  const score = (name) => fields.get(name)?.value ?? -Infinity;
  const oninput = () => order.sort((one, other) => score(other) - score(one) || 0);
  const shown = [...fields].map(([name, field]) => when(() => fighting.has(name), field));
  return folded(say("combat.initiatives"), h("div", { class: "columns", oninput }, shown));
}

/** @type {Kit.Builder} */
async function combat() {
  await keepFresh("sheets");
  const initiative = new Map(store.fresh.sheets?.map((sheet) => [sheet.name, sheet.initiative]));
  const proposed = names(onStage()).sort((one, other) => (initiative.get(other) ?? 0) - (initiative.get(one) ?? 0));
  const running = () => store.screen.board.combat;
  const order = [...new Set([...(running()?.order ?? []), ...proposed])];
  const fighting = new Set(running()?.order ?? (store.selection.length > 1 ? store.selection : proposed));
  const wanted = () => order.filter((name) => fighting.has(name));
  const start = () => wanted().length > 0 && { verb: "combat", action: "start", who: wanted() };
  // Until somebody has acted, a new order begins the fight afresh, so that its first fighter has the turn.
  const isFresh = () => opening?.revision === store.screen.revision && wanted().length > 0;
  return {
    parts: [
      hint(say(running() ? "order.hint" : "combat.hint")),
      order.length > MOST_TICKED_BY_NAME && sides(order, fighting),
      initiatives(order, fighting),
      orderList(order, fighting),
    ],
    submit: running() ? say("order.save") : undefined,
    missing: running() ? undefined : say("missing.fighters"),
    command() {
      const fight = running();
      if (!fight) return start();
      return changesTo(fight, wanted()) && isFresh()
        ? together(...(opening?.setUp ?? []), start())
        : changesTo(fight, wanted());
    },
    async perform(command) {
      if (running() && isFresh()) await perform({ verb: "undo" }, { silent: true });
      return perform(command);
    },
    done: noteOpening,
  };
}

register({ combat });
