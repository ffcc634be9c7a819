// @vitest-environment happy-dom
/** Only the entry points in apps/, and the iframe's code in stage/, may have import-time effects. */
import { globSync } from "node:fs";
import { join } from "node:path";
import { signal } from "@preact/signals";
import { expect, test, vi } from "vitest";

vi.mock("@preact/signals", { spy: true });

const SOURCE_DIRECTORY = join(import.meta.dirname, "../src");
const MODULE_PATHS = globSync("**/*.{ts,tsx}", {
  cwd: SOURCE_DIRECTORY,
  exclude: ["apps/**", "stage/**", "**/*.d.ts"],
});

/** Runs `action`, and returns the name of each monitored API that it used. */
async function recordEffects(action: () => unknown): Promise<string[]> {
  const spies = {
    signal: vi.mocked(signal).mockClear(),
    addEventListener: vi.spyOn(globalThis, "addEventListener"),
    "document.addEventListener": vi.spyOn(document, "addEventListener"),
    getElementById: vi.spyOn(document, "getElementById"),
    querySelector: vi.spyOn(document, "querySelector"),
    setInterval: vi.spyOn(globalThis, "setInterval"),
    localStorage: vi.spyOn(globalThis, "localStorage", "get"),
    location: vi.spyOn(globalThis, "location", "get"),
    indexedDB: vi.fn(),
    fetch: vi.fn(),
  };
  vi.stubGlobal("indexedDB", { open: spies.indexedDB });
  vi.stubGlobal("fetch", spies.fetch);
  const originalHtml = document.documentElement.outerHTML;
  await action();
  const usedNames = Object.entries(spies).flatMap(([name, spy]) =>
    spy.mock.calls.length ? name : [],
  );
  return document.documentElement.outerHTML === originalHtml ? usedNames : [...usedNames, "DOM"];
}

test("the monitor detects each kind of effect", async () => {
  const effects = await recordEffects(() => {
    signal(0);
    window.addEventListener("test", () => {});
    document.addEventListener("test", () => {});
    document.getElementById("test");
    document.querySelector("p");
    clearInterval(setInterval(() => {}));
    void [window.localStorage, location];
    indexedDB.open("test");
    fetch("data:,");
    document.body.append("test");
  });
  expect(effects).toEqual([
    ...[
      "signal",
      "addEventListener",
      "document.addEventListener",
      "getElementById",
      "querySelector",
    ],
    ...["setInterval", "localStorage", "location", "indexedDB", "fetch", "DOM"],
  ]);
});

// A module is evaluated once, so its effect fails the first test that imports it.
test.for(MODULE_PATHS)("importing %s has no effect", async (path) => {
  expect(await recordEffects(() => import(join(SOURCE_DIRECTORY, path)))).toEqual([]);
});
