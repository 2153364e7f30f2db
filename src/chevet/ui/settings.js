// @ts-check
// The language and theme buttons of the pages around the GM's screen.
import { h, page, t, themeButton } from "./lib.js";
import { addressOf } from "./transport.js";

/** @param {import("./lib.js").Child[]} more */
export function settings(...more) {
  const other = page.language === "fr" ? "en" : "fr";
  const language = h(
    "a",
    { class: "btn quiet", href: addressOf({ language: other }), lang: other },
    t("web.other-language"),
  );
  return h("div", { class: "row settings" }, language, themeButton(), more);
}
