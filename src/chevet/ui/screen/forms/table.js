// @ts-check
// A table of weather or of encounters: a roll whose rows hold commands, kept as a scene.
import { text } from "../../kit/controls.js";
import { h } from "../../kit/draw.js";
import { query } from "../../kit/query.js";
import { button, columns, errorLine, iconButton, row, when } from "../../kit/widgets.js";
import { call } from "../../transport.js";
import { actions } from "../kit/actions.js";
import { openForm } from "../kit/form.js";
import { register } from "../kit/registry.js";
import { inWords } from "../pieces.js";
import { keepFresh, say } from "../store.js";
import { keeping, scenes } from "./preparation.js";

const TARGET = ["@"];

/** "1 à 3" and "1-3" are [1, 3]; "9+" has no end. A pair of percentile dice shows 100 as 00. */
function rangeOf(typed = "") {
  const found = typed.replaceAll("−", "-").match(/^(-?\d+)\s*(?:(?:-|–|\.\.|à|a|to)\s*(-?\d+)|(\+))?$/);
  if (!found) return null;
  const [low, high] = [found[1], found[2] ?? found[1]].map((total) => (total === "00" ? 100 : Number(total)));
  return low <= high ? [low, found[3] ? Number.POSITIVE_INFINITY : high] : null;
}

/** As a command writes it. @param {number[]} range */
const spelt = ([low, high]) => (low === high ? `${low}` : Number.isFinite(high) ? `${low}-${high}` : `${low}+`);

/** @param {string} written @param {View.Step[]} steps what it holds already */
function tableRow(written, steps) {
  const totals = text(say("table.totals"), { value: written, required: true, placeholder: "1-3" });
  const more = actions(say(steps.length ? "action.then" : "table.brings"), "scene", { optional: true });
  /** @param {View.Step} step @param {number} index */
  const item = (step, index) =>
    h(
      "li",
      {},
      inWords(step),
      iconButton("close", say("scene.drop", { line: step.text }), () => steps.splice(index, 1)),
    );
  return {
    totals,
    range: () => rangeOf(totals.value),
    brings: () => [steps.length > 0 && h("ol", { class: "steps" }, steps.map(item)), more],
    commands() {
      const added = more.commands(TARGET);
      return added && [...steps.map(({ command }) => command), ...added];
    },
  };
}

/** @type {Kit.Builder} */
async function table(_form, preset) {
  await keepFresh("preparation");
  const edited = scenes().find((one) => one.name === preset.name);
  const old = edited?.steps[0].command ?? {};
  const name = text(say("table.name"), { value: edited?.name, required: true, placeholder: say("table.example") });
  const dice = text(say("table.dice"), { value: String(old.dice ?? "1d6"), required: true });
  const reading = query(
    (/** @type {string} */ typed) => call("steps", { command: { verb: "roll", dice: typed } }),
    250,
  );
  const misread = () => reading(dice.value).error;
  const kept = keeping("scene", name, () => edited?.name, scenes);
  const rows = await Promise.all(
    Object.entries(old.rows ?? { 1: [] }).map(async ([totals, commands]) =>
      tableRow(totals, commands.length ? await call("steps", { command: { verb: "batch", commands } }) : []),
    ),
  );
  // An object lists its whole-number keys first.
  rows.sort((one, other) => (one.range()?.[0] ?? 0) - (other.range()?.[0] ?? 0));

  /** @param {(typeof rows)[0]} one @param {number} index */
  function faultOf(one, index) {
    const [low, high] = one.range() ?? [];
    if (low === undefined) return one.totals.value && say("table.bad-totals");
    const clash = rows.slice(0, index).find((other) => {
      const [from, to] = other.range() ?? [];
      return low <= to && from <= high;
    });
    return clash && say("table.overlap", { totals: clash.totals.value });
  }

  /** @param {(typeof rows)[0]} one @param {number} index */
  function drawn(one, index) {
    const [label, fault] = [say("table.row", { number: index + 1 }), faultOf(one, index)];
    const lack = one.commands()?.length === 0 && say("table.empty-row", { label });
    return h(
      "div",
      { key: one, class: "card stack", role: "group", "aria-label": label, "data-fault": fault || lack },
      h(
        "div",
        { class: "pn-inline" },
        one.totals,
        iconButton("trash", say("scene.drop", { line: label }), () => rows.splice(index, 1)),
      ),
      fault && h("p", { class: "error" }, fault),
      one.brings,
    );
  }

  const add = () =>
    rows.push(
      tableRow(String(Math.max(0, ...rows.flatMap((one) => one.range() ?? []).filter(Number.isFinite)) + 1), []),
    );
  return {
    focus: name,
    parts: [
      columns(name, dice),
      when(misread, errorLine(misread)),
      kept.notice,
      () => rows.map(drawn),
      row(button("plus", say("table.add"), add)),
    ],
    missing: say("table.empty"),
    submit: kept.submit,
    command() {
      const all = rows.map((one) => [one.range() && spelt(one.range() ?? []), one.commands()]);
      if (!name.value || !dice.value || !all.length || all.some(([totals, commands]) => !totals || !commands))
        return null;
      const told = old.text && old.text !== edited?.name ? old.text : name.value;
      const roll = { verb: "roll", dice: dice.value, text: told, rows: Object.fromEntries(all) };
      return kept.command({ verb: "prepare", name: name.value, commands: [roll] });
    },
    done: () => openForm("play", { name: name.value }),
  };
}

register({ table });
