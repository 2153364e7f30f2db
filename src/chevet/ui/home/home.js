// @ts-check
// The home page: the shelf of campaigns, and the three ways to get another.
import { icon } from "../icons.js";
import { text } from "../kit/controls.js";
import { draw, focusOn, h, show } from "../kit/draw.js";
import { attempts } from "../kit/query.js";
import { complain, fileButton, footnote, formWith, group, muted, pressable, section, toast } from "../kit/widgets.js";
import { page, t } from "../lib.js";
import { quitButton, settings } from "../settings.js";
import { call, go, upload } from "../transport.js";
import { bin, campaignCard, NAME } from "./campaign.js";

/** @type {View.Shelf} */
let shelf;
let chosenGame = "";
let isLeaving = false;
// The browser may bring this page back as it left it.
addEventListener("pageshow", () => (isLeaving = false));

const [trying, creating, restoring] = [attempts(), attempts(), attempts()];
const newName = text(t("web.new.name"), { placeholder: t("web.new.example"), ...NAME });

/** @param {View.Named} [touched] */
async function refresh(touched) {
  shelf = await call("shelf");
  draw();
  if (touched) focusOn(`[data-name="${CSS.escape(touched.name)}"] a`, { preventScroll: false });
}

/** A second tap must not make a second campaign while the first opens. @param {() => Promise<View.Named>} make */
const enter = (make) => async () => {
  if (isLeaving) return;
  go({ campaign: (await make()).name });
  isLeaving = true;
};

/** @param {View.ShelvedDemo} demo */
const demoCard = ({ game, id, name, text, icon: picture }) =>
  pressable(
    { class: "card demo" },
    () => trying.run(enter(() => call("create-demo", { game, id }))),
    h("span", { class: "badge" }, icon(picture)),
    h("strong", {}, name),
    h("span", { class: "muted" }, text),
    h("span", { class: "btn primary" }, t("web.demo.try")),
  );

function creation() {
  const { games, campaigns } = shelf;
  chosenGame ||= (games.find(({ id }) => id === campaigns[0]?.game) ?? games[0]).id;
  const choices = games.map(({ id, name, dice }) => {
    const radio = { type: "radio", name: "game", value: id, checked: id === chosenGame };
    return h(
      "label",
      { class: "choice" },
      h("input", { ...radio, onchange: () => (chosenGame = id) }),
      name,
      footnote(dice),
    );
  });
  return formWith(
    { class: "card stack" },
    () => creating.run(enter(() => call("create-campaign", { name: newName.value ?? "", game: chosenGame }))),
    newName,
    group(t("web.new.game"), h("div", { class: "choices" }, choices)),
    h("button", { class: "btn primary" }, icon("plus"), t("web.new.create")),
    creating,
  );
}

/** @param {File[]} files */
const restore = ([file]) =>
  restoring.run(async () => {
    const restored = await call("restore", { file: await upload(file) });
    await refresh(restored);
    toast(t("web.restore.done", restored), "good");
  });

function home() {
  const logo = h("img", { src: document.querySelector("link[rel=icon]")?.getAttribute("href"), alt: "" });
  const brand = h("div", { class: "brand" }, logo, h("h1", {}, "Chevet"), muted(t("web.tagline")));
  const cards = shelf.campaigns.map((campaign) => campaignCard(campaign, shelf.games, refresh));
  const campaigns = cards.length > 0 && section(t("web.campaigns"), h("ul", { class: "stack" }, cards));
  const demos = section(t("web.demos"), h("div", { class: "demos" }, shelf.demos.map(demoCard)), trying);
  const restoration = [fileButton(t("web.restore"), restore), footnote(t("web.restore.hint")), restoring];
  const fresh = section(t("web.new"), creation, h("div", { class: "stack restore" }, restoration));
  return [
    h("header", {}, brand, settings(quitButton("quiet"))),
    h("main", {}, h("div", { class: "sections" }, campaigns, demos, bin(shelf.discarded, refresh)), fresh),
    page.installed && h("footer", { class: "muted" }, `${t("web.folder")} `, h("code", {}, shelf.folder)),
  ];
}

// Drawn only once the shelf is known, so that nothing moves under a finger.
refresh().then(
  () => show(h("div", { class: "home" }, home)),
  (refused) => show(h("p", { class: "sole card", role: "alert" }, refused.message)),
);
// Another tab may have changed the shelf meanwhile.
document.addEventListener("visibilitychange", () => document.hidden || refresh().catch(complain));
