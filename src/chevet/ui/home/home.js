// @ts-check
// The home page: the shelf of campaigns, and the three ways to get another.
import { icon } from "../icons.js";
import { complain, h, page, t, toast } from "../lib.js";
import { quitButton } from "../quit.js";
import { settings } from "../settings.js";
import { call, go, upload } from "../transport.js";
import { campaignCard } from "./campaign.js";
import { attempt, errorLine, form, LEAVING, nameField } from "./forms.js";

/** @param {Promise<View.Named>} made */
async function enter(made) {
  go({ campaign: (await made).name });
  return LEAVING;
}

/** @param {View.ShelvedDemo[]} demos */
function demoSection(demos) {
  const error = errorLine();
  /** @param {View.ShelvedDemo} demo */
  const card = ({ game, id, name, text, icon: picture }) =>
    h(
      "button",
      {
        type: "button",
        class: "card demo",
        onclick: () => attempt(error, () => enter(call("create-demo", { game, id }))),
      },
      h("span", { class: "badge" }, icon(picture)),
      h("strong", {}, name),
      h("span", { class: "muted" }, text),
      h("span", { class: "btn primary" }, t("web.demo.try")),
    );
  return h(
    "section",
    { class: "stack" },
    h("h2", {}, t("web.demos")),
    h("div", { class: "demos" }, demos.map(card)),
    error,
  );
}

/** @param {View.Shelf} shelf */
function creation({ games, campaigns }) {
  const usual = games.find(({ id }) => id === campaigns[0]?.game) ?? games[0];
  const [field, name] = nameField(t("web.new.name"), { placeholder: t("web.new.example") });
  const radios = games.map(({ id }) =>
    h("input", { type: "radio", name: "game", value: id, checked: id === usual.id }),
  );
  const choices = games.map((game, index) =>
    h("label", { class: "choice" }, radios[index], game.name, h("small", { class: "muted" }, game.dice)),
  );
  const game = () => radios.find((radio) => radio.checked)?.value ?? "";
  return h(
    "div",
    { class: "card" },
    form(
      () => enter(call("create-campaign", { name: name.value, game: game() })),
      field,
      h("fieldset", { class: "field" }, h("legend", {}, t("web.new.game")), h("div", { class: "choices" }, choices)),
      h("button", { class: "btn primary" }, icon("plus"), t("web.new.create")),
    ),
  );
}

function restoration() {
  const error = errorLine();
  /** @param {File} file */
  const restore = async (file) => {
    const restored = await call("restore", { file: await upload(file) });
    await refresh(restored);
    toast(t("web.restore.done", restored), "good");
  };
  const onchange = async () => {
    const file = picker.files?.[0];
    if (file) await attempt(error, () => restore(file));
    picker.value = "";
  };
  // No `accept`: an iPad greys out the files whose extension it does not know.
  const picker = h("input", { type: "file", hidden: true, onchange });
  const button = h(
    "button",
    { type: "button", class: "btn", onclick: () => picker.click() },
    icon("upload"),
    t("web.restore"),
  );
  return h(
    "div",
    { class: "stack restore" },
    button,
    picker,
    h("small", { class: "muted" }, t("web.restore.hint")),
    error,
  );
}

const list = h("ul", { class: "stack" });
const campaigns = h("section", { class: "stack" }, h("h2", {}, t("web.campaigns")), list);
let listed = "";

/** @type {(shelf: View.Shelf, touched?: View.Named) => void} */
function showCampaigns(shelf, touched) {
  // A card that is redrawn loses its open form.
  if (!touched && listed === JSON.stringify(shelf)) return;
  listed = JSON.stringify(shelf);
  const cards = shelf.campaigns.map((campaign) => campaignCard(campaign, shelf.games, refresh));
  list.replaceChildren(...cards);
  campaigns.hidden = !cards.length;
  cards[shelf.campaigns.findIndex(({ name }) => name === touched?.name)]?.querySelector("a")?.focus();
}

/** @param {View.Named} [touched] */
const refresh = async (touched) => showCampaigns(await call("shelf"), touched);

/** @param {View.Shelf} shelf */
function draw(shelf) {
  const logo = h("img", { src: document.querySelector("link[rel=icon]")?.getAttribute("href"), alt: "" });
  showCampaigns(shelf);
  document.body.prepend(
    h(
      "div",
      { class: "home" },
      h(
        "header",
        {},
        h("div", { class: "brand" }, logo, h("h1", {}, "Chevet"), h("p", { class: "muted" }, t("web.tagline"))),
        settings(page.installed && quitButton("quiet")),
      ),
      h(
        "main",
        {},
        h("div", { class: "sections" }, campaigns, demoSection(shelf.demos)),
        h("section", { class: "stack" }, h("h2", {}, t("web.new")), creation(shelf), restoration()),
      ),
      page.installed && h("footer", { class: "muted" }, `${t("web.folder")} `, h("code", {}, shelf.folder)),
    ),
  );
  // Another tab may have changed the shelf meanwhile.
  document.addEventListener("visibilitychange", () => document.hidden || refresh().catch(complain));
}

// Drawn only once the shelf is known, so that nothing moves under a finger.
call("shelf").then(draw, (refused) =>
  document.body.prepend(h("p", { class: "sole card", role: "alert" }, refused.message)),
);
