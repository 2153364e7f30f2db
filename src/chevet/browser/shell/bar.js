// @ts-check
// The line above the screen that says how safe the campaigns are, with the way to back them up.
import { element } from "../../ui/kit/draw.js";
import { backUp, campaignFiles, isBackedUp, showFiles } from "./backups.js";
import { focusScreen } from "./frame.js";
import { button } from "./notices.js";
import { ERASED_IN_A_WEEK, ON_HOME_SCREEN, STORED_BY_PATH, wayOutOfSafari } from "./platform.js";
import { say } from "./words.js";

const bar = /** @type {HTMLElement} */ (document.getElementById("bar"));
let understood = false;
let drawn = "";

/**
 * @param {import("./store.js").Store} store
 * @param {boolean} anyFile
 */
function explanation({ trouble, atOwnRisk, lasting }, anyFile) {
  if (trouble) return [atOwnRisk ? "at-own-risk" : trouble];
  if (ERASED_IN_A_WEEK) return ["week", "week.back-up", wayOutOfSafari()];
  const elsewhere = STORED_BY_PATH ? ["moved"] : ON_HOME_SCREEN ? ["from-safari"] : [];
  return [lasting ? "lasting" : "fragile", ...(anyFile ? [] : elsewhere)];
}

/**
 * @param {import("./host.js").Host} host
 * @param {string | undefined} campaign The one on the screen.
 */
export function drawBar(host, campaign) {
  const { store } = host;
  const { trouble, atOwnRisk } = store;
  const [path, anyFile] = [`${campaign}.chevet`, campaignFiles(store).length > 0];
  const asking = Boolean(trouble) && !atOwnRisk;
  const safe = campaign !== undefined && isBackedUp(store, path);
  const exposed = ERASED_IN_A_WEEK && !safe;
  const slim = !trouble && campaign !== undefined && (understood || (store.lasting && !ERASED_IN_A_WEEK));
  const standing = safe ? "backed-up" : exposed ? "week.not-backed-up" : "not-backed-up";
  const text = (slim ? [standing] : explanation(store, anyFile)).map((phrase) => say(phrase)).join(" ");
  bar.hidden = asking && (trouble === "taken" || trouble === "refused");
  bar.classList.toggle("urgent", Boolean(trouble) || exposed);
  bar.classList.toggle("slim", slim);
  // A screen reader would otherwise read it again at each command.
  const state = JSON.stringify([text, campaign, anyFile]);
  if (state === drawn) return;
  drawn = state;
  const dismiss = () => {
    understood = true;
    drawBar(host, campaign);
  };
  const parts = [
    element("p", {}, text),
    campaign && button("back-up", () => backUp(store, path), trouble ? "primary" : ""),
    anyFile && (asking || !campaign) && button("files", () => showFiles(store, (file) => host.erase(file))),
    asking && button("play-on", () => store.playOn(), "danger"),
    campaign && !trouble && !slim && button("understood", dismiss, "quiet"),
  ];
  bar.replaceChildren(...parts.flatMap((part) => part || []));
}

// The shortcuts are the screen's, and only work while it has the focus.
bar.addEventListener("click", () => document.querySelector("dialog[open]") || focusScreen());
