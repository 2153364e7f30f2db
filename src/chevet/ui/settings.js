// @ts-check
// The buttons for the language, the theme, and stopping the installed edition.
import { h, leave } from "./kit/draw.js";
import { button, closeModal, complain, looseRow, modal, quietButton } from "./kit/widgets.js";
import { page, remember, t } from "./lib.js";
import { addressOf, call } from "./transport.js";

export function themeButton() {
  const { dataset } = document.documentElement;
  const other = dataset.theme === "light" ? "dark" : "light";
  const flip = () => {
    dataset.theme = other;
    remember(String(dataset.themeKey), other);
  };
  return quietButton(other === "dark" ? "moon" : "sun", t(`screen.theme.${other}`), flip, { key: "theme" });
}

export function languageLink() {
  const language = page.language === "fr" ? "en" : "fr";
  return h("a", { class: "btn quiet", href: addressOf({ language }), lang: language }, t("web.other-language"));
}

/** @param {Kit.Child[]} more */
export const settings = (...more) => h("div", { class: "row settings" }, languageLink, themeButton, more);

async function quit() {
  await call("quit");
  const back = h("a", { class: "btn", href: addressOf() }, t("web.quit.back"));
  const farewell = [h("h1", {}, t("web.quit.done")), h("p", {}, t("web.quit.saved")), back];
  leave(h("main", { class: "sole card stack", role: "status" }, farewell));
}

const askToQuit = () =>
  modal(
    { "aria-label": t("web.quit") },
    h("p", {}, t("web.quit.ask")),
    looseRow(
      button(null, t("web.quit"), () => quit().catch(complain), { kind: "danger" }),
      button(null, t("web.cancel"), closeModal, { autofocus: true }),
    ),
  );

export const quitButton = (kind = "") => page.installed && button("power", t("web.quit"), askToQuit, { kind });
