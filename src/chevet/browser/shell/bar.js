// @ts-check
// The line above the screen that says how safe the campaigns are, with the way to back them up.
import { h } from "../../ui/lib.js";
import { backUp, campaignFiles, showFiles } from "./backups.js";
import { button } from "./notices.js";
import { say } from "./words.js";

const STORED_BY_PATH = location.protocol === "file:" && navigator.userAgent.includes("Firefox");
const bar = /** @type {HTMLElement} */ (document.getElementById("bar"));
let understood = false;
let drawn = "";

/**
 * @param {import("./host.js").Host} host
 * @param {string | undefined} campaign The one on the screen.
 */
export function drawBar(host, campaign) {
  const { store } = host;
  const { trouble, atOwnRisk, lasting } = store;
  const phrase = atOwnRisk ? "at-own-risk" : trouble || (lasting ? "lasting" : "fragile");
  const asking = Boolean(trouble) && !atOwnRisk;
  const quiet = !trouble && campaign !== undefined && (lasting || understood);
  bar.hidden = quiet || (asking && (trouble === "taken" || trouble === "refused"));
  const anyFile = campaignFiles(store).length > 0;
  const text = STORED_BY_PATH && !anyFile && !trouble ? `${say(phrase)} ${say("moved")}` : say(phrase);
  // A screen reader would otherwise read it again at each command.
  const state = JSON.stringify([text, campaign, anyFile]);
  if (state === drawn) return;
  drawn = state;
  const dismiss = () => {
    understood = true;
    drawBar(host, campaign);
    frames[0]?.focus();
  };
  const parts = [
    h("p", {}, text),
    campaign && button("back-up", () => backUp(store, `${campaign}.chevet`), trouble ? "primary" : ""),
    anyFile && (asking || !campaign) && button("files", () => showFiles(store, (path) => host.erase(path))),
    asking && button("play-on", () => store.playOn(), "danger"),
    campaign && !trouble && button("understood", dismiss, "quiet"),
  ];
  bar.className = trouble ? "urgent" : "";
  bar.replaceChildren(...parts.flatMap((part) => part || []));
}
