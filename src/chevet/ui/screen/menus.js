// Every form by its id, and the menus that lead to them.
import { icon } from "../icons.js";
import { h, page, recall, remember, themeButton } from "../lib.js";
import { row, toggle } from "./controls.js";
import { button, secretMark } from "./dom.js";
import { closeDrawer, openDrawer, openPanel } from "./drawer.js";
import { showForm } from "./form.js";
import { HARM_FORMS } from "./forms-harm.js";
import { SHEET_FORMS } from "./forms-sheet.js";
import { TABLE_FORMS } from "./forms-table.js";
import { game } from "./game.js";
import { act, addressIn, cardOf, homeAddress, knows, party, say, select, store } from "./store.js";

const FORMS = { ...HARM_FORMS, ...game.forms, ...SHEET_FORMS, ...TABLE_FORMS };

export const openForm = (id, preset) => showForm(id, FORMS[id], preset);
export const formButton = (id, preset, props) =>
  button(FORMS[id].icon, say(`form.${id}`), () => openForm(id, preset), props);
export const addForm = (npc) => openForm("add", { npc, title: say(npc ? "add.npc" : "add.pc") });
export const openPrognosis = () => openPanel("prognosis", { who: store.selection.length ? store.selection : party() });

const section = (key, ...buttons) => [h("h3", {}, say(key)), h("div", { class: "menu" }, buttons)];
const openMenu = (title, ...sections) =>
  openDrawer(title, (body) => body.append(h("div", { class: "stack" }, sections)));

const doAndClose = (command) => async () => {
  if (!(await act(command))) return;
  closeDrawer();
  select([]);
};

const setting = (who, fields) => doAndClose({ verb: "set", who, fields });
const areDead = (who) => who.length > 0 && who.every((name) => cardOf(name).dead);

function diceButton(who) {
  const manual = who.every((name) => cardOf(name).manual);
  const rolls = manual ? "auto" : "manual";
  return button("dice", say(`rolls.${rolls}`), setting(who, { rolls }));
}

function lifeButton(who) {
  const dead = areDead(who);
  return button(dead ? "heart" : "skull", say(dead ? "revive" : "mark-dead"), setting(who, { dead: !dead }));
}

// With `who`, what can be done to them; without, all that can be done.
export function openActions(who = store.selection) {
  if (who !== store.selection) select(who, { lent: true });
  const forms = (ids) => ids.map((id) => formButton(id));
  const own = (aimed) => Object.keys(game.forms).filter((id) => Boolean(game.forms[id].who) === aimed);
  const rarely = [who.length === 1 && formButton("rename", { name: who[0] }), formButton("dismiss")];
  if (areDead(who)) return openMenu(who.join(", "), section("menu.sheet", lifeButton(who), forms(["set"]), rarely));
  openMenu(
    who.length ? who.join(", ") : say("all-actions"),
    section("menu.act", forms(["damage", "heal", "apply", ...own(true)])),
    section(
      "menu.sheet",
      button("chart", say("panel.prognosis"), openPrognosis),
      forms(["set", "travel"]),
      who.length > 0 && [diceButton(who), lifeButton(who)],
      rarely,
    ),
    section("menu.table", forms(["dice", ...own(false)])),
  );
}

export function openTag(name, tag) {
  const [who, { id }] = [[name], tag];
  const isToxin = tag.kind === "disease" || tag.kind === "poison";
  const others = store.screen.board.cards.filter((card) => !card.dead && card.tags.some((other) => other.id === id));
  const isHandicap = store.options.choices.handicap?.some((handicap) => handicap.id === id);
  const buttons = [
    button("check", say("tag.remove"), doAndClose({ verb: "remove", who, id })),
    others.length > 1 &&
      button("people", say("tag.remove-all"), doAndClose({ verb: "remove", who: others.map((card) => card.name), id })),
    formButton("last", { who, tag }),
    tag.secret && button("eye", say("tag.reveal"), doAndClose({ verb: "reveal", who, id })),
    isHandicap && button("shield", say("tag.ignore"), doAndClose({ verb: "ignore", who, condition: id })),
    isToxin && knows("buy") && button("coin", say("tag.remedy"), () => openForm("buy", { who, against: id })),
    button("chart", say("panel.prognosis"), () => openPanel("prognosis", { who })),
    button("book", say("read-rule"), () => openPanel("rules", { topic: id })),
  ];
  const summary = (tag.time || tag.secret) && h("p", { class: "row muted" }, tag.time, tag.secret && secretMark());
  openMenu(`${name} · ${tag.label}`, summary || null, h("div", { class: "menu" }, buttons));
}

const PANELS = { seats: "phone", rules: "book", "house-rules": "scales", homebrew: "flask", exchange: "download" };
const KEYS = ["N", "D", "H", "A", "T", "S", "P", "R", "C", "/", "1–9", "Ctrl+Z", "Ctrl+Y", "Esc"];

export function openMainMenu() {
  const letters = toggle(say("menu.letters"), recall("letter-keys", true));
  letters.node.addEventListener("input", () => remember("letter-keys", letters.value));
  const other = page.language === "fr" ? "en" : "fr";
  const shortcut = (key) => [
    h("dt", {}, h("kbd", {}, key === "Esc" ? say("escape") : key)),
    h("dd", {}, say(`key.${key}`)),
  ];
  openMenu(
    say("menu"),
    section(
      "menu.campaign",
      Object.entries(PANELS).map(([id, symbol]) => button(symbol, say(`panel.${id}`), () => openPanel(id))),
      h("a", { class: "btn", href: homeAddress() }, icon("home"), say("home")),
    ),
    section(
      "menu.display",
      themeButton(),
      h("a", { class: "btn quiet", href: addressIn(other), lang: other }, say("other-language")),
    ),
    h("h3", {}, say("menu.keys")),
    row(letters),
    h("dl", { class: "keys" }, KEYS.map(shortcut)),
  );
}
