// @ts-check
// The one place where forms and panels open: beside the party, never over it.
import { complain, h } from "../lib.js";
import { button, noteFocus } from "./dom.js";
import { on, say, select, store } from "./store.js";

const title = h("h2", { id: "drawer-title", tabindex: "-1" });
const head = h("header", {}, title, button("close", say("close"), closeDrawer, { kind: "quiet" }));
export const drawer = h("section", { class: "drawer", "aria-labelledby": "drawer-title", hidden: true }, head);

/** @type {{refocus: () => void, endings: (() => void)[]} | null} */
let current = null;

function end() {
  for (const ending of current?.endings ?? []) ending();
  store.fresh = {};
}

/**
 * `fill` draws it; its `untilClosed` takes what must be called when it closes.
 * @param {string} heading
 * @param {(body: HTMLElement, untilClosed: (ending: () => void) => void) => unknown} fill
 */
export function openDrawer(heading, fill, { wide = false } = {}) {
  const refocus = current?.refocus ?? noteFocus();
  end();
  current = { refocus, endings: [] };
  const [opened, body] = [current, h("div", { class: "drawer-body" })];
  title.textContent = heading;
  drawer.replaceChildren(head, body);
  drawer.hidden = false;
  document.body.dataset.drawer = wide ? "wide" : "narrow";
  title.focus({ preventScroll: true });
  fill(body, (ending) => (current === opened ? opened.endings.push(ending) : ending()));
  // Where the drawer rises from the bottom, keep whoever it is about in the room left above.
  if (getComputedStyle(drawer).position === "fixed") document.querySelector(".character.selected")?.scrollIntoView();
}

/** @param {string} heading @param {import("../lib.js").Child[]} content */
export const showInDrawer = (heading, ...content) =>
  openDrawer(heading, (body) => body.append(h("div", { class: "stack" }, content)));

export function closeDrawer() {
  if (!current) return false;
  const { refocus } = current;
  const hadFocus = drawer.contains(document.activeElement);
  end();
  current = null;
  drawer.hidden = true;
  drawer.replaceChildren(head);
  delete document.body.dataset.drawer;
  if (store.isSelectionLent) select([]);
  store.isSelectionLent = false;
  if (hadFocus) refocus();
  return true;
}

/** @param {string} id @param {{who?: string[], topic?: string | null, goal?: string | null}} about */
export function openPanel(id, { who = [], topic = null, goal = null } = {}) {
  openDrawer(
    say(`panel.${id}`),
    async (body, untilClosed) => {
      /** @param {(screen: View.Screen) => void} listener */
      const onScreen = (listener) => untilClosed(on("screen", () => listener(store.screen)));
      const context = { screen: () => store.screen, onScreen, who, topic, goal, openPanel, close: closeDrawer };
      const panel = await import(`../panels/${id}.js`).catch(() => complain(new Error(say("offline"))));
      if (body.isConnected) await panel?.open(body, context);
    },
    { wide: true },
  );
}
