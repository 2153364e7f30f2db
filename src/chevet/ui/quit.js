// @ts-check
// Stopping the installed edition, from the home page or the GM's screen.
import { icon } from "./icons.js";
import { complain, h, modal, t } from "./lib.js";
import { addressOf, call } from "./transport.js";

async function quit() {
  await call("quit");
  document.body.replaceChildren(
    h(
      "main",
      { class: "sole card stack", role: "status" },
      h("h1", {}, t("web.quit.done")),
      h("p", {}, t("web.quit.saved")),
      h("a", { class: "btn", href: addressOf() }, t("web.quit.back")),
    ),
  );
}

function confirm() {
  const dialog = modal(
    { class: "card stack", "aria-label": t("web.quit") },
    h("p", {}, t("web.quit.ask")),
    h(
      "div",
      { class: "row" },
      h("button", { type: "button", class: "btn danger", onclick: () => quit().catch(complain) }, t("web.quit")),
      h("button", { type: "button", class: "btn", autofocus: true, onclick: () => dialog.close() }, t("web.cancel")),
    ),
  );
}

export const quitButton = (kind = "") =>
  h("button", { type: "button", class: `btn ${kind}`, onclick: confirm }, icon("power"), t("web.quit"));
