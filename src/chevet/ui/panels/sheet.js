// @ts-check
// One character's whole sheet. A number opens − and +, and anything else the form that changes it.
import { icon } from "../icons.js";
import { menu } from "../kit/controls.js";
import { h } from "../kit/draw.js";
import { query } from "../kit/query.js";
import { badge, button, errorLine, healthMeter, muted, pressable, quietButton, row } from "../kit/widgets.js";
import { minus } from "../lib.js";
import { openPanel } from "../screen/drawer.js";
import { formButton, openForm } from "../screen/kit/form.js";
import { printButton } from "../screen/menus.js";
import { secretMark } from "../screen/pieces.js";
import { cards, say, store } from "../screen/store.js";
import { call } from "../transport.js";
import { panelOf, results, titled } from "./pieces.js";

/** @param {View.Card} card @param {View.Cell} cell */
function cellButton({ name, dead }, { id, label, value, base, is_number, is_text, secret }) {
  const who = [name];
  return pressable(
    { key: id, class: is_text ? "pn-cell pn-text" : "pn-cell" },
    () => (is_number && !dead ? openForm("spend", { who, gauge: id }) : openForm("set", { who, focus: id })),
    h("span", {}, label, secret && [" ", secretMark()]),
    " ",
    h("b", {}, base && h("span", { class: "muted" }, `${base} → `), value || "—"),
  );
}

/** @param {View.WholeSheet} sheet */
function state({ card, coming }) {
  /** @param {string} text @param {string} aside */
  const line = (text, aside = "") => h("p", {}, text, aside && h("span", { class: "muted" }, ` · ${aside}`));
  const tags = card.tags.map(({ kind, label, time, secret }) =>
    badge(secret ? `${kind} secret` : kind, secret && icon("secret"), h("span", {}, label, time && ` (${time})`)),
  );
  const lines = [
    ...(card.down || card.dead ? [line(say(card.dead ? "dead" : "down"))] : []),
    ...card.wounds.map(({ label, value }) => line(`${label} −${value}`)),
    ...card.modifiers.map(({ text, source }) => line(text, source)),
    ...[...card.symptoms, ...card.notes].map((text) => line(text)),
    ...coming.map(({ text, when }) => line(text, when)),
  ];
  return tags.length + lines.length > 0 && titled(say("sheet.state"), tags.length > 0 && row(tags), lines);
}

/** @param {View.WholeSheet} sheet */
function whole(sheet) {
  const { card, blocks } = sheet;
  const who = [card.name];
  const notes = card.remarks.map((note) => h("p", {}, note.text, !note.public && [" ", secretMark()]));
  const extra = card.absorbs > 0 && ` + ${say("absorbs.count", { count: card.absorbs })}`;
  return [
    h("p", { class: "pv" }, h("span", {}, h("strong", {}, minus(card.pv ?? 0)), `/${card.pv_max} ${say("pv")}`, extra)),
    healthMeter(card),
    row(
      button("edit", say("sheet.edit"), () => openForm("set", { who })),
      button("search", say("journal"), () => openPanel("journal", { who })),
    ),
    blocks.map(({ title, cells }) =>
      titled(
        title,
        h(
          "div",
          { class: "pn-cells" },
          cells.map((cell) => cellButton(card, cell)),
        ),
      ),
    ),
    state(sheet),
    notes.length > 0 && titled(say("sheet.notes"), notes),
    row(
      !card.npc && !card.offstage && printButton("sheet.print", who, false),
      printButton("sheet.print-secrets", who, true),
    ),
  ];
}

/** @type {Kit.Panel} */
export function panel({ who = [] }) {
  const everyone = () => cards().map(({ name }) => ({ id: name, label: name }));
  const whose = menu(say("sheet.whose"), everyone, who[0]);
  const ask = query((/** @type {string} */ name) => call("whole-sheet", { who: name }));
  return () => {
    const { answer, error, isStale } = ask(whose.value, store.screen.revision);
    return panelOf(
      whose.value ? whose : muted(say("sheet.nobody")),
      error && errorLine(error),
      results(isStale, answer && whole(answer)),
      row(
        formButton("field", {}, { kind: "quiet" }),
        quietButton("eye", say("panel.numbers"), () => openPanel("numbers")),
      ),
    );
  };
}
