/**
 * The service worker. It keeps a whole copy of the site, so that one visit is enough to work offline.
 *
 * Pages come from the network when there is one. All else lies in folders named after their contents, so a page never
 * meets another build's files. An older copy stays until the last tab that uses it has closed.
 */

/** @type {{build: string, files: string[]}} Filled in for each site. */
const SITE = JSON.parse("$site");
const PATIENCE_MS = 3000;

const worker = /** @type {any} */ (self);
const FAMILY = `beliefscope ${worker.registration.scope} `;
const OWN = FAMILY + SITE.build;

/** This site's copies, the newest first. Other sites may share the host. */
async function copies() {
  return (await caches.keys()).filter((name) => name.startsWith(FAMILY)).reverse();
}

/** @param {string} address */
async function kept(address) {
  for (const cacheName of await copies()) {
    const found = await caches.match(address, { cacheName, ignoreSearch: true, ignoreVary: true });
    if (found) return found;
  }
}

/** @param {string} file */
async function fetched(file) {
  const lasting = file.includes("/");
  const response = (lasting && (await kept(file))) || (await fetch(file, { cache: lasting ? "default" : "no-cache" }));
  if (!response.ok) throw new Error(`${file} could not be fetched.`);
  // A fresh response, since a page cannot be opened from one that a host redirected.
  return new Response(await response.blob(), {
    headers: { "Content-Type": response.headers.get("Content-Type") ?? "" },
  });
}

async function keepAll() {
  const responses = await Promise.all(SITE.files.map(fetched));
  await caches.delete(OWN);
  const cache = await caches.open(OWN);
  await Promise.all(SITE.files.map((file, i) => cache.put(file, responses[i])));
}

async function dropOthers() {
  for (const name of await copies()) if (name !== OWN) await caches.delete(name);
  await worker.clients.claim();
}

/** @param {Request} request */
async function page(request) {
  const { pathname } = new URL(request.url);
  const copy = await kept(pathname.replace(/\/$/, "/index").replace(/(\.html)?$/, ".html"));
  const fresh = fetch(request, { cache: "no-cache" });
  if (!copy) return fresh;
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, copy));
  return Promise.race([fresh.then((response) => (response.status < 500 ? response : copy)), late]).catch(() => copy);
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(keepAll());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(dropOthers());
worker.onfetch = (/** @type {{request: Request, respondWith: Function}} */ event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(worker.registration.scope)) return;
  event.respondWith(request.mode === "navigate" ? page(request) : kept(request.url).then((f) => f ?? fetch(request)));
};
