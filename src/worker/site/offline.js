// The service worker that keeps the static site for use without a network. `scripts/wasm` fills in its version and files.

const service = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// Another copy of the site may share the origin.
const OWNER = `ambidex ${service.registration.scope} `;
const CACHE = `${OWNER}@version@`;
const FILES = "@files@".split(" ");

service.addEventListener("install", (event) => {
  // The browser's own cache may hold those of another version.
  const requests = FILES.map((name) => new Request(name, { cache: "no-cache" }));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(requests)));
});

// That is once no tab shows an earlier version.
service.addEventListener("activate", (event) => {
  /** @param {string[]} names */
  const dropOthers = (names) => names.filter((name) => name.startsWith(OWNER) && name !== CACHE).map((name) => caches.delete(name));
  event.waitUntil(caches.keys().then((names) => Promise.all([...dropOthers(names), service.clients.claim()])));
});

service.addEventListener("fetch", (event) => {
  const address = event.request.url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
  // Some servers redirect index.html to its folder, and a browser shows no page that is marked as redirected.
  const answer = (/** @type {Response | undefined} */ kept) => (kept ? new Response(kept.body, kept) : fetch(event.request));
  event.respondWith(caches.match(address, { cacheName: CACHE }).then(answer));
});
