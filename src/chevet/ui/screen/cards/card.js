// @ts-check
// One character: a card, or a compact row.
import { icon } from "../../icons.js";
import { h, percent } from "../../lib.js";
import { once } from "../../taps.js";
import { button, commandButton, effectIcon, iconButton, minus, redraw } from "../dom.js";
import { openPanel } from "../drawer.js";
import { tickBox } from "../kit/controls.js";
import { openForm, returnToForm } from "../kit/form.js";
import { extras } from "../kit/registry.js";
import { openActions, openTag } from "../menus.js";
import { act, formOf, knows, say, store, toggleSelected } from "../store.js";

const MOST_TESTS = 2;

/** @param {{id: string}} wound */
const woundClass = ({ id }) => `wound ${store.options.hues[id] ?? ""}`;

/** @param {View.Card} card */
function meter({ pv, pv_max, wounds }) {
  const [left, most] = [Math.max(0, pv ?? 0), pv_max ?? 1];
  /** @param {number} points @param {string} kind */
  const segment = (points, kind) => h("span", { class: kind, style: { width: `${(100 * points) / most}%` } });
  return h(
    "div",
    { class: "meter", "aria-hidden": true },
    segment(left, left <= most / 4 ? "bad" : left <= most / 2 ? "warn" : ""),
    wounds.map((wound) => segment(wound.value, woundClass(wound))),
  );
}

/** What a row shows under its PV, such as armour. @param {View.Card} card */
function rowGauges({ gauges }) {
  const shown = gauges.filter(({ id }) => store.options.row_gauges.includes(id));
  const title = shown.map(({ label, value }) => `${label} ${value}`).join(", ");
  const figures = shown.map(({ value }) => value).join("+");
  return (
    title && h("small", { title, role: "img", "aria-label": title }, icon(store.options.icons[shown[0].id]), figures)
  );
}

/** A tap on a figure opens − and +. @param {View.Card} card @param {string} gauge @param {import("../../lib.js").Child[]} content */
function gaugeButton({ name, dead }, gauge, ...content) {
  const onclick = () => openForm("spend", { who: [name], gauge });
  return h("button", { type: "button", class: "gauge", "data-key": gauge, disabled: dead, onclick }, content);
}

/** @param {View.Card} card @param {boolean} compact */
function health(card, compact) {
  const most = h("span", { class: "muted" }, `/${card.pv_max}`, !compact && ` ${say("pv")}`);
  const figure = [h("strong", {}, minus(card.pv ?? 0)), most];
  return h("p", { class: "pv" }, compact ? [h("span", {}, figure), rowGauges(card)] : gaugeButton(card, "pv", figure));
}

/** @param {View.Card} card @param {View.Tag} tag */
function tagButton(card, tag) {
  const props = { type: "button", class: `tag ${tag.kind} ${tag.secret ? "secret" : ""}`, "data-key": `tag ${tag.id}` };
  const aside = [tag.secret && say("secret"), tag.time].filter(Boolean).join(", ");
  const opener = h(
    "button",
    { ...props, onclick: () => openTag(card, tag) },
    tag.secret ? icon("secret") : effectIcon(tag),
    h("span", {}, tag.label, aside && [" ", h("small", {}, aside)]),
  );
  if (tag.kind !== "effect") return opener;
  const remove = () => act({ verb: "remove", who: [card.name], id: tag.id });
  const cross = iconButton("close", say("tag.cross", { label: tag.label }), remove, { class: props.class });
  return h("span", { class: "removable" }, opener, cross);
}

/** @param {View.Card} card */
function states(card) {
  /** @param {string} kind @param {string} symbol @param {string} key */
  const state = (kind, symbol, key) => h("span", { class: `tag ${kind}` }, icon(symbol), say(key));
  if (card.dead) return [state("muted", "skull", "dead")];
  return [
    card.down ? state("bad", "fall", "down") : !card.can_act && state("bad", "close", "cannot-act"),
    card.isolated && state("muted", "shield", "isolated"),
    card.tags.map((tag) => tagButton(card, tag)),
  ];
}

/** @param {View.Choice} offer */
function offerButton({ label, command, chance }) {
  const words = [label, chance !== null && h("small", {}, ` ${say("chance", { chance: percent(chance) })}`)];
  const take = once(() => act(/** @type {Kit.Command} */ (command), { tied: true }));
  return button("spark", words, take, { kind: "offer", "data-key": label });
}

/** @param {View.Card} card @returns {Kit.Command} */
const death = ({ name }) => ({ verb: "set", who: [name], fields: { dead: true } });

/** @param {View.Card} card */
function facts(card) {
  /** @param {View.Figure} figure */
  const gauge = ({ id, label, value, maximum }) =>
    gaugeButton(card, id, `${label} `, h("b", {}, maximum === null ? minus(value) : `${value}/${maximum}`));
  /** @param {View.Figure} lost */
  const wound = (lost) =>
    h("span", { class: "lost" }, h("i", { class: woundClass(lost) }), `${lost.label} `, h("b", {}, `−${lost.value}`));
  return h(
    "p",
    { class: "facts" },
    card.gauges.map(gauge),
    card.wounds.map(wound),
    card.manual && h("span", {}, icon("dice"), ` ${say("real-dice")}`),
  );
}

/** The test that the last command had him make, if it was only one or two. @param {View.Card} card */
function lastTests({ name }) {
  const { dice, board, latest } = store.screen;
  if (latest?.told.summed.some(({ part }) => part && part.first < part.last)) return [];
  const tests = dice.filter(({ who, when, success }) => who === name && when === board.clock && success !== null);
  return tests.length > MOST_TESTS ? [] : tests.map(({ what, value, success }) => ({ what, value, success }));
}

/** @param {ReturnType<typeof lastTests>[0]} test */
const testResult = ({ what, value, success }) =>
  h(
    "p",
    { class: `tested ${success ? "good" : "bad"}` },
    icon("dice"),
    h("b", {}, ` ${say(success ? "question.success" : "question.failure")}`),
    ` · ${what}, ${value}`,
  );

/** @param {View.Card} card */
function remarks(card) {
  const lines = [
    ...card.modifiers.map(({ text, source }) => h("li", {}, text, h("span", { class: "muted" }, ` · ${source}`))),
    ...card.notes.map((note) => h("li", {}, note)),
    ...card.remarks.map((note) => h("li", { class: "note" }, icon(note.public ? "edit" : "secret"), ` ${note.text}`)),
    ...card.symptoms.map((symptom) => h("li", { class: "symptom" }, symptom)),
  ];
  return lines.length > 0 && !card.dead && h("ul", { class: "remarks" }, lines);
}

/** @param {View.Card} card @param {boolean} compact */
function actions(card, compact) {
  const who = [card.name];
  /** @param {string} id @returns {Kit.Shortcut} */
  const form = (id, label = formOf(id).title) => ({ icon: formOf(id).icon, label, run: () => openForm(id, { who }) });
  const prognosis = { icon: "chart", label: say("panel.prognosis"), run: () => openPanel("prognosis", { who }) };
  const finish = { icon: "skull", label: say("card.dead"), run: () => act(death(card)) };
  const enter = { icon: "eye", label: say("card.enter"), run: () => act({ verb: "enter", who }) };
  const first = card.offstage ? [enter] : card.down && compact ? [finish] : knows("damage") ? [form("damage")] : [];
  const shortcuts = [
    ...(card.dead ? [] : first),
    ...(card.dead || compact ? [] : [extras.care(card) ?? form("apply", say("card.apply")), prognosis]),
    { icon: "more", label: say("more"), run: () => openActions(who) },
  ];
  const buttons = shortcuts.map(({ icon: symbol, label, run }) =>
    button(symbol, label, run, { kind: "quiet", "data-key": label, "aria-label": `${label} — ${card.name}` }),
  );
  return h("div", { class: "actions" }, buttons);
}

/** @param {View.Card} card @param {boolean} selected */
function nameButton({ name }, selected) {
  /** @param {MouseEvent} event */
  const onclick = ({ detail }) => {
    toggleSelected(name);
    // After a tap, the next digit or Enter is meant for the open form.
    if (detail) returnToForm();
  };
  const props = { type: "button", class: "name", "aria-pressed": selected, "data-key": "name", onclick };
  return h("h3", {}, h("button", props, tickBox(), h("span", {}, name)));
}

/** @param {HTMLElement} node @param {View.Card} card @param {{selected: boolean, compact: boolean}} how */
export function drawCard(node, card, { selected, compact }) {
  const looks = Object.entries({ selected, compact, turn: card.his_turn, dead: card.dead, down: card.down });
  node.className = ["character", ...looks.flatMap(([look, has]) => (has ? [look] : []))].join(" ");
  redraw(node, [card, lastTests(card), node.className, Boolean(store.screen.board.combat)], () => {
    const fallen = card.down && !card.dead && commandButton("skull", say("mark-dead"), death(card), { kind: "danger" });
    // A row says more only on its own turn, when the GM needs it.
    const isFull = !compact || card.his_turn;
    const face = [
      nameButton(card, selected),
      card.his_turn && h("span", { class: "turn-mark" }, say("his-turn")),
      health(card, compact),
      meter(card),
      !compact && facts(card),
      lastTests(card).map(testResult),
      h("div", { class: "tags" }, states(card)),
      h("div", { class: "offers" }, card.offers.map(offerButton), !compact && fallen),
      isFull && remarks(card),
    ];
    return [h("div", { class: "face" }, face), actions(card, compact)];
  });
}
