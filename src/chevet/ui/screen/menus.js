// @ts-check
// The menus: what can be done to the selection or to a tag, and the campaign's own.
import { icon } from "../icons.js";
import { toggle } from "../kit/controls.js";
import { h } from "../kit/draw.js";
import { button, complain, quietButton, row } from "../kit/widgets.js";
import { page, recall, remember } from "../lib.js";
import { languageLink, quitButton, themeButton } from "../settings.js";
import { addressOf, download, showPage } from "../transport.js";
import { menuButton, openPins, openPrognosis, paceTools, travelEntry } from "./bars/tools.js";
import { closeDrawer, openPanel, showInDrawer } from "./drawer.js";
import { formButton } from "./kit/form.js";
import { extras } from "./kit/registry.js";
import { secretMark } from "./pieces.js";
import { act, cards, cardsOf, isCrowded, knows, names, say, select, store, withOthersTicked } from "./store.js";

const MOST_NAMED = 6;

/** @param {string} key @param {Kit.Child[]} buttons */
const submenu = (key, ...buttons) => [h("h3", {}, say(key)), h("div", { class: "menu" }, buttons)];

/** @param {string} symbol @param {string} key @param {Kit.Command} command */
const doAndClose = (symbol, key, command) =>
  button(symbol, say(key), async () => {
    if (!(await act(command))) return;
    closeDrawer();
    select([]);
  });

/** With no `who`, every hero's. @param {string} key @param {string[]} who @param {boolean} secrets */
export const printButton = (key, who, secrets) =>
  button("print", say(key), () => showPage("print-sheets", { who, secrets }).catch(complain));

/** With `who`, what can be done to them; without, all that can be done. */
export function openActions(who = store.selection) {
  const isFromTheBar = who === store.selection;
  if (!isFromTheBar) {
    who = withOthersTicked(who);
    select(who);
    store.isSelectionLent = true;
  }
  const some = cardsOf(who);
  /** @param {(card: View.Card) => boolean} test */
  const all = (test) => some.length > 0 && some.every(test);
  /** @param {string} symbol @param {string} key @param {object} fields */
  const setting = (symbol, key, fields) => some.length > 0 && doAndClose(symbol, key, { verb: "set", who, fields });
  /** @param {boolean} aimed */
  const listed = (aimed) =>
    store.options.forms.filter(({ listed, aim }) => listed && Boolean(aim) === aimed).map(({ id }) => formButton(id));
  const rolls = all((card) => card.manual) ? "auto" : "manual";
  const rarely = [who.length === 1 && formButton("rename", { who, name: who[0] }), formButton("dismiss")];
  const readings = [
    button("rows", say("panel.sheet"), () => openPanel("sheet", { who })),
    who.length === 1 && button("search", say("journal"), () => openPanel("journal", { who })),
  ];
  const many = say("who.many", { label: store.group?.label ?? say("who.chosen"), count: who.length });
  const title = who.length > MOST_NAMED ? many : who.join(", ") || say("all-actions");
  if (all((card) => card.dead))
    return showInDrawer(
      title,
      submenu("menu.sheet", setting("heart", "revive", { dead: false }), formButton("set"), readings, rarely),
    );
  showInDrawer(
    title,
    submenu(
      "menu.act",
      all((card) => card.offstage) && doAndClose("eye", "enter", { verb: "enter", who }),
      all((card) => card.isolated)
        ? setting("people", "isolate.end", { isolated: false })
        : some.some((card) => card.sick) && isCrowded() && setting("shield", "isolate", { isolated: true }),
      listed(true),
    ),
    submenu(
      "menu.sheet",
      button("chart", say("panel.prognosis"), openPrognosis),
      formButton("set"),
      readings,
      travelEntry().map((id) => formButton(id)),
      setting("dice", `rolls.${rolls}`, { rolls }),
      setting("skull", "mark-dead", { dead: true }),
      rarely,
    ),
    submenu("menu.table", formButton("remind"), formButton("play"), listed(false)),
    isFromTheBar && [
      submenu("time", paceTools().map(menuButton), !store.screen.board.combat && formButton("combat")),
      quietButton("pin", say("pins"), openPins),
    ],
  );
}

/** @param {View.Card} card @param {View.Tag} tag */
export function openTag(card, tag) {
  const [who, { id }] = [[card.name], tag];
  const bearers = names(cards().filter(({ dead, tags }) => !dead && tags.some((other) => other.id === tag.id)));
  const buttons = [
    doAndClose("check", "tag.remove", { verb: "remove", who, id }),
    bearers.length > 1 && doAndClose("people", "tag.remove-all", { verb: "remove", who: bearers, id }),
    formButton("last", { who, id, title: `${card.name} · ${tag.label}` }),
    tag.secret && doAndClose("eye", "tag.reveal", { verb: "reveal", who, id }),
    extras.tagActions(card, tag).map((action) => button(action.icon, action.label, action.run)),
    button("chart", say("panel.prognosis"), () => openPanel("prognosis", { who })),
    button("book", say("read-rule"), () => openPanel("rules", { topic: tag.kind === "effect" ? "effects" : id })),
  ];
  const summary = (tag.time || tag.secret) && h("p", { class: "row muted" }, tag.time, tag.secret && secretMark());
  showInDrawer(`${card.name} · ${tag.label}`, summary, h("div", { class: "menu" }, buttons));
}

const PANELS = { seats: "phone", rules: "book", "house-rules": "scales", homebrew: "flask", exchange: "download" };
const FORM_KEYS = { D: "damage", H: "heal", A: "apply", E: "effect", T: "test" };
const OTHER_KEYS = ["N", "S", "P", "R", "C", "/", "1–9", "Ctrl+Z", "Ctrl+Y", "Esc"];

export function openMainMenu() {
  const letters = toggle(say("menu.letters"), recall("letter-keys", true), (isOn) => remember("letter-keys", isOn));
  const keys = [...Object.entries(FORM_KEYS).flatMap(([key, id]) => (knows(id) ? [key] : [])), ...OTHER_KEYS];
  const shortcuts = keys.map((key) => [
    h("dt", {}, h("kbd", {}, key === "Esc" ? say("escape") : key)),
    h("dd", {}, say(`key.${key}`)),
  ]);
  showInDrawer(
    say("menu"),
    submenu(
      "menu.campaign",
      Object.entries(PANELS).map(([id, symbol]) => button(symbol, say(`panel.${id}`), () => openPanel(id))),
      printButton("sheet.print-all", [], false),
      printButton("sheet.print-all-secrets", [], true),
      button("download", say("back-up"), () => download("backup", { name: String(page.campaign) }).catch(complain)),
      h("a", { class: "btn", href: addressOf() }, icon("home"), say("home")),
      quitButton(),
    ),
    submenu(
      "menu.display",
      button("eye", say("panel.numbers"), () => openPanel("numbers")),
      button("pin", say("pins"), openPins),
      themeButton,
      languageLink(),
    ),
    h("h3", {}, say("menu.keys")),
    row(letters),
    h("dl", { class: "keys" }, shortcuts),
  );
}
