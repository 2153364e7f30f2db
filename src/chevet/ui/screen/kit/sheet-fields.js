// @ts-check
// The fields of a character's sheet, as controls.
import { say, store } from "../store.js";
import { choice, folded, live, menu, REPLACED, several, stack, text } from "./controls.js";
import { flow, shapeOf } from "./derived.js";

const LONGEST_SHOWN_LIST = 8;

/** @param {string[]} ids */
export const sheetFields = (ids) => ids.flatMap((id) => store.options.fields.filter((field) => field.id === id));

/** Reads and shows the sheet's own notation. @param {View.SheetField} field */
function notated({ id, kind, label, choices }) {
  if (kind === "choices") {
    const list = several(label, choices);
    list.node.firstElementChild?.classList.add("sr-only");
    const fold = folded(label, list);
    const summary = /** @type {HTMLElement} */ (fold.firstElementChild);
    return {
      node: live(fold, () => {
        const chosen = choices.filter((one) => list.value.includes(one.id)).map((one) => one.label);
        summary.textContent = chosen.length ? say("labelled", { label, value: chosen.join(", ") }) : label;
      }),
      read: () => list.value.join(",") || "none",
      show: (written = "none") => list.show(written === "none" ? [] : written.split(",")),
    };
  }
  const options = kind === "yes" ? ["yes", "no"].map((id) => ({ id, label: say(id) })) : choices;
  if (options.length > LONGEST_SHOWN_LIST) {
    const list = menu(label, [{ id: "", label: "—" }, ...options]);
    return {
      node: list.node,
      read: () => list.value ?? "none",
      show: (written = "none") => list.show(written === "none" ? "" : written),
    };
  }
  const typed = { ...REPLACED, placeholder: store.options.phrases[`example.${id}`] };
  const one = options.length ? choice(label, options, undefined, { optional: true }) : text(label, typed);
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
    if (read() === before && written !== before) reset(written);
  };
  /** @param {string | undefined} written */
  const reset = (written) => {
    show(written);
    before = read();
  };
  return { field, node, input, read, edited, follow, reset };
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

/**
 * What was edited, and those of `proposed` that were not erased.
 * @param {SheetControl[]} controls
 * @param {Record<string, string>} proposed
 */
export const valuesOf = (controls, proposed) =>
  Object.fromEntries(
    controls
      .filter(({ field, read, edited }) => edited() || (field.id in proposed && read()))
      .map(({ field, read }) => [field.id, read()]),
  );

/**
 * The selection's fields, showing each value on which they all agree. Await `keepFresh("sheets")` first.
 * @param {View.SheetField[]} fields
 * @param {Kit.Preset} preset
 */
export function sharedFields(fields, { isKept = false } = {}) {
  const controls = fields.map(sheetControl);
  const unknown = new Set(controls);
  const node = live(stack(layOut(controls)), () => {
    const chosen = new Set(isKept ? [] : store.selection);
    const sheets = store.fresh.sheets?.filter((sheet) => chosen.has(sheet.name)) ?? [];
    for (const control of controls) {
      const values = new Set(sheets.map((sheet) => sheet.fields[control.field.id]));
      control.follow(values.size === 1 ? [...values][0] : undefined);
      if (values.size === 1) unknown.delete(control);
      else unknown.add(control);
    }
  });
  /** @param {string[]} who */
  function command(who) {
    // A list that could not be shown is added to, not replaced.
    const edits = controls.flatMap((control) => {
      const sign = control.field.kind === "choices" && unknown.has(control) ? "+" : "";
      return control.edited() ? [[control.field.id + sign, control.edited()]] : [];
    });
    return edits.length > 0 && { verb: "set", who, fields: Object.fromEntries(edits) };
  }
  return { node, command };
}
