/** A multi-file draft, under a killed tab, a full quota and other tabs. */
import * as fc from "fast-check";

import { describe, expect, onTestFinished, test, vi } from "vitest";
import { getFile, isSameFile, type Project } from "../../src/protocol/project";
import { loadVersions } from "../../src/storage/history";
import { createProject, listProjects } from "../../src/storage/playground";
import { startRecovery } from "../../src/storage/recovery";
import { getStepWork, hasUnsavedWork, saveStepWork } from "../../src/storage/step-work";
import type { Store } from "../../src/storage/store";
import { clearWork } from "../../src/storage/transfer";
import {
  cloneBackend,
  createStepRef,
  createTestStore,
  FakeBackend,
  fillBackend,
} from "../support/store";

const STEP = createStepRef("play");
const STARTER = { "main.py": "import ship", "ship.py": "speed = 0" };
const DRAFT = { ...STARTER, "ship.py": "speed = 1", "a.png": { hash: "a".repeat(64), size: 4 } };

const readDraft = (backend: FakeBackend) => getStepWork(createTestStore(backend), STEP).project;

function createDraftStore(project: Project = DRAFT) {
  const backend = new FakeBackend();
  const store = createTestStore(backend);
  saveStepWork(store, STEP, { project, starter: STARTER });
  return { backend, store };
}

/** Returns a live list of what a killed tab would leave, with one entry for each write. */
function recordStates(backend: FakeBackend): FakeBackend[] {
  const states: FakeBackend[] = [];
  for (const method of ["setItem", "removeItem"] as const) {
    vi.spyOn(backend, method).mockImplementation((key: string, text = "") => {
      FakeBackend.prototype[method].call(backend, key, text);
      states.push(cloneBackend(backend));
    });
  }
  return states;
}

const projects = fc
  .tuple(
    fc.string(),
    fc.dictionary(fc.constantFrom("a.py", "b/c.py", "constructor", "__proto__"), fc.string()),
  )
  .map(([code, files]): Project => ({ ...files, "main.py": code }));

test("a one-file draft has only the keys and fields of earlier releases", () => {
  const backend = new FakeBackend();
  const work = {
    project: { "main.py": "b" },
    starter: { "main.py": "a" },
    passed: { "main.py": "c" },
  };
  saveStepWork(createTestStore(backend), STEP, work);
  expect(Object.fromEntries(backend.items)).toEqual({
    "framelab.v1 / steps/squares/play": '{"code":"b","starter":"a","passed":"c"}',
    "framelab.v1 / edited/squares/play": expect.any(String),
  });
});

test("any sequence of changes is read back, and removing the work leaves no key", () => {
  const optionalProjects = fc.option(projects, { nil: undefined });
  const changes = fc.record({
    project: projects,
    starter: optionalProjects,
    passed: optionalProjects,
  });
  fc.assert(
    fc.property(fc.array(changes, { maxLength: 4 }), (sequence) => {
      const backend = new FakeBackend();
      const store = createTestStore(backend);
      for (const work of sequence) {
        saveStepWork(store, STEP, work);
        expect(getStepWork(createTestStore(backend), STEP)).toEqual({ ...work });
      }
      saveStepWork(store, STEP, { project: undefined, starter: undefined, passed: undefined });
      expect(backend.listKeys()).toEqual([]);
    }),
  );
});

test.for([
  ["ship.py", "files/squares/play:ship.py"],
  ["main.py", "steps/squares/play"],
] as const)("an edit to %s writes only that file and the edit time", ([path, key]) => {
  const { backend, store } = createDraftStore();
  const setItem = vi.spyOn(backend, "setItem");
  saveStepWork(store, STEP, { project: { ...DRAFT, [path]: "edited" } });
  expect(setItem.mock.calls.map(([fullKey]) => fullKey.slice(store.keyPrefix.length))).toEqual([
    key,
    "edited/squares/play",
  ]);
});

test("after any write of a change, with any quota, the draft has all files of the old or the new", () => {
  fc.assert(
    fc.property(projects, projects, fc.option(fc.nat(60)), (before, after, freeLength) => {
      const { backend, store } = createDraftStore(before);
      if (freeLength !== null) fillBackend(backend, freeLength);
      const states = recordStates(backend);
      saveStepWork(store, STEP, { project: after });
      for (const state of states) {
        const actual = readDraft(state) ?? {};
        const hasAllPaths = (project: Project) =>
          Object.keys(project).every((path) => Object.hasOwn(actual, path));
        expect([before, after].some(hasAllPaths)).toBe(true);
        for (const [path, file] of Object.entries(actual)) {
          expect([before, after].some((project) => isSameFile(getFile(project, path), file))).toBe(
            true,
          );
        }
      }
      expect(getStepWork(store, STEP).project).toEqual(after);
    }),
  );
});

test("the first edit of a multi-file starter never stores a part of it", () => {
  const backend = new FakeBackend();
  const states = recordStates(backend);
  saveStepWork(createTestStore(backend), STEP, { project: DRAFT, starter: STARTER });
  expect(states.map(readDraft)).toEqual([undefined, undefined, DRAFT, DRAFT, DRAFT]);
});

test("a rename that exceeds the quota keeps the old file until a deletion frees space", () => {
  const [main, text] = [{ "main.py": "" }, "x".repeat(100)];
  const { backend, store } = createDraftStore({ ...main, "old.py": text, "big.txt": text + text });
  fillBackend(backend);
  saveStepWork(store, STEP, { project: { ...main, "new.py": text, "big.txt": text + text } });
  expect(readDraft(backend)).toMatchObject({ "old.py": text });
  expect(hasUnsavedWork(store)).toBe(true);

  saveStepWork(store, STEP, { project: { ...main, "new.py": text } });
  expect(readDraft(backend)).toEqual({ ...main, "new.py": text });
  expect([hasUnsavedWork(store), store.error.value]).toEqual([false, null]);
});

describe("work that exceeds the quota", () => {
  const LARGE = { ...DRAFT, "main.py": "", "data.py": "x".repeat(5000) };

  async function openPage(backend: FakeBackend): Promise<Store> {
    const store = createTestStore(backend);
    const { restored, dispose } = startRecovery(store);
    onTestFinished(dispose);
    await restored;
    return store;
  }

  const loadRecoveryText = async (store: Store) =>
    JSON.stringify(await store.database.get(`${store.keyPrefix}/recovery`));

  async function createUnsavedDraft() {
    const { backend } = createDraftStore();
    const store = await openPage(backend);
    fillBackend(backend);
    saveStepWork(store, STEP, { project: LARGE });
    await expect.poll(() => loadRecoveryText(store)).toContain("data.py");
    expect(readDraft(backend)).toEqual(DRAFT);
    return { backend, store };
  }

  test("is restored on every load, and moves to localStorage once it fits", async () => {
    const { backend, store } = await createUnsavedDraft();
    createProject(store, "Unsaved game", LARGE);
    await expect.poll(() => loadRecoveryText(store)).toContain("Unsaved game");
    for (const freeLength of [0, 0, 20_000]) {
      fillBackend(backend, freeLength);
      const reloaded = await openPage(backend);
      expect(getStepWork(reloaded, STEP).project).toEqual(LARGE);
      expect(listProjects(reloaded)).toMatchObject([{ name: "Unsaved game" }]);
      expect(hasUnsavedWork(reloaded)).toBe(freeLength === 0);
    }
    expect(readDraft(backend)).toEqual(LARGE);
    await expect.poll(() => loadRecoveryText(store)).toBe("{}");
  });

  test("goes to the history if the step was edited later", async () => {
    const { backend } = await createUnsavedDraft();
    fillBackend(backend, 20_000);
    saveStepWork(createTestStore(backend), STEP, { project: STARTER }, Date.now() + 1);
    const reloaded = await openPage(backend);
    expect(getStepWork(reloaded, STEP).project).toEqual(STARTER);
    expect(await loadVersions(reloaded, STEP)).toMatchObject([{ project: LARGE }]);
  });

  test("does not overwrite what another open tab has saved since", async () => {
    const { backend, store } = await createUnsavedDraft();
    const later = { ...DRAFT, "data.py": "later" };
    fillBackend(backend, 20_000);
    saveStepWork(createTestStore(backend), STEP, { project: later });
    store.handleExternalChange("framelab.v1 / files/squares/play:data.py", true);
    await expect.poll(() => hasUnsavedWork(store)).toBe(false);
    expect([readDraft(backend), getStepWork(store, STEP).project]).toEqual([later, later]);
    expect(await loadVersions(store, STEP)).toMatchObject([{ project: LARGE }]);
  });

  test("is not restored after all work is cleared", async () => {
    const { backend, store } = await createUnsavedDraft();
    await clearWork(store);
    expect(getStepWork(await openPage(backend), STEP)).toEqual({});
    expect(backend.listKeys()).toEqual([]);
  });
});
