/**
 * The service worker, which precaches the whole site for offline use.
 *
 * Versions cannot mix, because a page references every asset by a hash of its content. So pages
 * come from the network when it is available, and assets from whichever build's cache has them.
 */

/** The site builder prepends this to the bundled worker. */
declare const BUILD: { id: string; files: string[] };

// TypeScript's `webworker` library conflicts with `dom`, so these declare the members in use.
interface WorkerEvent extends Event {
  request: Request;
  waitUntil(promise: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
const worker = self as unknown as {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

const NETWORK_TIMEOUT_MS = 4000;
const MAX_PARALLEL_DOWNLOADS = 3;
const rootUrl = worker.registration.scope;
// Sites that share an origin also share its caches.
const cachePrefix = `framelab ${rootUrl} `;
const currentCacheName = cachePrefix + BUILD.id;

const isAsset = (url: string) => url.startsWith(`${rootUrl}assets/`);
const stripIndexFile = (url: string) => url.replace(/\/index\.html$/, "/");

/** Encodes `file` as Python's `quote` does, to match the URLs that pages request. */
function getFileUrl(file: string): string {
  const percentEncode = (character: string) =>
    `%${character.charCodeAt(0).toString(16).toUpperCase()}`;
  const segments = file
    .split("/")
    .map((segment) => encodeURIComponent(segment).replace(/[!'()*]/g, percentEncode));
  return stripIndexFile(rootUrl + segments.join("/"));
}

const matchAnyCache = (url: string) => caches.match(url, { ignoreSearch: true, ignoreVary: true });

/**
 * A web filter may respond with its own page and status 200. The page can retry its downloads, but
 * not its scripts and styles. Hosts label other file types too unreliably to test.
 */
const isSubstitutePage = (url: string, response: Response) =>
  /\.(js|css)$/.test(url) && response.headers.get("Content-Type")?.startsWith("text/html");

async function fetchAssetForPrecache(url: string): Promise<Response> {
  const cached = await matchAnyCache(url);
  return cached && !isSubstitutePage(url, cached) ? cached : fetch(url, { cache: "force-cache" });
}

async function precacheUrl(cache: Cache, url: string): Promise<void> {
  const response = await (isAsset(url)
    ? fetchAssetForPrecache(url)
    : fetch(url, { cache: "no-cache" }));
  if (!response.ok) throw new Error(`Precaching ${url} failed with status ${response.status}`);
  if (isSubstitutePage(url, response)) throw new Error(`Precaching ${url} returned an HTML page`);
  await cache.put(url, response);
}

async function precacheSite(): Promise<void> {
  const isNew = !(await caches.has(currentCacheName));
  const cache = await caches.open(currentCacheName);
  const queue = BUILD.files.map(getFileUrl).values();
  const drainQueue = async () => {
    for (const url of queue) await precacheUrl(cache, url);
  };
  try {
    await Promise.all(Array.from({ length: MAX_PARALLEL_DOWNLOADS }, drainQueue));
    const latestWorker = await fetch(`${rootUrl}sw.js`, { cache: "no-cache" });
    if (!(await latestWorker.text()).includes(BUILD.id)) {
      throw new Error(`sw.js no longer has build id ${BUILD.id}`);
    }
  } catch (error) {
    if (isNew) await caches.delete(currentCacheName);
    throw error;
  }
  await worker.skipWaiting();
}

const getCacheNames = async () =>
  (await caches.keys()).filter((name) => name.startsWith(cachePrefix));

async function activateBuild(): Promise<void> {
  const oldCacheNames = (await getCacheNames()).filter((name) => name !== currentCacheName);
  // The previous build's cache is retained, for pages that are still open.
  await Promise.all(oldCacheNames.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** Updates every build's cache, as `matchAnyCache` reads the oldest first. */
async function replaceCachedAsset(url: string, response: Response): Promise<void> {
  for (const name of await getCacheNames()) {
    const cache = await caches.open(name);
    if (await cache.match(url, { ignoreVary: true })) await cache.put(url, response.clone());
  }
}

/** A retry has the cache mode "reload", because the cached copy may be a substitute page. */
async function respondWithAsset(event: WorkerEvent): Promise<Response> {
  const { request } = event;
  const cached = await matchAnyCache(request.url);
  if (!cached) return fetch(request);
  if (request.cache !== "reload") return cached;
  const response = await fetch(request).catch(() => undefined);
  if (!response?.ok) return cached;
  event.waitUntil(replaceCachedAsset(request.url, response.clone()));
  return response;
}

async function respondWithPage(request: Request): Promise<Response> {
  const url = new URL(request.url);
  const cache = await caches.open(currentCacheName);
  const pageUrl = getFileUrl(
    decodeURIComponent(url.origin + url.pathname).slice(decodeURIComponent(rootUrl).length),
  );
  const cached = await cache.match(pageUrl, { ignoreVary: true });
  if (!cached) return fetch(request);
  // A page from the HTTP cache could reference assets that the host no longer has.
  const networkResponse = fetch(new Request(request, { cache: "no-cache" })).then(
    (response) => (response.status >= 500 ? cached : response),
    () => cached,
  );
  const timeoutFallback = new Promise<Response>((resolve) =>
    setTimeout(resolve, NETWORK_TIMEOUT_MS, cached),
  );
  return Promise.race([networkResponse, timeoutFallback]);
}

worker.addEventListener("install", (event) => event.waitUntil(precacheSite()));
worker.addEventListener("activate", (event) => event.waitUntil(activateBuild()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(rootUrl)) return;
  if (isAsset(request.url)) event.respondWith(respondWithAsset(event));
  else if (request.mode === "navigate") event.respondWith(respondWithPage(request));
});
