import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { type DownloadEvent, Downloads } from "../../src/client/downloads";

const ROOT_URL = "https://school.example/labs/";
const WASM = { name: "python.wasm", url: "assets/1234/python.wasm", size: 4 };
const WASM_URL = ROOT_URL + WASM.url;
const SCRIPT_PATH = "assets/5678/lab.js";

class FakeCache {
  private readonly responses = new Map<string, Response>();
  async match(url: string) {
    return this.responses.get(url)?.clone();
  }
  async put(url: string, response: Response) {
    this.responses.set(url, new Response(await response.arrayBuffer(), response));
  }
}

let cachesByName: Map<string, FakeCache>;
let listeners: Map<string, (event: object) => void>;
let fetchAsset: () => Promise<Response>;

const serveAsset = async () => new Response("wasm");
const serveSubstitutePage = async () =>
  new Response("<h1>Blocked</h1>", { headers: { "Content-Type": "text/html; charset=utf-8" } });
const failRequest = () => Promise.reject(new TypeError("Failed to fetch"));

/** Also awaits every promise that the worker passes to `waitUntil`. */
async function dispatchToWorker(type: string, request?: Request): Promise<Response | undefined> {
  const pending: Promise<unknown>[] = [];
  let responsePromise: Promise<Response> | undefined;
  listeners.get(type)?.({
    request,
    waitUntil: (promise: Promise<unknown>) => pending.push(promise),
    respondWith: (promise: Promise<Response>) => {
      responsePromise = promise;
    },
  });
  const response = await responsePromise;
  await Promise.all(pending);
  return response;
}

async function installBuild(id: string, files = [WASM.url]): Promise<void> {
  vi.stubGlobal("BUILD", { id, files });
  // The worker passes `fetch` a string or a Request, and `Downloads` passes it a URL.
  vi.stubGlobal("fetch", async (input: string | Request | URL, init?: RequestInit) => {
    if (input instanceof URL) return dispatchToWorker("fetch", new Request(input, init));
    return input === `${ROOT_URL}sw.js` ? new Response(id) : fetchAsset();
  });
  vi.resetModules();
  await vi.importActual("../../src/apps/service-worker");
  await dispatchToWorker("install");
  await dispatchToWorker("activate");
}

const requestWasm = async (cache: RequestCache) =>
  (await dispatchToWorker("fetch", new Request(WASM_URL, { cache })))?.text();

beforeEach(() => {
  cachesByName = new Map();
  listeners = new Map();
  fetchAsset = serveAsset;
  vi.stubGlobal("location", { href: ROOT_URL });
  vi.stubGlobal("self", {
    registration: { scope: ROOT_URL },
    clients: { claim: async () => {} },
    skipWaiting: async () => {},
    addEventListener: listeners.set.bind(listeners),
  });
  vi.stubGlobal("caches", {
    has: async (name: string) => cachesByName.has(name),
    keys: async () => [...cachesByName.keys()],
    delete: async (name: string) => cachesByName.delete(name),
    async open(name: string) {
      if (!cachesByName.has(name)) cachesByName.set(name, new FakeCache());
      return cachesByName.get(name);
    },
    async match(url: string) {
      const responses = await Promise.all(
        [...cachesByName.values()].map((cache) => cache.match(url)),
      );
      return responses.find(Boolean);
    },
  });
});
afterEach(() => {
  vi.unstubAllGlobals();
});

test("a default request is served from the cache", async () => {
  await installBuild("first");
  fetchAsset = serveSubstitutePage;
  expect(await requestWasm("default")).toBe("wasm");
});

test("a retry recovers from a precached substitute page", async () => {
  fetchAsset = serveSubstitutePage;
  await installBuild("first");
  fetchAsset = serveAsset;
  const events: DownloadEvent[] = [];
  const downloads = new Downloads(ROOT_URL, [], (event) => events.push(event));
  const onContent = vi.fn();
  downloads.getFile(WASM).then(async (content) => onContent(await content.text()));
  await vi.waitFor(() => expect(events).toMatchObject([{ code: "size-mismatch" }]));
  downloads.retryFailed();
  await vi.waitFor(() => expect(onContent).toHaveBeenCalledWith("wasm"));
});

test("a reload request replaces the asset in the cache of every build", async () => {
  fetchAsset = serveSubstitutePage;
  await installBuild("first");
  await installBuild("second");
  fetchAsset = serveAsset;
  expect(await requestWasm("reload")).toBe("wasm");
  const readWasm = async (cache: FakeCache) => (await cache.match(WASM_URL))?.text();
  expect(await Promise.all([...cachesByName.values()].map(readWasm))).toEqual(["wasm", "wasm"]);
});

test.each([
  ["a network error", failRequest],
  ["an error status", async () => new Response("Forbidden", { status: 403 })],
])("a reload request falls back to the cached asset after %s", async (_, fetchFailure) => {
  await installBuild("first");
  fetchAsset = fetchFailure;
  expect(await requestWasm("reload")).toBe("wasm");
  expect(await requestWasm("default")).toBe("wasm");
});

test("a reload request for an uncached asset reports the network's failure", async () => {
  await installBuild("first", []);
  fetchAsset = async () => new Response("Forbidden", { status: 403 });
  expect(await requestWasm("reload")).toBe("Forbidden");
  fetchAsset = failRequest;
  await expect(requestWasm("reload")).rejects.toThrow(TypeError);
});

test("installation does not copy a substitute page from an older cache", async () => {
  const oldCache = await caches.open(`framelab ${ROOT_URL} old`);
  await oldCache.put(ROOT_URL + SCRIPT_PATH, await serveSubstitutePage());
  fetchAsset = async () => new Response("script");
  await installBuild("new", [SCRIPT_PATH]);
  const newCache = await caches.open(`framelab ${ROOT_URL} new`);
  expect(await (await newCache.match(ROOT_URL + SCRIPT_PATH))?.text()).toBe("script");
});

test("installation fails if a page is substituted for a script", async () => {
  fetchAsset = serveSubstitutePage;
  await expect(installBuild("first", [SCRIPT_PATH])).rejects.toThrow(SCRIPT_PATH);
  expect(cachesByName.size).toBe(0);
});
