// @ts-check
// Adding characters, and changing their sheets.
import { columns, folded, number, REPLACED, text } from "../kit/controls.js";
import { fieldOf } from "../kit/derived.js";
import { register } from "../kit/registry.js";
import { editsOf, layOut, sharedFields, sheetControl, sheetFields } from "../kit/sheet-fields.js";
import { followSheets, say, store } from "../store.js";
import { intoTheFight, noteOpening } from "./combat.js";

const isFirst = (/** @type {{id: string}} */ { id }) => store.options.first_fields.includes(id);

/** @type {Kit.Builder} */
function add(_form, preset) {
  const npc = Boolean(preset.npc);
  const [name, count] = [text(say("name"), { required: true }), number(say("add.count"), { placeholder: "1" })];
  const first = sheetFields(store.options.first_fields).map(sheetControl);
  const rest = store.options.fields.filter((field) => !isFirst(field) && !["npc", "dead"].includes(field.id));
  const others = rest.map(sheetControl);
  const usual = npc ? {} : store.options.new_hero;
  for (const control of [...first, ...others]) control.follow(usual[control.field.id]);
  const many = () => (count.value === 1 ? undefined : count.value);
  const fields = () => ({ ...usual, ...editsOf([...first, ...others]) });
  const command = () => name.value && { verb: "add", who: name.value, fields: fields(), npc, count: many() };
  const fight = () => name.value && intoTheFight(command(), name.value, many() !== undefined);
  return {
    focus: name.input,
    parts: [name, columns(first, npc && count), folded(say("add.more"), layOut(others))],
    command,
    also: npc ? [{ label: say("add.and-fight"), command: fight }] : [],
    done: noteOpening,
  };
}

/** @type {Kit.Builder} */
async function set() {
  await followSheets();
  const { fields, first_fields } = store.options;
  const sheet = sharedFields([...sheetFields(first_fields), ...fields.filter((field) => !isFirst(field))]);
  return { parts: [sheet], command: sheet.command };
}

/** @type {Kit.Builder} */
function rename(form, preset) {
  const who = String(preset.from);
  const name = text(fieldOf(form, "name").label, { value: who, required: true, ...REPLACED });
  return {
    focus: name.input,
    parts: [name],
    command: () => name.value && name.value !== who && { verb: "rename", who, name: name.value },
  };
}

register({ add, set, rename });
