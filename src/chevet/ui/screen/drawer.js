// The one place where forms and panels open: beside the party, never over it.
import { h } from "../lib.js";
import { button, noteFocus } from "./dom.js";
import { complain, loadPanel, on, say, select, store } from "./store.js";

const title = h("h2", { id: "drawer-title", tabindex: "-1" });
const head = h(
  "header",
  {},
  title,
  button("close", say("close"), () => closeDrawer(), { kind: "quiet" }),
);
export const drawer = h("section", { class: "drawer", "aria-labelledby": "drawer-title", hidden: true }, head);

let current = null;

// `fill(body, untilClosed)` draws it; `untilClosed` takes what must be called when it closes.
export function openDrawer(heading, fill, { wide = false } = {}) {
  const refocus = current?.refocus ?? noteFocus();
  current?.endings.forEach((end) => end());
  const opened = (current = { refocus, endings: [] });
  const body = h("div", { class: "drawer-body" });
  title.textContent = heading;
  drawer.replaceChildren(head, body);
  drawer.hidden = false;
  document.body.dataset.drawer = wide ? "wide" : "narrow";
  title.focus({ preventScroll: true });
  fill(body, (end) => (current === opened ? opened.endings.push(end) : end()));
  // Where the drawer rises from the bottom, keep whoever it is about in the room left above.
  if (getComputedStyle(drawer).position === "fixed") document.querySelector(".character.selected")?.scrollIntoView();
}

export function closeDrawer() {
  if (!current) return false;
  const { refocus, endings } = current;
  const hadFocus = drawer.contains(document.activeElement);
  current = null;
  endings.forEach((end) => end());
  drawer.hidden = true;
  drawer.replaceChildren(head);
  delete document.body.dataset.drawer;
  if (store.lent) select([]);
  if (hadFocus) refocus();
  return true;
}

export function openPanel(id, { who = [], topic = null, goal = null } = {}) {
  const fill = async (body, untilClosed) => {
    const onScreen = (listener) => untilClosed(on("screen", listener));
    const context = { screen: () => store.screen, onScreen, who, topic, goal, openPanel, close: closeDrawer };
    const panel = await loadPanel(id).catch(() => complain({ message: say("offline") }));
    if (body.isConnected) await panel?.open(body, context);
  };
  openDrawer(say(`panel.${id}`), fill, { wide: true });
}
