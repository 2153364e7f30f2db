// @ts-check
// What is made ready before play: scenes, the bestiary and teams.
import { h } from "../../lib.js";
import { button, commandButton, iconButton, redraw } from "../dom.js";
import { closeDrawer, openPanel } from "../drawer.js";
import { changed, columns, folded, hint, live, nameChoice, row, text, toggle, when } from "../kit/controls.js";
import { openForm } from "../kit/form.js";
import { register } from "../kit/registry.js";
import { layOut, sheetControl, sheetFields, valuesOf } from "../kit/sheet-fields.js";
import { cardsOf, keepFresh, record, say, select, store, teamGroup, teams } from "../store.js";

const scenes = () => store.fresh.preparation?.scenes ?? [];
export const models = () => store.fresh.preparation?.models ?? [];

/** @param {string} kind @param {string} id */
const forgetButton = (kind, id) =>
  commandButton("trash", say("forget"), { verb: "forget", id, kind }, { kind: "quiet" });

/** @type {Kit.Builder} */
async function play(_form, preset) {
  await keepFresh("preparation");
  const name = nameChoice(say("scene.which"), scenes, { optional: false, initial: String(preset.name ?? "") });
  const scene = () => scenes().find((one) => one.name === name.value);
  /** @param {View.SceneRow} one */
  const about = (one) => [
    h(
      "ol",
      { class: "steps" },
      one.steps.map(({ line }) => h("li", {}, line)),
    ),
    !preset.isKept &&
      row(
        button("edit", say("scene.edit"), () => openForm("prepare", one), { kind: "quiet" }),
        forgetButton("scene", one.name),
      ),
  ];
  const none = () => [hint(say("scene.none")), button("plus", say("scene.first"), () => openForm("prepare"))];
  const details = h("div", { class: "stack" });
  live(details, () => {
    const one = scene();
    redraw(details, one, () => (one ? about(one) : none()));
  });
  const isAimed = () => Boolean(scene()?.needs_who);
  return {
    parts: [name, details],
    asksWhoLast: true,
    isAimed,
    missing: say("scene.none"),
    command: (who) => name.value && { verb: "play", name: name.value, who: isAimed() ? who : [] },
  };
}

/** Those on whom the scene was first played, who may stand for whoever will set it off. @param {View.Step[]} steps */
function standIns(steps) {
  const lists = steps.map(({ command }) => [command.who ?? []].flat());
  if (lists.flat().includes("@")) return [];
  return lists.find((who) => who.length > 0 && cardsOf(who).filter((card) => !card.npc).length === who.length) ?? [];
}

/** @type {Kit.Builder} */
function prepare(form, preset) {
  const steps = [.../** @type {View.Step[]} */ (preset.steps ?? [])];
  const name = text(say("scene.name"), { value: String(preset.name ?? ""), required: true });
  const typed = text(say("scene.typed"), { lines: 4, placeholder: say("scene.example") });
  const lines = () => typed.value?.split("\n").filter((line) => line.trim()) ?? [];
  const victims = standIns(steps);
  const anyone = toggle(say("scene.anyone", { who: victims.join(", ") }), Boolean(store.recording));
  /** @param {View.Step} step */
  const aimed = ({ command }) =>
    anyone.value && String(command.who) === String(victims) ? { ...command, who: ["@"] } : command;
  const list = h("ol", { class: "steps" });
  /** @param {View.Step} step @param {number} index */
  const line = (step, index) => {
    const drop = () => steps.splice(index, 1) && changed(list);
    return h("li", {}, h("span", {}, step.line), iconButton("close", say("scene.drop", { line: step.line }), drop));
  };
  live(list, () => redraw(list, steps, () => steps.map(line)));
  const rehearse = () => {
    record({ name: name.value ?? "", steps });
    closeDrawer();
  };
  return {
    focus: name.input,
    parts: [
      name,
      list,
      victims.length > 0 && row(anyone),
      button("next", say(steps.length ? "scene.go-on" : "scene.rehearse"), rehearse),
      hint(say("scene.rehearse-hint")),
      folded(say("scene.or-type"), typed),
    ],
    missing: say("scene.empty"),
    command() {
      const commands = [...steps.map(aimed), ...lines()];
      return commands.length > 0 && name.value && { verb: form.id, name: name.value, commands };
    },
    done() {
      record(null);
      openForm("play", { name: name.value });
    },
  };
}

/** @type {Kit.Builder} */
async function model(form) {
  await keepFresh("preparation");
  const [old, name] = [nameChoice(say("model.edit"), models), text(say("name"), { required: true })];
  const firstIds = [...store.options.first_fields, ...store.options.model_fields];
  const first = sheetFields(firstIds).map(sheetControl);
  const others = store.options.fields.filter(({ id, passing }) => !passing && !firstIds.includes(id)).map(sheetControl);
  const before = () => models().find((one) => one.name === old.value)?.fields ?? {};
  // A typed model may hold fields that this form does not ask for.
  const unshown = () => Object.fromEntries(Object.entries(before()).filter(([id]) => sheetFields([id])[0].passing));
  old.node.addEventListener("input", () => {
    name.show(old.value);
    for (const control of [...first, ...others]) control.reset(before()[control.field.id]);
  });
  const forget = h("div", {});
  live(forget, () => redraw(forget, old.value, () => old.value && forgetButton("model", old.value)));
  const spreadsheet = button("upload", say("model.import"), () => openPanel("exchange", { topic: "models" }), {
    kind: "quiet",
  });
  return {
    focus: name.input,
    parts: [
      old,
      name,
      columns(first),
      folded(say("add.more"), layOut(others)),
      row(
        spreadsheet,
        when(() => old.value, forget),
      ),
    ],
    command: () =>
      name.value && {
        verb: form.id,
        name: name.value,
        fields: { ...unshown(), ...valuesOf([...first, ...others], before()) },
      },
    done: () => openForm(form.id),
  };
}

/** @type {Kit.Builder} */
function team(form) {
  const [old, name] = [nameChoice(say("team.edit"), teams), text(say("team.name"), { required: true })];
  old.node.addEventListener("input", () => {
    const chosen = teams().find((one) => one.name === old.value);
    name.show(old.value);
    select(chosen ? teamGroup(chosen).names : []);
  });
  const dissolve = h("div", {});
  const command = () => ({ verb: form.id, name: old.value, who: ["none"] });
  live(dissolve, () =>
    redraw(
      dissolve,
      old.value,
      () => old.value && commandButton("trash", say("team.dissolve"), command(), { kind: "quiet" }),
    ),
  );
  return { parts: [old, name, dissolve], command: (who) => name.value && { verb: form.id, name: name.value, who } };
}

register({ play, prepare, model, team });
