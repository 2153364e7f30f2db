// @ts-check
// The document around the screens: it starts the application, or finds the window that has it, and shows each place.
import { element } from "../../ui/kit/draw.js";
import "../../ui/theme.js";
import { campaignFiles, lacksBackup, showFiles } from "./backups.js";
import { drawBar } from "./bar.js";
import { openScreen } from "./frame.js";
import { Host } from "./host.js";
import { button, hideNotice, showNotice } from "./notices.js";
import { CutShort } from "./parts.js";
import { addressOfPlace, currentPlace } from "./place.js";
import { ERASED_IN_A_WEEK, wayOutOfSafari } from "./platform.js";
import { Store } from "./store.js";
import { openChannel, reachHost, serveWindows } from "./windows.js";
import { say } from "./words.js";

const reload = () => location.reload();

/**
 * Shows the place in the address, now and whenever it changes.
 * @param {import("./host.js").Application} application
 * @param {(page: View.Page | undefined) => void} [onShown]
 */
function showPlaces(application, onShown) {
  let latest = 0;
  async function show() {
    const [place, turn] = [currentPlace(), ++latest];
    const { view, refusal } = await application.exchange(place, { request: { ask: "page" } }, {});
    if (turn !== latest || refusal?.code === "taken") return;
    if (refusal) {
      const home = place.campaign && element("a", { class: "btn primary", href: addressOfPlace({}) }, say("to-home"));
      showNotice([refusal.message], home || button("retry", show, "primary"));
    } else {
      await openScreen(application, place, view);
      hideNotice();
    }
    onShown?.(view);
  }
  addEventListener("hashchange", show);
  show();
}

/** @param {Store} store */
function tellTakenOver(store) {
  const endangered = lacksBackup(store, store.unstored);
  showNotice(
    [say("taken"), endangered && say("taken.unstored")],
    endangered && button("files", () => showFiles(store)),
    button("take-back", reload, "primary"),
  );
}

/**
 * Ends when the GM has chosen to take the risk.
 * @param {string[]} phrases
 * @param {string} choice
 */
async function warn(phrases, choice) {
  const lines = phrases.map((phrase) => say(phrase));
  await new Promise((agree) =>
    showNotice(
      lines,
      button(choice, () => agree(null), "danger"),
    ),
  );
  showNotice([say("starting"), element("progress", { "aria-hidden": "true" })]);
}

/** @param {Store} store */
async function hostTheGame(store) {
  const host = new Host(store);
  // First, so that a copy that cannot start never stops a tab that is playing.
  await host.ready();
  await store.open();
  serveWindows(host, () => store.giveWay());
  addEventListener("beforeunload", (event) => {
    const kept = [...store.files.keys()].filter((path) => /^[^/]+\.chevet$/.test(path));
    if (lacksBackup(store, ERASED_IN_A_WEEK ? kept : store.unstored)) event.preventDefault();
  });
  if (store.trouble === "refused") {
    await warn(["refused"], "play-on");
    store.playOn();
  } else if (ERASED_IN_A_WEEK && !campaignFiles(store).length) {
    await warn(["week", wayOutOfSafari(), "week.erased"], "week.play-here");
  }
  /** @type {string | undefined} */
  let campaign;
  let askedToLast = false;
  const draw = () => {
    if (store.trouble === "taken") tellTakenOver(store);
    drawBar(host, campaign);
  };
  store.addEventListener("change", draw);
  if (store.trouble === "taken") return draw();
  showPlaces(host, (page) => {
    campaign = page?.campaign || undefined;
    draw();
    if (!campaign || askedToLast) return;
    askedToLast = true;
    store.askToLast();
  });
}

// A page that the Back button brings out of the browser's cache has missed what happened meanwhile.
addEventListener("pageshow", (event) => event.persisted && reload());

if (currentPlace().seat === undefined) {
  const store = new Store();
  showNotice([say("starting"), element("progress", { "aria-hidden": "true" }), say("starting.hint")]);
  hostTheGame(store).catch(async (error) => {
    await store.look();
    const rescue = campaignFiles(store).length > 0 && button("files", () => showFiles(store));
    const cause =
      error instanceof CutShort ? [say("cut-short")] : [say("broken"), element("code", {}, String(error).slice(-300))];
    showNotice(cause, rescue, button("retry", reload, "primary"));
  });
} else {
  const channel = openChannel();
  showNotice([say(channel ? "waiting" : "windows-apart")]);
  if (channel) showPlaces(reachHost(channel));
}
