// @ts-check
// What may stand in the top bar, and which of it the moment calls for. The rest is under « Plus ».
import { h } from "../../kit/draw.js";
import { button, hint, row, tickChip, toast } from "../../kit/widgets.js";
import { once } from "../../taps.js";
import { closeDrawer, openPanel, showInDrawer } from "../drawer.js";
import { openForm } from "../kit/form.js";
import { act, formOf, knows, onStage, party, STATES, say, store } from "../store.js";

/**
 * @typedef {object} Tool
 * @property {string} id
 * @property {string} label
 * @property {string | null} icon
 * @property {Kit.Command} [command] it is sent at once, failing which `open` shows a form or a panel
 * @property {() => unknown} [open]
 * @property {Kit.Props} [props]
 */

const MOST_PINS = 6;
const ALWAYS = ["next", "advance"];

/** The form that « Voyage » opens, if this game has one. */
export const travelEntry = () =>
  store.options.travel_fields.length + store.options.travel_hazards.length > 0
    ? [formOf("travel").under || "travel"]
    : [];

export const openPrognosis = () => openPanel("prognosis", { who: store.selection.length ? store.selection : party() });

/** @param {string} id @returns {Tool} */
const formTool = (id) => ({ id, label: formOf(id).title, icon: formOf(id).icon, open: () => openForm(id) });

/** @returns {Tool[]} */
function skips() {
  /** @type {(id: string, label: string, how: object) => Tool} */
  const skip = (id, label, how) => ({ id, label, icon: null, command: { verb: "advance", ...how } });
  return [
    ...["1h", "8h", "1day"].map((id) => skip(id, `+${say(`span.${id}`)}`, { duration: say(`span.${id}`) })),
    skip("morning", say("until-morning"), { duration: say("hour.dawn") }),
    { ...skip("until", say("until"), { until: true }), props: { title: say("until.hint") } },
    { ...formTool("advance"), label: say("other-span"), icon: null },
  ];
}

/** @param {number} round @returns {Tool[]} */
const turns = (round) => [
  {
    id: "next",
    label: say("next"),
    icon: "next",
    command: { verb: "next" },
    props: { kind: "primary next", "aria-keyshortcuts": "N" },
  },
  {
    id: "next-round",
    label: say("next-round", { round: round + 1 }),
    icon: null,
    command: { verb: "next", round: true },
    props: { title: say("next-round.hint") },
  },
  { id: "order", label: say("order"), icon: null, open: () => openForm("combat", { title: say("order") }) },
  { id: "end-combat", label: say("end-combat"), icon: null, command: { verb: "combat", action: "end" } },
];

/** What moves the clock, in a fight or out of one. */
export const paceTools = () => (store.screen.board.combat ? turns(store.screen.board.combat.round) : skips());

/** @returns {Tool[]} */
export function actionTools() {
  const { forms, toolbar } = store.options;
  const listed = forms.filter((form) => form.listed || toolbar.includes(form.id)).map(({ id }) => id);
  return [
    ...[...new Set(["combat", ...listed, ...travelEntry(), "set", "remind", "play"])].filter(knows).map(formTool),
    { id: "prognosis", label: say("panel.prognosis"), icon: "chart", open: openPrognosis },
    { id: "rules", label: say("panel.rules"), icon: "book", open: () => openPanel("rules") },
  ];
}

/** @param {string} id */
function fitsTheMoment(id) {
  const [moment, isFighting] = [knows(id) && formOf(id).moment, Boolean(store.screen.board.combat)];
  if (!moment) return true;
  if (moment === "fight" || isFighting) return moment === "fight" && isFighting;
  return moment === "calm" || onStage().some(STATES[moment]);
}

/** The ids of what the bar should hold, the most needed first. */
export function wanted() {
  const [{ pins }, own] = [store.screen, store.options.toolbar.filter(fitsTheMoment)];
  if (store.screen.board.combat)
    return ["next", ...pins, "end-combat", "effect", "test", ...own, "next-round", "order", "apply", "damage"];
  return ["advance", ...pins, "until", "apply", ...travelEntry(), "play", ...own, "combat", "1h", "test", "effect"];
}

/** @param {Tool} tool @param {Kit.Props} looks */
export function toolButton({ id, label, icon, command, open, props }, looks = {}) {
  const run = command ? once(() => act(command)) : () => open?.();
  return button(icon, label, run, { key: id, ...looks, ...props });
}

/** In a menu, which has served once the command is sent. @param {Tool} tool */
export function menuButton({ id, label, icon, command, open }) {
  const run = command ? once(async () => (await act(command)) && closeDrawer()) : () => open?.();
  return button(icon ?? (command ? "skip" : "hourglass"), label, run, { key: id });
}

export function openPins() {
  const ticked = new Set(store.screen.pins);
  /** @param {Tool} tool */
  const box = ({ id, label }) =>
    tickChip(label, ticked.has(id), () => {
      if (ticked.delete(id)) return;
      if (ticked.size < MOST_PINS) ticked.add(id);
      else toast(say("pins.full", { most: MOST_PINS }), "error");
    });
  const save = once(async () => (await act({ verb: "pin", tools: [...ticked] })) && closeDrawer());
  showInDrawer(say("pins"), hint(say("pins.hint")), () => [
    h("h3", {}, say("actions")),
    row(actionTools().map(box)),
    h("h3", {}, say("time")),
    row(
      [...skips(), ...turns(store.screen.board.combat?.round ?? 1)].filter(({ id }) => !ALWAYS.includes(id)).map(box),
    ),
    button("pin", say("pins.save"), save, { kind: "primary pins-save" }),
  ]);
}
