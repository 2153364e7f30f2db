// @ts-check
// What is made ready before play: scenes, the bestiary and teams.
import { byName, choice, text } from "../../kit/controls.js";
import { h } from "../../kit/draw.js";
import { attempts } from "../../kit/query.js";
import {
  button,
  columns,
  complain,
  dropDown,
  folded,
  hint,
  iconButton,
  quietButton,
  row,
  warning,
  when,
} from "../../kit/widgets.js";
import { fold } from "../../lib.js";
import { sceneDangers } from "../../panels/scene-dangers.js";
import { call } from "../../transport.js";
import { closeDrawer, openPanel } from "../drawer.js";
import { nameChoice } from "../kit/fields.js";
import { openForm } from "../kit/form.js";
import { modelTraits } from "../kit/model-traits.js";
import { register } from "../kit/registry.js";
import { layOut, sheetControls, sheetFields, valuesOf } from "../kit/sheet-fields.js";
import { commandButton, inWords } from "../pieces.js";
import { formOf, keepFresh, party, record, say, select, store, teams, together } from "../store.js";

// As a command names them, in any language.
const [TARGET, PARTY] = ["@", "party"];

export const scenes = () => store.fresh.preparation?.scenes ?? [];
export const models = () => store.fresh.preparation?.models ?? [];

/** @param {string} kind @param {string} id */
const forgetButton = (kind, id) =>
  commandButton("trash", say("forget"), { verb: "forget", id, kind }, { kind: "quiet" });

/**
 * Keeping something under a name: a new name for the one being edited renames it, and another's is announced.
 * @param {string} kind @param {Kit.Control<string | undefined>} name
 * @param {() => string | undefined} edited @param {() => {name: string}[]} all
 */
export function keeping(kind, name, edited, all) {
  const old = () => all().find((one) => one.name === edited())?.name;
  const replaced = () => !old() && all().find((one) => fold(one.name) === fold(name.value ?? ""))?.name;
  return {
    notice: () => replaced() && warning(say("keep.exists", { name: replaced() })),
    submit: () => (replaced() ? say("keep.replace", { name: replaced() }) : undefined),
    /** @param {Kit.Command} command */
    command: (command) =>
      old() && old() !== name.value
        ? { verb: "batch", commands: [{ verb: "rename", who: old(), name: name.value, kind }, command] }
        : command,
  };
}

/** @type {Kit.Builder} */
async function play(_form, preset) {
  await keepFresh("preparation");
  const name = choice(say("scene.which"), () => byName(scenes()), String(preset.name ?? ""));
  const scene = () => scenes().find((one) => one.name === name.value);
  /** @param {View.SceneRow} one */
  const about = (one) => [
    h(
      "ol",
      { class: "steps" },
      one.steps.map((step) => h("li", {}, inWords(step))),
    ),
    !preset.isKept &&
      row(
        quietButton("edit", say("scene.edit"), () => openForm("prepare", { ...one, edited: one.name })),
        forgetButton("scene", one.name),
      ),
  ];
  const none = () => [hint(say("scene.none")), button("plus", say("scene.first"), () => openForm("prepare"))];
  const details = () => {
    const one = scene();
    return one ? about(one) : none();
  };
  const isAimed = () => Boolean(scene()?.needs_who);
  return {
    parts: [name, details, !preset.isKept && sceneDangers(scenes)],
    asksWhoLast: true,
    isAimed,
    missing: say("scene.none"),
    command: (who) => name.value && { verb: "play", name: name.value, who: isAimed() ? who : [] },
  };
}

/** Whom a step reaches, as a list that changes it. @param {View.Step[]} steps @param {number} index @param {string[]} standIns */
function reach(steps, index, standIns) {
  const { command } = steps[index];
  const now = String(command.who ?? "");
  if (!now || !formOf(command.verb)?.aim) return null;
  const groups = [
    { id: TARGET, label: say("scene.target") },
    { id: PARTY, label: say("who.party") },
  ];
  const named = [now, String(standIns), ...party(), ...teams().map(({ name }) => name)];
  const others = [...new Set(named)].filter((id) => id && !groups.some((group) => group.id === id));
  const options = [...groups, ...others.map((id) => ({ id, label: id.replaceAll(",", ", ") }))];
  /** @param {string} id */
  const aim = (id) =>
    call("steps", { command: { ...command, who: id.split(",") } }).then(([step]) => (steps[index] = step), complain);
  return dropDown(options, now, aim, { "aria-label": say("scene.reaches", { number: index + 1 }) });
}

/** @type {Kit.Builder} */
async function prepare(form, preset) {
  await keepFresh("preparation");
  const steps = [.../** @type {View.Step[]} */ (preset.steps ?? [])];
  const standIns = /** @type {string[]} */ (preset.standIns ?? []);
  const name = text(say("scene.name"), { value: String(preset.name ?? ""), required: true });
  const edited = String(preset.edited ?? "");
  const kept = keeping("scene", name, () => edited, scenes);
  const typed = text(say("scene.typed"), { rows: 4, placeholder: say("scene.example") });
  const lines = () => typed.value?.split("\n").filter((line) => line.trim()) ?? [];
  /** @param {View.Step} step @param {number} index */
  const item = (step, index) =>
    h(
      "li",
      {},
      inWords(step),
      reach(steps, index, standIns),
      iconButton("close", say("scene.drop", { line: step.text }), () => steps.splice(index, 1)),
    );
  const tries = attempts();
  async function rehearse() {
    const written = await Promise.all(lines().map((command) => call("steps", { command })));
    await record({ name: name.value ?? "", steps: [...steps, ...written.flat()], standIns, edited });
    closeDrawer();
  }
  return {
    focus: name,
    parts: [
      name,
      kept.notice,
      h("ol", { class: "steps" }, () => steps.map(item)),
      button("next", say(steps.length ? "scene.go-on" : "scene.rehearse"), () => tries.run(rehearse)),
      when(() => tries.error, tries),
      hint(say("scene.rehearse-hint")),
      folded(say("scene.or-type"), typed),
    ],
    missing: say("scene.empty"),
    submit: kept.submit,
    command() {
      const commands = [...steps.map(({ command }) => command), ...lines()];
      return commands.length > 0 && name.value && kept.command({ verb: form.id, name: name.value, commands });
    },
    async done() {
      await record(null);
      openForm("play", { name: name.value });
    },
  };
}

/** @type {Kit.Builder} */
async function model(form) {
  await keepFresh("preparation");
  const old = nameChoice(say("model.edit"), models, () => [name, ...first, ...others].map((one) => one.reset()));
  const name = text(say("name"), { value: () => old.value, required: true });
  const kept = keeping("model", name, () => old.value, models);
  const firstIds = [...store.options.first_fields, ...store.options.model_fields];
  /** @returns {Record<string, string>} */
  const before = () => models().find((one) => one.name === old.value)?.fields ?? {};
  const rest = store.options.fields.filter(({ id, passing }) => !passing && !firstIds.includes(id));
  const [first, others] = [sheetFields(firstIds), rest].map((fields) => sheetControls(fields, (id) => before()[id]));
  const traits = modelTraits(() => models().find((one) => one.name === old.value));
  // A typed model may hold fields that this form does not ask for.
  const unshown = () => Object.fromEntries(Object.entries(before()).filter(([id]) => sheetFields([id])[0].passing));
  const spreadsheet = quietButton("upload", say("model.import"), () => openPanel("exchange", { topic: "models" }));
  return {
    focus: name,
    parts: [
      old,
      name,
      kept.notice,
      columns(first),
      folded(say("add.more"), layOut(others)),
      traits,
      row(spreadsheet, () => old.value && forgetButton("model", old.value)),
    ],
    submit: kept.submit,
    command: () =>
      name.value &&
      together(
        kept.command({
          verb: form.id,
          name: name.value,
          fields: { ...unshown(), ...valuesOf([...first, ...others], before()) },
        }),
        ...traits.commands(name.value),
      ),
    done: () => openForm(form.id),
  };
}

/** @type {Kit.Builder} */
function team(form) {
  const name = text(say("team.name"), { required: true });
  const old = nameChoice(say("team.edit"), teams, () => {
    name.set(old.value);
    select(teams().find((one) => one.name === old.value)?.members ?? []);
  });
  const nobody = () => ({ verb: form.id, name: old.value, who: ["none"] });
  const dissolve = () => old.value && commandButton("trash", say("team.dissolve"), nobody(), { kind: "quiet" });
  const kept = keeping("team", name, () => old.value, teams);
  return {
    parts: [old, name, kept.notice, dissolve],
    submit: kept.submit,
    command: (who) => name.value && kept.command({ verb: form.id, name: name.value, who }),
  };
}

register({ play, prepare, model, team });
