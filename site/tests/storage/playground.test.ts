/** The playground's projects, and their transfer in a work file. */
import { beforeEach, describe, expect, test, vi } from "vitest";
import { collectSteps } from "../../src/storage/exported-steps";
import {
  createProject,
  deleteProject,
  duplicateProject,
  getLastOpenedId,
  getProjectInfo,
  getProjectRef,
  listProjects,
  renameProject,
  saveThumbnail,
  setLastOpenedId,
} from "../../src/storage/playground";
import { saveSharedEdit } from "../../src/storage/shared-edits";
import { getStepWork, saveStepWork } from "../../src/storage/step-work";
import type { Store } from "../../src/storage/store";
import { exportWork, importWork } from "../../src/storage/transfer";
import { readWorkFile } from "../../src/storage/work-file";
import {
  createBinary,
  createStepRef,
  createTestStore,
  exportToFile,
  readBytes,
} from "../support/store";

const STARTER = { "main.py": "start" };
const GAME = { "main.py": "import ship", "ship.py": "speed = 1" };

let store: Store;
beforeEach(() => {
  vi.useFakeTimers({ toFake: ["Date"] });
  store = createTestStore();
});

const advanceTime = () => vi.setSystemTime(Date.now() + 1000);
const listNames = (target = store) => listProjects(target).map(({ name }) => name);
const getProject = (id: string, target = store) => getStepWork(target, getProjectRef(id)).project;

test("the untouched first project is listed only while there is no other", () => {
  expect([listNames(), getLastOpenedId(store)]).toEqual([["My first project"], "playground"]);
  const id = createProject(store, "Game", GAME);
  expect([listNames(), getLastOpenedId(store)]).toEqual([["Game"], id]);
  expect(getProjectInfo(store, "playground")).toBeUndefined();
});

test("a rename keeps the content, and a duplicate is independent", async () => {
  renameProject(store, "playground", "Mine", STARTER);
  await saveThumbnail(store, "playground", new Blob([createBinary(1)]));
  advanceTime();
  const copyId = duplicateProject(store, "playground", "Copy", GAME);
  expect(getProject(copyId)).toEqual(STARTER);
  saveStepWork(store, getProjectRef(copyId), { project: GAME });
  renameProject(store, copyId, "Game", STARTER);
  expect([getProject("playground"), getProject(copyId)]).toEqual([STARTER, GAME]);
  expect(listProjects(store)).toMatchObject([
    { name: "Game", thumbnail: { size: 4 } },
    { name: "Mine", thumbnail: { size: 4 } },
  ]);
});

test("a deletion is undone whole", async () => {
  const [id, otherId] = [
    createProject(store, "Game", GAME),
    createProject(store, "Other", STARTER),
  ];
  await saveThumbnail(store, id, new Blob([createBinary(1)]));
  setLastOpenedId(store, id);
  const expected = collectSteps(store);
  advanceTime();
  const undoDeletion = await deleteProject(store, id);
  expect([listNames(), getLastOpenedId(store)]).toEqual([["Other"], otherId]);
  undoDeletion();
  expect(collectSteps(store)).toEqual(expected);
});

describe("a work file", () => {
  const transferWork = async (source: Store, target: Store) =>
    importWork(target, await readWorkFile(await exportToFile(source)));

  test("carries every file, name and thumbnail, and each asset once", async () => {
    const [image, sound] = [
      await store.assets.put(createBinary(1)),
      await store.assets.put(createBinary(2)),
    ];
    const project = { ...GAME, "Café ship.png": image, "copy.png": image };
    const step = createStepRef("play");
    saveStepWork(store, step, { project, starter: GAME, passed: { ...GAME, "a.wav": sound } });
    saveSharedEdit(store, step, GAME, project);
    await saveThumbnail(store, createProject(store, "Game", project), new Blob([createBinary(3)]));

    const { version, assets } = JSON.parse(await (await exportToFile(store)).text());
    expect([version, Object.keys(assets).length]).toEqual([2, 3]);
    const target = createTestStore(undefined, "/home/");
    expect(await transferWork(store, target)).toMatchObject({
      importedCount: 2,
      importedProjectCount: 1,
    });
    expect(collectSteps(target)).toEqual(collectSteps(store));
    const loaded = Object.keys(assets).map((hash) =>
      readBytes(createTestStore(null, "/home/").assets.load(hash)),
    );
    expect(new Set(await Promise.all(loaded))).toEqual(
      new Set([1, 2, 3].map((seed) => createBinary(seed))),
    );
  });

  test("keeps the first projects of two browsers apart, over repeated transfers", async () => {
    const home = createTestStore(undefined, "/home/");
    renameProject(store, "playground", "School", STARTER);
    advanceTime();
    renameProject(home, "playground", "Home", GAME);
    await transferWork(store, home);
    const movedId = listProjects(home).find(({ name }) => name === "School")?.id as string;
    advanceTime();
    saveStepWork(home, getProjectRef(movedId), { project: { "main.py": "homework" } });
    await transferWork(home, store);
    await transferWork(store, home);
    expect([listNames(store), listNames(home)]).toEqual([
      ["School", "Home"],
      ["School", "Home"],
    ]);
    expect([getProject("playground"), getProject("playground", home)]).toEqual([
      { "main.py": "homework" },
      GAME,
    ]);
  });

  test("is exported without an asset that the browser has lost, which is named", async () => {
    createProject(store, "Game", { ...GAME, "lost.png": { hash: "a".repeat(64), size: 1 } });
    const saveFile = vi.fn();
    expect(await exportWork(store, "A", saveFile)).toMatchObject({ missingPaths: ["lost.png"] });
    expect(saveFile).toHaveBeenCalledOnce();
  });

  test("above the size limit is refused before any asset is loaded", async () => {
    for (let index = 10; index < 48; index++) {
      createProject(store, "A", {
        ...GAME,
        "a.wav": { hash: String(index).repeat(32), size: 1e7 },
      });
    }
    const loadAsset = vi.spyOn(store.assets, "load");
    await expect(exportToFile(store)).rejects.toMatchObject({ code: "export-too-large" });
    expect(loadAsset).not.toHaveBeenCalled();
  });
});
