// The service worker: after the first visit, the site comes from its cache.

declare const self: ServiceWorkerGlobalScope;
declare const FILES: string[];
declare const VERSION: string;

/** A host may redirect this name, and a browser refuses a cached redirect as a page. So the folder stands for it. */
const PAGE = "index.html";
/** The reader of pictures is large, so it is kept only once it has been used. */
const isKeptLater = (path: string): boolean => /(^|\/)pictures[^/]*$/.test(path);
// Copies of the site under other paths of one host have caches of their own.
const prefix = `tsumego ${self.registration.scope} `;

self.addEventListener("install", (event) => {
  const requests = ["./", ...FILES.filter((file) => file !== PAGE && !isKeptLater(file))].map((file) => new Request(file, { cache: "reload" }));
  event.waitUntil(caches.open(prefix + VERSION).then((cache) => cache.addAll(requests)));
});

self.addEventListener("activate", (event) => {
  const isOld = (name: string): boolean => name.startsWith(prefix) && name !== prefix + VERSION;
  const cleared = caches.keys().then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name))));
  event.waitUntil(cleared.then(() => self.clients.claim()));
});

self.addEventListener("message", () => self.skipWaiting());

self.addEventListener("fetch", (event) => {
  const isPage = new URL(event.request.url).pathname === new URL(PAGE, self.registration.scope).pathname;
  const cached = caches.match(isPage ? "./" : event.request, { cacheName: prefix + VERSION, ignoreSearch: true });
  event.respondWith(cached.then((response) => response ?? fetched(event.request)));
});

async function fetched(request: Request): Promise<Response> {
  const response = await fetch(request);
  // Full storage only means that it is fetched again.
  if (response.ok && isKeptLater(request.url)) await (await caches.open(prefix + VERSION)).put(request, response.clone()).catch(() => {});
  return response;
}

export {};
