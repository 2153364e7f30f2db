// @ts-check
// One campaign on the shelf, and what can be done to it.
import { icon } from "../icons.js";
import { complain, h, page, t } from "../lib.js";
import { addressOf, call, download } from "../transport.js";
import { form, nameField } from "./forms.js";

/** @typedef {(touched?: View.Named) => Promise<void>} Refresh */

/** @type {(picture: string, label: string, onclick: () => unknown) => HTMLElement} */
const quietButton = (picture, label, onclick) =>
  h("button", { type: "button", class: "btn quiet", onclick }, icon(picture), label);

/** @type {(campaign: View.Shelved, refresh: Refresh) => HTMLElement} */
function tools({ name, problem, file, seats }, refresh) {
  const node = h("div", { class: "tools" });
  const cancel = () => {
    showButtons();
    node.querySelector("button")?.focus();
  };
  /** @type {(work: () => Promise<View.Named>, question: import("../lib.js").Child, label: string, kind: string) => void} */
  const ask = (work, question, label, kind) => {
    const back = h("button", { type: "button", class: "btn", onclick: cancel }, t("web.cancel"));
    const buttons = h("div", { class: "row" }, h("button", { class: `btn ${kind}` }, label), back);
    node.replaceChildren(form(async () => refresh(await work()), question, buttons));
    back.focus();
  };
  const rename = () => {
    const [field, input] = nameField(t("web.new-name"), { value: name });
    ask(() => call("rename-campaign", { name, to: input.value }), field, t("web.rename"), "primary");
    input.focus();
    input.select();
  };
  const discard = () => {
    const question = [
      h("p", {}, t(page.installed ? "web.discard.ask" : "web.discard.ask-page", { name })),
      page.installed && seats > 0 && h("p", { class: "warn" }, icon("phone"), " ", t("web.discard.seats", { seats })),
    ];
    ask(() => call("discard-campaign", { name }), question, t("web.discard"), "danger");
  };
  // It fails when another tab has renamed or discarded the campaign.
  const backUp = () => download("backup", { name }).catch((refused) => refresh().finally(() => complain(refused)));
  const showButtons = () =>
    node.replaceChildren(
      h(
        "div",
        { class: "row" },
        quietButton("edit", t("web.rename"), rename),
        !problem && quietButton("download", t("web.back-up"), backUp),
        !file && quietButton("trash", t("web.discard"), discard),
      ),
    );
  showButtons();
  return node;
}

/** @type {(campaign: View.Shelved, game?: View.ShelvedGame) => HTMLElement[]} */
function describe({ clock, party, changed, file }, game) {
  const date = new Date(changed * 1000).toLocaleDateString(page.language, { dateStyle: "long" });
  return [
    h("p", {}, `${game?.name} · ${clock}`),
    h("p", { class: "muted party" }, party.join(", ") || t("web.nobody-yet")),
    h("small", { class: "muted" }, t("web.saved", { date }), file && ` · ${file}`),
  ];
}

/** @type {(campaign: View.Shelved, games: View.ShelvedGame[], refresh: Refresh) => HTMLElement} */
export function campaignCard(campaign, games, refresh) {
  const { name, problem } = campaign;
  const game = games.find(({ id }) => id === campaign.game);
  return h(
    "li",
    { class: "card campaign" },
    h("span", { class: "badge" }, icon(game?.icon ?? "alert")),
    h(
      "div",
      { class: "about" },
      h("h3", {}, name),
      problem ? h("p", { class: "error" }, problem) : describe(campaign, game),
    ),
    !problem &&
      h(
        "a",
        { class: "btn primary", href: addressOf({ campaign: name }) },
        t("web.open"),
        h("span", { class: "sr-only" }, name),
      ),
    tools(campaign, refresh),
  );
}
