// @ts-check
// One campaign on the shelf, and what can be done to it.
import { icon } from "../icons.js";
import { REPLACED, text } from "../kit/controls.js";
import { focusOn, h } from "../kit/draw.js";
import { attempts } from "../kit/query.js";
import { button, complain, folded, formWith, looseRow, quietButton, toast } from "../kit/widgets.js";
import { page, t } from "../lib.js";
import { addressOf, call, download } from "../transport.js";

/** @typedef {(touched?: View.Named) => Promise<void>} Refresh */

export const NAME = { required: true, maxlength: 60, spellcheck: null };

/** @typedef {{name: string, question: Kit.Child, label: string, kind: string, work(): Promise<View.Named>}} Asking */

/** @type {Map<string, Kit.Child>} the form that a campaign's card shows in place of its buttons */
const forms = new Map();

/** @param {Asking} asking @param {Refresh} refresh */
function ask({ name, question, label, kind, work }, refresh) {
  const tries = attempts();
  const proceed = async () => {
    await refresh(await work());
    forms.delete(name);
  };
  const back = button(null, t("web.cancel"), () => forms.delete(name), { onshow: kind === "danger" ? focusOn : null });
  const buttons = looseRow(h("button", { class: `btn ${kind}` }, label), back);
  forms.set(
    name,
    formWith({ class: "stack" }, () => tries.run(proceed), question, buttons, tries),
  );
}

/** @param {View.Shelved} campaign @param {Refresh} refresh */
function tools({ name, problem, file, seats }, refresh) {
  const rename = () => {
    const question = text(t("web.new-name"), { value: name, onshow: focusOn, ...NAME, ...REPLACED });
    const work = () => call("rename-campaign", { name, to: question.value ?? "" });
    ask({ name, question, work, label: t("web.rename"), kind: "primary" }, refresh);
  };
  const discard = () => {
    const question = [
      h("p", {}, t("web.discard.ask", { name })),
      page.installed && seats > 0 && h("p", { class: "warn" }, icon("phone"), " ", t("web.discard.seats", { seats })),
    ];
    const work = () => call("discard-campaign", { name });
    ask({ name, question, work, label: t("web.discard"), kind: "danger" }, refresh);
  };
  // It fails when another tab has renamed or discarded the campaign.
  const backUp = () => download("backup", { name }).catch((refused) => refresh().finally(() => complain(refused)));
  return looseRow(
    quietButton("edit", t("web.rename"), rename),
    !problem && quietButton("download", t("web.back-up"), backUp),
    !file && quietButton("trash", t("web.discard"), discard),
  );
}

/** With the time of day, which tells two copies apart. @param {number} seconds */
const savedOn = (seconds) =>
  t("web.saved", {
    date: new Date(seconds * 1000).toLocaleString(page.language, { dateStyle: "long", timeStyle: "short" }),
  });

/** @type {(discarded: View.Discarded[], refresh: Refresh) => Kit.Child} */
export function bin(discarded, refresh) {
  /** @param {string} name */
  async function bringBack(name) {
    const back = await call("bring-back", { name }).finally(refresh);
    await refresh(back);
    toast(t("web.restore.done", back), "good");
  }
  const rows = discarded.map(({ name, changed }) =>
    h(
      "li",
      { key: name, class: "row discarded" },
      h("p", {}, h("strong", {}, name), h("small", { class: "muted" }, savedOn(changed))),
      button("undo", t("web.bring-back"), () => bringBack(name).catch(complain)),
    ),
  );
  return rows.length > 0 && folded(t("web.discarded"), h("ul", { class: "stack" }, rows));
}

/** @type {(campaign: View.Shelved, game?: View.ShelvedGame) => Kit.Child} */
function describe({ clock, party, changed, file }, game) {
  return [
    h("p", {}, `${game?.name} · ${clock}`),
    h("p", { class: "muted party" }, party.join(", ") || t("web.nobody-yet")),
    h("small", { class: "muted" }, savedOn(changed), file && ` · ${file}`),
  ];
}

/** @type {(campaign: View.Shelved, games: View.ShelvedGame[], refresh: Refresh) => Kit.Child} */
export function campaignCard(campaign, games, refresh) {
  const { name, problem } = campaign;
  const game = games.find(({ id }) => id === campaign.game);
  return h(
    "li",
    { key: name, class: "card campaign", "data-name": name },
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
    h("div", { class: "tools" }, forms.get(name) ?? tools(campaign, refresh)),
  );
}
