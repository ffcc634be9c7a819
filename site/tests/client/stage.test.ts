// @vitest-environment happy-dom
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Stage, type StageEvent } from "../../src/client/stage";
import type { Runtime } from "../../src/protocol/page-data";

const PROGRAM = { project: { "main.py": "" }, stage: null };
const PARTS = ["stage", "module", "wasm", "library", "libraryRest", "librarySource", "snapshot"];
const runtime = Object.fromEntries(
  PARTS.map((name) => [name, { name, url: name, size: 4 }]),
) as Runtime;

let container: HTMLElement;
let stage: Stage;
let events: StageEvent[];
let signals: AbortSignal[];
let observerCount: number;
/** The page's end of the newest iframe's message channel. */
let port: { onmessage: ((event: { data: unknown }) => void) | null };

const neverRespond = () => new Promise<Response>(() => {});
const getFailures = () => events.filter((event) => event.type === "load-failed");

/** Every file but `wasm` stays pending. */
function createStage(fetchWasm = neverRespond): void {
  vi.stubGlobal("fetch", (url: URL, { signal }: { signal: AbortSignal }) => {
    signals.push(signal);
    const aborted = new Promise((_, reject) =>
      signal.addEventListener("abort", () => reject(signal.reason)),
    );
    return Promise.race([aborted, url.pathname === "/wasm" ? fetchWasm() : neverRespond()]);
  });
  const resources = { files: [], wheels: [], network: [] };
  stage = new Stage(container, { root: "/", runtime, resources }, (event) => events.push(event));
}

beforeEach(() => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "setInterval", "clearInterval"] });
  // Detached, so that the iframe never loads.
  container = document.createElement("div");
  events = [];
  signals = [];
  observerCount = 0;
  vi.stubGlobal(
    "ResizeObserver",
    class {
      observe = () => observerCount++;
      disconnect = () => observerCount--;
    },
  );
  vi.stubGlobal(
    "MessageChannel",
    class {
      port1 = { onmessage: null, postMessage() {}, close() {} };
      constructor() {
        port = this.port1;
      }
    },
  );
});
afterEach(() => {
  stage.dispose();
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

test("dispose releases the elements, observer, port, downloads and timers", async () => {
  createStage();
  expect(container.querySelector(".stage-window > iframe")).not.toBeNull();
  expect(observerCount).toBe(1);
  stage.dispose();
  await vi.advanceTimersByTimeAsync(0);
  expect(container.children).toHaveLength(0);
  expect(observerCount).toBe(0);
  expect(port.onmessage).toBeNull();
  expect(signals.map((signal) => signal.aborted)).toEqual([true, true, true, true]);
  expect(vi.getTimerCount()).toBe(0);
  expect(events).toEqual([]);
});

test("dispose resolves a pending check and a pending screenshot", async () => {
  createStage();
  port.onmessage?.({ data: { type: "ready" } });
  const verdict = stage.check(PROGRAM, "");
  const screenshot = stage.captureScreenshot();
  stage.dispose();
  expect((await verdict).code).toBe("stopped");
  expect(await screenshot).toBeNull();
  expect(events).toEqual([{ type: "ready" }]);
});

test("no method restarts a disposed stage", async () => {
  createStage();
  stage.dispose();
  stage.run({ ...PROGRAM, untrusted: true });
  stage.restart();
  stage.retryLoading();
  stage.stop();
  expect((await stage.check(PROGRAM, "")).code).toBe("stopped");
  await vi.advanceTimersByTimeAsync(0);
  expect(vi.getTimerCount()).toBe(0);
  expect(events).toEqual([]);
});

test.each([
  ["http-error", async () => new Response("", { status: 404 }), { status: 404 }],
  ["size-mismatch", async () => new Response("blocked"), { actualSize: 7, expectedSize: 4 }],
  ["network-error", () => Promise.reject(new TypeError("Offline")), { detail: "Offline" }],
])("a failed download has the code %s", async (code, fetchWasm, parameters) => {
  createStage(fetchWasm);
  await vi.waitFor(() =>
    expect(getFailures()).toMatchObject([{ code, parameters: { file: "wasm", ...parameters } }]),
  );
});

test("an idle download has the code download-timeout", async () => {
  createStage();
  await vi.advanceTimersByTimeAsync(59_999);
  expect(getFailures()).toEqual([]);
  await vi.advanceTimersByTimeAsync(1);
  expect(getFailures().map(({ code }) => code)).toEqual(Array(4).fill("download-timeout"));
});

test("a failed boot has the code boot-failed", () => {
  createStage();
  port.onmessage?.({ data: { type: "boot-failed", reason: "Out of memory" } });
  expect(events).toMatchObject([{ code: "boot-failed", parameters: { detail: "Out of memory" } }]);
});

test("a boot that stops responding has the code boot-timeout", () => {
  createStage();
  container.querySelector("iframe")?.dispatchEvent(new Event("load"));
  port.onmessage?.({ data: { type: "pong" } });
  vi.advanceTimersByTime(61_000);
  expect(events).toMatchObject([{ type: "load-failed", code: "boot-timeout" }]);
});
