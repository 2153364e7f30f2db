// @ts-check
// The fields of a character's sheet, as controls.
import { say, store } from "../store.js";
import { choice, folded, live, REPLACED, several, stack, text } from "./controls.js";
import { flow, shapeOf } from "./derived.js";

const LONGEST_SHOWN_LIST = 8;

/** @param {string[]} ids */
export const sheetFields = (ids) => ids.flatMap((id) => store.options.fields.filter((field) => field.id === id));

/** Reads and shows the sheet's own notation. @param {View.SheetField} field */
function notated({ kind, label, choices }) {
  if (kind === "choices") {
    const list = several(label, choices);
    return {
      node: choices.length > LONGEST_SHOWN_LIST ? folded(label, list) : list.node,
      read: () => list.value.join(",") || "none",
      show: (written = "none") => list.show(written === "none" ? [] : written.split(",")),
    };
  }
  const options = kind === "yes" ? ["yes", "no"].map((id) => ({ id, label: say(id) })) : choices;
  const one = options.length ? choice(label, options, undefined, { optional: true }) : text(label, REPLACED);
  return {
    node: one.node,
    input: one.input,
    read: () => one.value,
    show: (/** @type {string=} */ written) => one.show(kind === "duration" && written === "none" ? "0" : written),
  };
}

/** It follows the sheet until the GM edits it, and only then has a value. @param {View.SheetField} field */
export function sheetControl(field) {
  const { node, input, read, show } = notated(field);
  let before = read();
  const edited = () => (read() === before ? undefined : read());
  /** @param {string | undefined} written */
  const follow = (written) => {
    if (read() !== before || written === before) return;
    show(written);
    before = read();
  };
  return { field, node, input, edited, follow };
}

/** @typedef {ReturnType<typeof sheetControl>} SheetControl */

/** What is typed comes before what is chosen. @param {SheetControl[]} controls */
export const layOut = (controls) =>
  flow(
    [...controls.filter(({ input }) => input), ...controls.filter(({ input }) => !input)].map(({ node }) => ({
      node,
      shape: shapeOf(node),
    })),
  );

/** @param {SheetControl[]} controls */
export const editsOf = (controls) =>
  Object.fromEntries(controls.flatMap(({ field, edited }) => (edited() ? [[field.id, edited()]] : [])));

/** The selection's fields, showing each value on which they all agree. Await `followSheets` first. @param {View.SheetField[]} fields */
export function sharedFields(fields) {
  const controls = fields.map(sheetControl);
  const node = live(stack(layOut(controls)), () => {
    const chosen = new Set(store.selection);
    const sheets = store.sheets?.filter((sheet) => chosen.has(sheet.name)) ?? [];
    for (const control of controls) {
      const values = new Set(sheets.map((sheet) => sheet.fields[control.field.id]));
      control.follow(values.size === 1 ? [...values][0] : undefined);
    }
  });
  /** @param {string[]} who */
  const command = (who) => Object.keys(editsOf(controls)).length > 0 && { verb: "set", who, fields: editsOf(controls) };
  return { node, command };
}
