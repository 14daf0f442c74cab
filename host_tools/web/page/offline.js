/**
 * The service worker. It asks the network first, so that a site that has been built again is seen
 * at once, and falls back on one whole copy of it. `site.py` puts the list of files before this.
 */

/**
 * @typedef {Event & { waitUntil(work: Promise<unknown>): void }} Lifecycle
 * @typedef {Event & { request: Request, respondWith(answer: Promise<Response>): void }} Fetch
 * @typedef {{ SITE: { version: string, files: string[] }, skipWaiting(): Promise<void> }} Scope
 */

const worker = /** @type {Scope} */ (/** @type {unknown} */ (self));
const FAMILY = `halfseek ${location.pathname} `;
const CACHE = FAMILY + worker.SITE.version;
const PATIENCE_MS = 2500;

/** Once the network has been too slow, the rest of that page's files come from the copy too. */
let slow = false;

addEventListener("install", (event) => {
  const requests = worker.SITE.files.map((file) => new Request(file, { cache: "no-cache" }));
  const copied = caches.open(CACHE).then((cache) => cache.addAll(requests));
  /** @type {Lifecycle} */ (event).waitUntil(copied.then(() => worker.skipWaiting()));
});

addEventListener("activate", (event) => {
  /** @type {Lifecycle} */ (event).waitUntil(dropOldCopies());
});

addEventListener("fetch", (event) => {
  const fetching = /** @type {Fetch} */ (event);
  if (fetching.request.method === "GET") fetching.respondWith(answer(fetching.request));
});

async function dropOldCopies() {
  for (const name of await caches.keys()) {
    if (name.startsWith(FAMILY) && name !== CACHE) await caches.delete(name);
  }
}

/** @param {Request} request */
async function answer(request) {
  const address = request.url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
  const copy = await caches.match(address, { cacheName: CACHE });
  if (!copy) return fetch(request);
  if (request.mode === "navigate") slow = false;
  if (slow) return copy;
  const fresh = await Promise.race([
    fetch(request.url, { cache: "no-cache" }).catch(() => undefined),
    new Promise((resolve) => setTimeout(resolve, PATIENCE_MS)),
  ]);
  slow ||= !fresh;
  return fresh?.ok && !fresh.redirected ? fresh : copy;
}
