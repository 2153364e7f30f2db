// Adding characters, and changing their sheets.
import { h } from "../lib.js";
import { choice, columns, folded, hint, number, people, several, text } from "./controls.js";
import { redraw } from "./dom.js";
import { showForm } from "./form.js";
import { TABLE_FORMS } from "./forms-table.js";
import { game } from "./game.js";
import { ask, cardOf, fieldOf, say, store, together } from "./store.js";

const CHOSEN_KINDS = ["yes", "choice", "choices"];

// Gives what the sheet's own notation would, or undefined while it is left as it was.
function fieldControl(field, written) {
  const yesNo = ["yes", "no"].map((id) => ({ id, label: say(id) }));
  const listed = written && written !== "none" ? written.split(",") : [];
  const shown = field.kind === "duration" && written === "none" ? "0" : written;
  const control =
    field.kind === "choices"
      ? several(field.label, field.choices, listed)
      : CHOSEN_KINDS.includes(field.kind)
        ? choice(field.label, field.kind === "yes" ? yesNo : field.choices, written)
        : text(field.label, { value: shown, onfocus: (event) => event.target.select() });
  const read = () => (field.kind === "choices" ? control.value.join(",") || "none" : control.value);
  const before = read();
  return { field, node: control.node, input: control.input, read: () => (read() === before ? undefined : read()) };
}

function layOut(controls) {
  const isChosen = (control) => CHOSEN_KINDS.includes(control.field.kind);
  const typed = controls.filter((control) => !isChosen(control));
  return [...(typed.length ? [columns(typed)] : []), ...controls.filter(isChosen).map((control) => control.node)];
}

const valuesOf = (controls) =>
  Object.fromEntries(
    controls.map((control) => [control.field.id, control.read()]).filter(([, value]) => value !== undefined),
  );

// The selection's fields, showing each value on which they all agree.
function sharedFields(fields, sheets) {
  let controls = [];
  const draw = () =>
    redraw(node, store.selection, () => {
      const chosen = sheets.filter((sheet) => store.selection.includes(sheet.name));
      const typed = valuesOf(controls);
      controls = fields.map((field) => {
        const values = new Set(chosen.map((sheet) => sheet.fields[field.id]));
        const touched = field.id in typed && controls.find((control) => control.field === field);
        return touched || fieldControl(field, values.size === 1 ? [...values][0] : undefined);
      });
      return layOut(controls);
    });
  const node = h("div", { class: "stack", "data-when": "", onreconsider: draw });
  const command = (who) =>
    Object.keys(valuesOf(controls)).length > 0 && { verb: "set", who, fields: valuesOf(controls) };
  return { node, command };
}

const add = {
  icon: "plus",
  build({ npc = false }) {
    const [name, count] = [text(say("name"), { required: true }), number(say("add.count"), { placeholder: "1" })];
    const controls = store.options.fields
      .filter(({ id }) => id !== "npc" && id !== "dead")
      .map((field) => fieldControl(field));
    const isFirst = (control) => game.firstFields.includes(control.field.id);
    const many = () => (count.value === 1 ? undefined : count.value);
    const command = () =>
      name.value && { verb: "add", who: name.value, fields: valuesOf(controls), npc, count: many() };
    const newcomers = () =>
      name.value
        .split(",")
        .flatMap((one) =>
          many() ? Array.from({ length: Math.min(many(), 1000) }, (_, n) => `${one.trim()}-${n + 1}`) : one,
        );
    const join = () =>
      command() && together([command(), { verb: "combat", action: "join", who: newcomers().join(",") }]);
    // A new fight waits for the GM to accept its order, since starting it plays the first turn.
    const fight = store.screen.board.combat
      ? { command: join }
      : { command, next: () => showForm("combat", TABLE_FORMS.combat) };
    return {
      focus: name.input,
      parts: [
        name,
        columns(controls.filter(isFirst), npc ? [count] : []),
        folded(say("add.more"), layOut(controls.filter((control) => !isFirst(control)))),
      ],
      command,
      also: npc ? [{ label: say("add.and-fight"), ...fight }] : [],
    };
  },
};

const set = {
  icon: "edit",
  who: "some",
  async build() {
    const { fields } = store.options;
    const ordered = [...game.firstFields.map(fieldOf), ...fields.filter(({ id }) => !game.firstFields.includes(id))];
    const sheet = sharedFields(ordered, await ask("sheets"));
    return { parts: [sheet, hint(say("set.hint"))], command: sheet.command };
  },
};

// Who is under a hazard: ticking starts it and unticking ends it.
function hazardField(id) {
  const travellers = store.selection.map(cardOf);
  const under = travellers.filter((card) => card.tags.some((tag) => tag.id === id)).map((card) => card.name);
  const { label } = store.options.effects.find((effect) => effect.id === id);
  const control = several(label, people(travellers), under, { all: travellers.length > 1 });
  const commands = () =>
    [
      { verb: "apply", id, who: control.value.filter((name) => !under.includes(name)) },
      { verb: "remove", id, who: under.filter((name) => !control.value.includes(name)) },
    ].filter((command) => command.who.length);
  return { node: control.node, commands };
}

const travel = {
  icon: "tent",
  who: "party",
  async build() {
    const sheet = sharedFields(game.travelFields.map(fieldOf), await ask("sheets"));
    const hazards = game.travelHazards.map(hazardField);
    return {
      parts: [sheet, hazards],
      command: (who) =>
        together([sheet.command(who), ...hazards.flatMap((hazard) => hazard.commands())].filter(Boolean)),
    };
  },
};

const rename = {
  icon: "edit",
  build({ name }) {
    const wanted = text(say("rename.to"), { value: name, required: true, onfocus: (event) => event.target.select() });
    return {
      focus: wanted.input,
      parts: [wanted, !cardOf(name).npc && hint(say("rename.hint"))].filter(Boolean),
      command: () => wanted.value && wanted.value !== name && { verb: "rename", who: name, name: wanted.value },
    };
  },
};

const dismiss = {
  icon: "trash",
  who: "some",
  build: () => ({ parts: [hint(say("dismiss.hint"))], command: (who) => ({ verb: "dismiss", who }) }),
};

export const SHEET_FORMS = { add, set, travel, rename, dismiss };
