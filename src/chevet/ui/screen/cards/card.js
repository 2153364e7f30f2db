// @ts-check
// One character: a card, or a compact row.
import { icon } from "../../icons.js";
import { h } from "../../kit/draw.js";
import { badge, button, healthMeter, iconButton, pressable, quietButton, segment, tickBox } from "../../kit/widgets.js";
import { minus, percent } from "../../lib.js";
import { once } from "../../taps.js";
import { openPanel } from "../drawer.js";
import { openForm, returnToForm } from "../kit/form.js";
import { extras } from "../kit/registry.js";
import { openActions, openTag } from "../menus.js";
import { commandButton, effectIcon } from "../pieces.js";
import { act, formOf, knows, say, store, toggleSelected } from "../store.js";
import { without } from "./shared.js";

const MOST_TESTS = 2;

/** @param {{id: string}} wound */
const woundClass = ({ id }) => `wound ${store.options.hues[id] ?? ""}`;

/** @param {View.Figure} figure */
const written = ({ value, maximum }) => (maximum === null ? minus(value) : `${value}/${maximum}`);

/** @param {View.Card} card @param {boolean} withIcon */
const onRow = ({ gauges }, withIcon) =>
  gauges.filter(
    ({ id }) => store.options.row_gauges.includes(id) && Object.hasOwn(store.options.icons, id) === withIcon,
  );

/** What a row shows beside its PV, such as armour. @param {View.Card} card */
function rowGauges(card) {
  const shown = onRow(card, true);
  const title = shown.map(({ label, value }) => `${label} ${value}`).join(", ");
  const figures = shown.map(({ value }) => value).join("+");
  return (
    title && h("small", { title, role: "img", "aria-label": title }, icon(store.options.icons[shown[0].id]), figures)
  );
}

/** The other numbers that the GM wants on a row. An id in capitals is the book's abbreviation. @param {View.Card} card */
function rowFacts(card) {
  const shown = onRow(card, false).map((one) =>
    gaugeButton(card, one.id, `${/^[A-Z]+$/.test(one.id) ? one.id : one.label} `, h("b", {}, written(one))),
  );
  return shown.length > 0 && h("p", { class: "facts" }, shown);
}

/** A tap on a figure opens − and +. @param {View.Card} card @param {string} gauge @param {Kit.Child[]} content */
function gaugeButton({ name, dead }, gauge, ...content) {
  return pressable(
    { key: gauge, class: "gauge", disabled: dead },
    () => openForm("spend", { who: [name], gauge }),
    content,
  );
}

/** @param {View.Card} card @param {boolean} compact */
function health(card, compact) {
  const most = h("span", { class: "muted" }, `/${card.pv_max}`, !compact && ` ${say("pv")}`);
  const extra = card.absorbs > 0 && h("b", { class: "absorbs", title: say("effect.absorbs") }, ` +${card.absorbs}`);
  const figure = [h("strong", {}, minus(card.pv ?? 0)), most, extra];
  return h("p", { class: "pv" }, compact ? [h("span", {}, figure), rowGauges(card)] : gaugeButton(card, "pv", figure));
}

/** @param {View.Card} card @param {View.Tag} tag */
function tagButton(card, tag) {
  const props = { key: tag.id, class: `tag ${tag.kind} ${tag.secret ? "secret" : ""}` };
  const aside = [tag.secret && say("secret"), tag.time].filter(Boolean).join(", ");
  const opener = pressable(
    props,
    () => openTag(card, tag),
    tag.secret ? icon("secret") : effectIcon(tag),
    h("span", {}, tag.label, aside && [" ", h("small", {}, aside)]),
  );
  if (tag.kind !== "effect") return opener;
  const remove = () => act({ verb: "remove", who: [card.name], id: tag.id });
  const cross = iconButton("close", say("tag.cross", { label: tag.label }), remove, { class: props.class });
  return h("span", { key: tag.id, class: "removable" }, opener, cross);
}

/** @param {View.Card} card */
function states(card) {
  /** @param {string} kind @param {string} symbol @param {string} key */
  const state = (kind, symbol, key) => badge(kind, icon(symbol), say(key));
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
  return button("spark", words, take, { kind: "offer", key: label });
}

/** @param {View.Card} card @returns {Kit.Command} */
const death = ({ name }) => ({ verb: "set", who: [name], fields: { dead: true } });

/** @param {View.Card} card */
function facts(card) {
  /** @param {View.Figure} figure */
  const gauge = (figure) => gaugeButton(card, figure.id, `${figure.label} `, h("b", {}, written(figure)));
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
    ...(card.dead || compact
      ? []
      : [(store.recording ? null : extras.care(card)) ?? form("apply", say("card.apply")), prognosis]),
    { icon: "more", label: say("more"), run: () => openActions(who) },
  ];
  const buttons = shortcuts.map(({ icon: symbol, label, run }) =>
    quietButton(symbol, label, run, { "aria-label": `${label} — ${card.name}` }),
  );
  return h("div", { class: "actions" }, buttons);
}

/** A button that selects. After a tap, the next digit or Enter is meant for the open form. @type {(props: Kit.Props, choose: () => void, ...children: Kit.Child[]) => Kit.Sketch} */
export function selector(props, choose, ...children) {
  /** @param {MouseEvent} event */
  const onclick = ({ detail }) => {
    choose();
    if (detail) returnToForm();
  };
  return pressable(props, onclick, children);
}

/** Only where the party scrolls by itself: on a phone, the page would jump away from the button. @param {HTMLElement} mark */
function bringIntoView(mark) {
  if (getComputedStyle(mark.closest(".table") ?? mark).overflowY === "auto")
    mark.closest("article")?.scrollIntoView({ block: "nearest" });
}

/** @param {View.Card} card @param {boolean} selected @param {boolean} compact */
function face(card, selected, compact) {
  const { name, wounds, pv_max } = card;
  const props = { class: "name", "aria-pressed": selected };
  const fallen = card.down && !card.dead && commandButton("skull", say("mark-dead"), death(card), { kind: "danger" });
  const lost = wounds.map((wound) => segment(wound.value / (pv_max ?? 1), woundClass(wound)));
  return [
    h(
      "h3",
      {},
      selector(props, () => toggleSelected(name), tickBox(), h("span", {}, name)),
    ),
    card.his_turn && h("span", { class: "turn-mark", onshow: bringIntoView }, say("his-turn")),
    health(card, compact),
    healthMeter(card, lost),
    compact ? rowFacts(card) : facts(card),
    lastTests(card).map(testResult),
    h("div", { class: "tags" }, states(card)),
    h("div", { class: "offers" }, card.offers.map(offerButton), !compact && fallen),
    // A row says more only on its own turn, when the GM needs it.
    (!compact || card.his_turn) && remarks(card),
  ];
}

/** @type {(card: View.Card, selected: boolean, compact: boolean, shared?: import("./shared.js").Lines) => Kit.Sketch} */
export function characterCard(card, selected, compact, shared) {
  const looks = Object.entries({ selected, compact, turn: card.his_turn, dead: card.dead, down: card.down });
  const kind = ["character", ...looks.flatMap(([look, has]) => (has ? [look] : []))].join(" ");
  // Among hundreds, a hit draws only the cards that it changed.
  const depends = [
    card,
    kind,
    JSON.stringify([lastTests(card), shared]),
    !store.screen.board.combat,
    !store.recording,
    store.options,
  ];
  return h("article", { key: card.name, class: kind, "aria-label": card.name, depends }, () => [
    h("div", { class: "face" }, face(shared ? without(card, shared) : card, selected, compact)),
    actions(card, compact),
  ]);
}
