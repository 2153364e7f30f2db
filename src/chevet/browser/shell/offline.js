// @ts-check
// The static site's service worker: once seen, the page opens with no network. A newer one is fetched in the
// background, and waits until every window is closed: the GM's screen and the shared one must be of one version.
/// <reference path="globals.d.ts" />

const PREFIX = `chevet ${location.pathname} `;
const CACHE = PREFIX + DIGEST;
const PAGE = new URL("./", location.href).href;
// A service worker's declarations clash with a document's.
const worker = /** @type {any} */ (self);

const keepPage = async () => (await caches.open(CACHE)).add(new Request(PAGE, { cache: "no-cache" }));

async function takeOver() {
  // The window of the very first visit must hold a newer page back too.
  await worker.clients.claim();
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
}

/** @param {Request} request */
const keptPage = async (request) => (await caches.match(PAGE, { cacheName: CACHE })) ?? fetch(request);

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(keepPage());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(takeOver());
worker.onfetch = (/** @type {any} */ event) => {
  if (new URL(event.request.url).pathname.replace(/index\.html$/, "") === new URL(PAGE).pathname)
    event.respondWith(keptPage(event.request));
};
