// @ts-check
// The fields of a character's sheet, as controls.
import { choice, flow, menu, REPLACED, readAs, several, text } from "../../kit/controls.js";
import { h } from "../../kit/draw.js";
import { folded, stack } from "../../kit/widgets.js";
import { say, store } from "../store.js";

const LONGEST_SHOWN_LIST = 8;

/** @param {string[]} ids */
export const sheetFields = (ids) => ids.flatMap((id) => store.options.fields.filter((field) => field.id === id));

/** Those that come first on any form: the game's, then the GM's own. */
export const firstFields = () => [...store.options.first_fields, ...store.options.own_fields.map(({ name }) => name)];

/** Reads and shows the sheet's own notation. @param {View.SheetField} field @param {() => string | undefined} written */
function notated({ id, kind, label, choices }, written) {
  const isNone = () => (written() ?? "none") === "none";
  if (kind === "choices") {
    const list = several(label, choices, () => (isNone() ? [] : String(written()).split(",")));
    const view = () => {
      const value = choices.flatMap((one) => (list.value.includes(one.id) ? one.label : [])).join(", ");
      return folded(
        value ? say("labelled", { label, value }) : label,
        h("div", { class: "row tight", role: "group", "aria-label": label }, list.chips),
      );
    };
    return readAs({ ...list, view }, () => list.value.join(",") || "none");
  }
  const options = kind === "yes" ? ["yes", "no"].map((id) => ({ id, label: say(id) })) : choices;
  if (options.length > LONGEST_SHOWN_LIST) {
    const list = menu(label, [{ id: "", label: "—" }, ...options], written);
    return readAs(list, () => list.value ?? "none");
  }
  if (options.length) return choice(label, options, written, { optional: true });
  if (kind === "text") {
    // Emptied, it says so: an empty line is a value like any other.
    const line = text(label, { value: written });
    return readAs({ ...line, shape: undefined }, () => line.value ?? (written() ? "" : undefined));
  }
  const value = () => (kind === "duration" && written() === "none" ? "0" : written());
  return text(label, { ...REPLACED, value, placeholder: store.options.phrases[`example.${id}`] });
}

/**
 * Controls that each follow `written` until the GM edits them.
 * @param {View.SheetField[]} fields
 * @param {(id: string) => string | undefined} written
 */
export const sheetControls = (fields, written) =>
  fields.map((field) => {
    const [one, untouched] = [0, 1].map(() => notated(field, () => written(field.id)));
    const edited = () => (one.value === untouched.value ? undefined : (one.value ?? field.erased));
    return readAs({ ...one, field, edited }, () => edited() || one.value);
  });

/** What is typed comes before what is chosen. @param {Kit.Control[]} controls */
export const layOut = (controls) => flow([...controls.filter(({ id }) => id), ...controls.filter(({ id }) => !id)]);

/**
 * What was edited or erased, and the rest of `proposed`.
 * @param {ReturnType<typeof sheetControls>} controls
 * @param {Record<string, string>} proposed
 */
export const valuesOf = (controls, proposed) =>
  Object.fromEntries(
    controls
      .filter(({ field, value, edited }) => edited() !== undefined || (Object.hasOwn(proposed, field.id) && value))
      .map(({ field, value }) => [field.id, value]),
  );

/**
 * The selection's fields, showing each value on which they all agree. Await `keepFresh("sheets")` first.
 * @param {View.SheetField[]} fields
 * @param {Kit.Preset} preset
 */
export function sharedFields(fields, { isKept = false, focus } = {}) {
  /** @type {{selection?: string[], sheets?: View.Sheet[], values?: Map<string, string[]>}} */
  let known = {};
  /** Worked out once for a selection, which may be hundreds. @param {string} id */
  function values(id) {
    const [{ selection }, { sheets }] = [store, store.fresh];
    if (known.selection !== selection || known.sheets !== sheets) {
      const chosen = sheets?.filter(({ name }) => !isKept && selection.includes(name));
      const distinct = (id = "") => [...new Set(chosen?.map((sheet) => sheet.fields[id]))];
      known = { selection, sheets, values: new Map(fields.map(({ id }) => [id, distinct(id)])) };
    }
    return known.values?.get(id) ?? [];
  }
  const controls = sheetControls(fields, (id) => (values(id).length === 1 ? values(id)[0] : undefined));
  /** @param {string[]} who */
  function command(who) {
    // A list that could not be shown is added to, not replaced.
    const edits = controls.flatMap(({ field: { id, kind }, edited }) =>
      edited() !== undefined ? [[kind === "choices" && values(id).length !== 1 ? `${id}+` : id, edited()]] : [],
    );
    return edits.length > 0 && { verb: "set", who, fields: Object.fromEntries(edits) };
  }
  return { parts: stack(layOut(controls)), command, focus: controls.find(({ field }) => field.id === focus) };
}
