// @ts-check
// The one place where forms and panels open: beside the party, never over it.
import { draw, focusOn, h } from "../kit/draw.js";
import { complain, quietButton, stack } from "../kit/widgets.js";
import { noteFocus } from "./pieces.js";
import { say, select, store } from "./store.js";

/** @typedef {{wide?: boolean, comesBack?: boolean, isPanel?: boolean, onready?(): unknown, onclose?(): unknown}} How */
/** @typedef {How & {heading: string, content: Kit.Child, refocus(): void}} Opened */

/** @type {Opened | null} */
let opened = null;
/** @type {Opened | null} a panel that waits, with its question, for a form or a menu to close */
let waiting = null;

export const drawer = () =>
  h(
    "section",
    { class: "drawer", "aria-labelledby": "drawer-title", hidden: !opened },
    opened && [
      h(
        "header",
        {},
        h("h2", { id: "drawer-title", tabindex: -1 }, opened.heading),
        quietButton("close", say("close"), closeDrawer),
      ),
      h("div", { key: opened, class: "drawer-body" }, opened.content),
    ],
  );

function end() {
  opened?.onclose?.();
  store.fresh = {};
}

/**
 * @param {string} heading
 * @param {() => Kit.Child | Promise<Kit.Child>} fill
 * @param {How} how
 */
export async function openDrawer(heading, fill, how = {}) {
  end();
  waiting = how.isPanel ? null : opened?.comesBack ? opened : waiting;
  const mine = { ...how, heading, content: /** @type {Kit.Child} */ (null), refocus: opened?.refocus ?? noteFocus() };
  opened = mine;
  document.body.dataset.drawer = how.wide ? "wide" : "narrow";
  const content = fill();
  focusOn("#drawer-title");
  // Where the drawer rises from the bottom, keep whoever it is about in the room left above.
  if (getComputedStyle(document.querySelector(".drawer") ?? document.body).position === "fixed")
    document.querySelector(".character.selected")?.scrollIntoView();
  // At once if it can be, so that no key pressed next is lost.
  mine.content = content instanceof Promise ? await content.catch((refused) => void complain(refused)) : content;
  draw();
  if (opened === mine) how.onready?.();
}

/** @param {string} heading @param {Kit.Child[]} content */
export const showInDrawer = (heading, ...content) => openDrawer(heading, () => stack(content));

export function closeDrawer() {
  if (!opened) return false;
  const refocus = document.activeElement?.closest(".drawer") && opened.refocus;
  end();
  [opened, waiting] = [waiting, null];
  if (opened) document.body.dataset.drawer = "wide";
  else delete document.body.dataset.drawer;
  if (store.isSelectionLent) select([]);
  store.isSelectionLent = false;
  draw();
  refocus?.();
  return true;
}

/** For a script that is fetched when first needed. @returns {never} */
export function unreachable() {
  throw new Error(say("offline"));
}

/** @param {string} id @param {Kit.About} about */
export function openPanel(id, about = {}) {
  const fill = async () => (await import(`../panels/${id}.js`).catch(unreachable)).panel(about);
  return openDrawer(say(`panel.${id}`), fill, { wide: true, isPanel: true, comesBack: id === "prognosis" });
}
