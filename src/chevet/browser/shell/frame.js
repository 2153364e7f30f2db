// @ts-check
// A screen is the very document that the server would send, in a frame of its own: leaving it leaves nothing behind.
import { readParts, unzipped } from "./parts.js";
import { addressOfPlace } from "./place.js";

/** @typedef {import("../../ui/transport.js").Carrier} Carrier */

/** @type {Promise<{ script: string, styles: Record<string, string> }> | undefined} */
let screens;
let leave = () => {};

export function closeScreen() {
  leave();
}

export const focusScreen = () => frames[0]?.focus();

/**
 * @param {import("./host.js").Application} application
 * @param {import("./place.js").Place} place
 * @param {AbortSignal} left
 * @returns {Carrier}
 */
const carrierFor = (application, place, left) => ({
  exchange: (message, { signal, onProgress }) =>
    new Promise((resolve, reject) => {
      // Not AbortSignal.any, which Safari 16 lacks.
      const dropped = {
        get aborted() {
          return left.aborted || Boolean(signal?.aborted);
        },
      };
      signal?.addEventListener("abort", reject);
      /** @type {typeof onProgress} */
      const heard = (share, estimate) => dropped.aborted || onProgress?.(share, estimate);
      application.exchange(place, message, { signal: dropped, onProgress: heard }).then(resolve, reject);
    }),
  listen(message, onReply, onLink) {
    const stop = application.listen(place, message, onReply, onLink);
    left.addEventListener("abort", stop);
    return stop;
  },
  backUp: application.backUp,
  addressOf: ({ campaign, language }) =>
    addressOfPlace(language && campaign === undefined ? { ...place, language } : { campaign, language }),
  seatAddress: ({ token }) => addressOfPlace({ seat: token ?? "" }),
});

/**
 * @param {import("./host.js").Application} application
 * @param {import("./place.js").Place} place
 * @param {View.Page} page
 */
export async function openScreen(application, place, page) {
  screens ??= readParts().then((parts) => unzipped(parts["screens.json.gz"]).json());
  const { script, styles } = await screens;
  closeScreen();
  const leaving = new AbortController();
  const frame = Object.assign(document.createElement("iframe"), {
    title: page.title,
    srcdoc: '<!doctype html><base target="_top">',
    carrier: carrierFor(application, place, leaving.signal),
  });
  leave = () => {
    leaving.abort();
    frame.remove();
  };
  frame.onload = () => {
    const inner = /** @type {Document} */ (frame.contentDocument);
    /** @type {(tag: string, textContent: string, more?: object) => void} */
    const add = (tag, textContent, more) =>
      inner.head.append(Object.assign(inner.createElement(tag), more, { textContent }));
    inner.documentElement.lang = page.language;
    add("title", page.title);
    inner.head.append(document.querySelector("link[rel=icon]")?.cloneNode() ?? "");
    for (const path of page.styles) add("style", styles[path]);
    add("script", JSON.stringify(page), { id: "page", type: "application/json" });
    inner.documentElement.dataset.theme = document.documentElement.dataset.theme;
    add("script", script, { type: "module" });
    // The shell follows the screen's theme, and its title.
    const copy = () => {
      document.documentElement.dataset.theme = inner.documentElement.dataset.theme;
      document.title = inner.title;
    };
    const observer = new MutationObserver(copy);
    observer.observe(inner.documentElement, { attributes: true });
    observer.observe(inner.head, { childList: true, subtree: true });
    copy();
    focusScreen();
  };
  document.body.append(frame);
}
