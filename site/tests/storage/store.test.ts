import { effect } from "@preact/signals";
import * as fc from "fast-check";
import * as v from "valibot";
import { expect, onTestFinished, test } from "vitest";
import { loadVersions, saveVersion } from "../../src/storage/history";
import { clearWork } from "../../src/storage/transfer";
import { createStepRef, createTestStore, FakeBackend } from "../support/store";

/** Returns a live list of the results of `readValue`, with one entry for each notification. */
function recordValues<T>(readValue: () => T): T[] {
  const values: T[] = [];
  onTestFinished(effect(() => void values.push(readValue())));
  return values;
}

test("a value is stored as JSON under the released key format", () => {
  const backend = new FakeBackend();
  createTestStore(backend, "/course/").write("student", "Zoë");
  expect([...backend.items]).toEqual([["framelab.v1 /course/ student", '"Zoë"']]);
});

test.for(["{", "7", ""])("the invalid stored text %j reads as undefined", (text) => {
  const backend = new FakeBackend();
  backend.setItem("framelab.v1 / student", text);
  expect(createTestStore(backend).read("student", v.string())).toBeUndefined();
});

test("a write notifies only the readers of its key", () => {
  const store = createTestStore();
  const values = recordValues(() => store.read("a", v.number()));
  const keyLists = recordValues(() => store.listKeys());
  store.write("a", 1);
  store.write("a", 2);
  store.write("b", 3);
  expect(values).toEqual([undefined, 1, 2]);
  expect(keyLists).toEqual([[], ["a"], ["a", "b"]]);
});

test("a write by another tab notifies readers, unless it is for another site", () => {
  const backend = new FakeBackend();
  const store = createTestStore(backend);
  const values = recordValues(() => store.read("a", v.number()));
  createTestStore(backend).write("a", 1);
  store.handleExternalChange("framelab.v1 /other/ a", true);
  expect(values).toEqual([undefined]);
  store.handleExternalChange("framelab.v1 / a", true);
  expect(values).toEqual([undefined, 1]);
});

test("a write over the quota stays pending until a removal frees space", () => {
  const backend = Object.assign(new FakeBackend(), { quota: 5 });
  const store = createTestStore(backend);
  store.write("old", 1234);
  store.write("new", 5678, { group: "a", phase: 0 });
  expect([store.error.value, store.listPendingGroups()]).toEqual(["full", ["a"]]);
  store.write("old", undefined);
  expect([store.error.value, store.listPendingGroups()]).toEqual([null, []]);
  expect([...backend.items]).toEqual([["framelab.v1 / new", "5678"]]);
});

test("reads return the last write, with any quota and with blocked storage", () => {
  const writes = fc.array(
    fc.tuple(fc.constantFrom("a", "b", "c"), fc.option(fc.string(), { nil: undefined })),
  );
  fc.assert(
    fc.property(fc.option(fc.nat(30)), writes, (quota, entries) => {
      const store = createTestStore(
        quota === null ? null : Object.assign(new FakeBackend(), { quota }),
      );
      for (const [key, value] of entries) store.write(key, value);
      const expected = [...new Map(entries)].filter(([, value]) => value !== undefined).sort();
      expect(store.listKeys().map((key) => [key, store.read(key, v.string())])).toEqual(expected);
      expect(store.error.value === "blocked").toBe(quota === null);
    }),
  );
});

test("clearing a site's work leaves other sites, and ignores later writes", async () => {
  const backend = new FakeBackend();
  const [cleared, other] = [createTestStore(backend, "/"), createTestStore(backend, "/other/")];
  const stepRef = createStepRef("play");
  for (const store of [cleared, other]) {
    store.write("student", "A");
    await saveVersion(store, stepRef, { "main.py": "x = 1" }, "run");
  }
  await clearWork(cleared);
  cleared.write("student", "B");
  expect(backend.listKeys()).toEqual(["framelab.v1 /other/ student"]);
  expect(await loadVersions(cleared, stepRef)).toEqual([]);
  expect(await loadVersions(other, stepRef)).toHaveLength(1);
});
