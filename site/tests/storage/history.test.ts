import { expect, test, vi } from "vitest";
import { loadVersions, saveVersion } from "../../src/storage/history";
import { createStepRef, createTestStore } from "../support/store";

const STEP = createStepRef("play");

test("versions are listed newest first, and repeated code is listed once", async () => {
  const store = createTestStore();
  for (const [time, code] of ["a", "b", "a"].entries())
    await saveVersion(store, STEP, { "main.py": code }, "run", time);
  expect(await loadVersions(store, STEP)).toEqual([
    { project: { "main.py": "a" }, cause: "run", time: 2 },
    { project: { "main.py": "b" }, cause: "run", time: 1 },
  ]);
  expect(await loadVersions(store, createStepRef("other"))).toEqual([]);
});

test("the last 25 runs are kept, and do not evict a replaced draft", async () => {
  const store = createTestStore();
  await saveVersion(store, STEP, { "main.py": "draft" }, "replaced", 0);
  // Concurrent writes must not lose an update.
  const times = Array.from({ length: 30 }, (_, index) => index + 1);
  await Promise.all(
    times.map((time) => saveVersion(store, STEP, { "main.py": `run ${time}` }, "run", time)),
  );
  const expectedRuns = times
    .slice(5)
    .reverse()
    .map((time) => `run ${time}`);
  expect((await loadVersions(store, STEP)).map(({ project }) => project["main.py"])).toEqual([
    ...expectedRuns,
    "draft",
  ]);
});

test("without IndexedDB, a save resolves to false and the history is empty", async () => {
  vi.spyOn(indexedDB, "open").mockImplementation(() => {
    throw new DOMException("", "SecurityError");
  });
  const store = createTestStore();
  expect(await saveVersion(store, STEP, { "main.py": "a" }, "run")).toBe(false);
  expect(await loadVersions(store, STEP)).toEqual([]);
});
