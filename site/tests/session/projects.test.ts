/** A session's project: starters, file operations, uploads and runs. */
import { describe, expect, test, vi } from "vitest";
import type { Step } from "../../src/protocol/page-data";
import type { AssetRef, Project } from "../../src/protocol/project";
import type { LabSession } from "../../src/session/lab-session";
import { loadVersions } from "../../src/storage/history";
import { createProject, listProjects } from "../../src/storage/playground";
import { createProblem, createStep, PASSED, startTestSession } from "../support/session";
import { createBinary, createTestStore, fillDatabase, readBytes } from "../support/store";

const STARTER = { "main.py": "import ship", "ship.py": "speed = 0" };

function createSteps(starter: Project): Step[] {
  return [
    { ...createStep("first", "", "assert True"), starter },
    { ...createStep("second", null), continues: true },
  ];
}

async function startProject(starter: Project = STARTER, store = createTestStore()) {
  const context = await startTestSession({ store, labFields: { steps: createSteps(starter) } });
  context.stage.emitEvent({ type: "responsive" });
  return { ...context, ...context.session, fakeStage: context.stage };
}

const selectUndo = ({ notices }: Pick<LabSession, "notices">) =>
  notices.currentNotice.value?.action?.onSelect();
const createUpload = (path: string, content: BlobPart) => ({ path, content: new Blob([content]) });
const loadHistory = async ({ store, draft }: Pick<LabSession, "store" | "draft">) =>
  (await loadVersions(store, draft.stepRef.value)).map(({ project }) => project);

describe("a multi-file starter", () => {
  const UPDATED = { ...STARTER, "ship.py": "speed = 5" };

  test("is followed while the step is untouched, also after an edit is taken back", async () => {
    const { draft, store } = await startProject();
    draft.editFile("ship.py", "speed = 1");
    draft.editFile("ship.py", "speed = 0");
    const next = await startProject(UPDATED, store);
    expect(next.fakeStage.programs).toMatchObject([{ project: UPDATED }]);
    expect(next.draft.hasStarterChanged.value).toBe(false);
  });

  test("that changes in a module is offered, and leaves the draft alone", async () => {
    const first = await startProject();
    first.draft.editFile("main.py", "mine");
    const { draft } = await startProject(UPDATED, first.store);
    expect(draft.hasStarterChanged.value).toBe(true);
    draft.declineStarter();
    expect(draft.hasStarterChanged.value).toBe(false);
    expect(draft.project.value).toEqual({ ...STARTER, "main.py": "mine" });
  });

  test("continues into the next step with the student's files, and Reset is undoable", async () => {
    const context = await startProject();
    const { draft, projectFiles, page } = context;
    projectFiles.createFile("rock.py", "size = 1");
    await page.navigateTo("#second");
    projectFiles.renamePath("ship.py", "rocket.py");
    const edited = { "main.py": "import ship", "rocket.py": "speed = 0", "rock.py": "size = 1" };
    draft.resetProject();
    expect(draft.project.value).toEqual({ ...STARTER, "rock.py": "size = 1" });
    expect(await loadHistory(context)).toEqual([edited]);
    selectUndo(context);
    expect(draft.project.value).toEqual(edited);
  });
});

describe("file operations", () => {
  test("an undone deletion restores a directory, and keeps later edits", async () => {
    const starter = { "main.py": "", "game/a.py": "a", "game/b.py": "b", "game.txt": "" };
    const context = await startProject(starter);
    context.projectFiles.renamePath("game", "lib/game");
    context.projectFiles.deletePath("lib");
    context.draft.editFile("main.py", "later");
    expect(context.draft.project.value).toEqual({ "main.py": "later", "game.txt": "" });
    expect(await loadHistory(context)).toMatchObject([{ "lib/game/a.py": "a" }]);
    selectUndo(context);
    expect(context.draft.project.value).toEqual({
      "main.py": "later",
      "lib/game/a.py": "a",
      "lib/game/b.py": "b",
      "game.txt": "",
    });
  });

  test("a rename may change only the letter case", async () => {
    const { projectFiles, draft } = await startProject();
    projectFiles.renamePath("ship.py", "Ship.py");
    expect(draft.project.value).toEqual({ "main.py": "import ship", "Ship.py": "speed = 0" });
  });

  test.for([
    ["path-conflict", "createFile", "ship.py", ""],
    ["path-conflict", "createFile", "SHIP.py", ""],
    ["path-conflict", "renamePath", "ship.py", "main.py"],
    ["outside-project", "renamePath", "ship.py", "../ship.py"],
    ["main-file-required", "renamePath", "main.py", "game.py"],
    ["main-file-required", "deletePath", "main.py", ""],
  ] as const)("%s from %s(%j, %j) changes nothing", async ([code, method, path, argument]) => {
    const { projectFiles, draft } = await startProject();
    expect(() => projectFiles[method](path, argument)).toThrow(expect.objectContaining({ code }));
    expect(draft.hasDraft.value).toBe(false);
  });

  test("an asset cannot be renamed to a module", async () => {
    const { projectFiles } = await startProject();
    await projectFiles.addFiles([createUpload("cat.png", createBinary(1))]);
    expect(() => projectFiles.renamePath("cat.png", "cat.py")).toThrow(
      expect.objectContaining({ code: "text-required" }),
    );
  });

  test("an edit above the size limit is refused by name", async () => {
    const { draft, notices } = await startProject();
    expect(draft.editFile("ship.py", "x".repeat(10_000_001))).toBe(false);
    expect(notices.currentNotice.value?.text).toContain("ship.py is too large");
    expect(draft.project.value).toEqual(STARTER);
  });

  test("on shared code leave the student's draft alone", async () => {
    const { draft, projectFiles } = await startProject();
    draft.sharedProject.value = { "main.py": "friend", "a.py": "" };
    projectFiles.deletePath("a.py");
    await projectFiles.addFiles([createUpload("b.py", "b")]);
    expect(draft.sharedProject.value).toEqual({ "main.py": "friend", "b.py": "b" });
    expect(draft.hasDraft.value).toBe(false);
  });
});

describe("uploads", () => {
  test("text is normalised, and binary and large data become assets", async () => {
    const { projectFiles, draft } = await startProject();
    const paths = await projectFiles.addFiles([
      createUpload("rock.py", "\ufeffa = 1\r\nb = 2\r"),
      createUpload("My Cafe\u0301.PNG", createBinary(1)),
      createUpload("large.csv", `\ufeff${"1,2\r\n".repeat(60_000)}`),
      createUpload("ascii.pdf", "%PDF\r\n"),
    ]);
    expect(paths).toEqual(["rock.py", "My Caf\u00e9.PNG", "large.csv", "ascii.pdf"]);
    expect(draft.project.value).toMatchObject({
      "rock.py": "a = 1\nb = 2\n",
      "large.csv": { size: 240_000 },
      "ascii.pdf": { size: 6 },
    });
    expect(await readBytes(projectFiles.loadFile("My Caf\u00e9.PNG"))).toEqual(createBinary(1));
  });

  test("text data takes at most a million characters of localStorage", async () => {
    const { projectFiles, draft } = await startProject();
    const paths = await projectFiles.addFiles(
      Array.from({ length: 7 }, (_, index) => createUpload(`${index}.txt`, "x".repeat(190_000))),
    );
    const isInline = paths.map((path) => typeof draft.project.value[path] === "string");
    expect(isInline).toEqual([true, true, true, true, true, false, false]);
  });

  test("each refused file is named and unread, and the others are added with Undo", async () => {
    const context = await startProject();
    const tooLarge = createUpload("film.mp4", new Uint8Array(10_000_001));
    const readContent = vi.spyOn(tooLarge.content, "arrayBuffer");
    const paths = await context.projectFiles.addFiles([
      tooLarge,
      createUpload("latin.py", createBinary(1)),
      createUpload("ship.py", "speed = 9"),
    ]);
    expect(paths).toEqual(["ship.py"]);
    expect(readContent).not.toHaveBeenCalled();
    expect(context.notices.currentNotice.value).toMatchObject({
      isWarning: true,
      text: expect.stringMatching(
        /ship.py has replaced.*film.mp4 is too large.*latin.py is not UTF-8/,
      ),
    });
    selectUndo(context);
    expect(context.draft.project.value).toEqual(STARTER);
  });

  test("an asset that IndexedDB has no room for does not replace the old one", async () => {
    const { projectFiles, notices, store } = await startProject();
    await projectFiles.addFiles([createUpload("a.png", createBinary(1))]);
    fillDatabase();
    expect(await projectFiles.addFiles([createUpload("a.png", createBinary(2))])).toEqual([]);
    expect(notices.currentNotice.value?.text).toContain("no room for a.png");
    expect(await readBytes(projectFiles.loadFile("a.png"))).toEqual(createBinary(1));
    expect(store.error.value).toBeNull();
  });

  test("an edit made while a file is read is kept, and another step gets no file", async () => {
    const { projectFiles, draft, page } = await startProject();
    const upload = projectFiles.addFiles([createUpload("a.txt", "a")]);
    draft.editFile("main.py", "typed");
    await upload;
    const expected = { ...STARTER, "main.py": "typed", "a.txt": "a" };
    expect(draft.project.value).toEqual(expected);
    const lateUpload = projectFiles.addFiles([createUpload("b.txt", "b")]);
    await page.navigateTo("#second");
    expect([await lateUpload, draft.project.value]).toEqual([[], expected]);
  });
});

test("a standalone project has the step's stage, and the lab's files that it does not replace", async () => {
  vi.stubGlobal("fetch", async (url: string) => new Response(url));
  const files = ["words.txt", "ship.py"].map((name) => ({ name, url: "a.txt", size: 8 }));
  const step = { ...createStep("first", ""), starter: STARTER, stage: "<p>Hi</p>" };
  const { session } = await startTestSession({
    labFields: { steps: [step], resources: { files, wheels: [], network: [] } },
  });
  expect(await session.projectFiles.createStandaloneProject()).toEqual({
    ...STARTER,
    "stage.html": "<p>Hi</p>",
    "words.txt": "../a.txt",
  });
});

describe("runs", () => {
  test("a pass records the whole project, and an edit to a module outdates the run", async () => {
    const { draft, runs, fakeStage, nextAction } = await startProject();
    const pendingCheck = runs.checkCode();
    fakeStage.resolveCheck(PASSED);
    await pendingCheck;
    expect([draft.passedProject.value, draft.isCheckCurrent.value, nextAction.value]).toEqual([
      STARTER,
      true,
      "next",
    ]);
    draft.editFile("ship.py", "speed = 1");
    expect([draft.isCheckCurrent.value, nextAction.value]).toEqual([false, "run"]);
  });

  test("a problem marks its file unless that file was edited, and written files last for one run", async () => {
    const { draft, runs, editor, fakeStage } = await startProject();
    const files = [{ name: "out.txt", size: 0, content: new Blob() }];
    draft.editFile("main.py", "edited");
    fakeStage.emitEvent({ type: "problem", problem: createProblem({ file: "main.py" }) });
    fakeStage.emitEvent({ type: "problem", problem: createProblem({ file: "ship.py" }) });
    fakeStage.emitEvent({ type: "files", files });
    expect([editor.marks.value.error, runs.writtenFiles.value]).toEqual([
      { file: "ship.py", line: 1 },
      files,
    ]);
    runs.runCode();
    expect(runs.writtenFiles.value).toEqual([]);
  });

  test("an edit and a re-run of 20 files read no asset, and store no unchanged text again", async () => {
    const store = createTestStore();
    const modules = Array.from({ length: 15 }, (_, index) => [
      `m${index}.py`,
      `${index}`.repeat(1000),
    ]);
    const assets: [string, AssetRef][] = [];
    for (const seed of [1, 2, 3, 4]) {
      assets.push([`${seed}.png`, await store.assets.put(createBinary(seed, 1_250_000))]);
    }
    const project = Object.fromEntries([["main.py", ""], ...modules, ...assets]);
    const { draft, runs, fakeStage } = await startProject(project, store);
    const assetMethods = (["put", "load", "retain"] as const).map((name) =>
      vi.spyOn(store.assets, name),
    );
    const [get, put] = [
      vi.spyOn(IDBObjectStore.prototype, "get"),
      vi.spyOn(IDBObjectStore.prototype, "put"),
    ];
    for (let index = 0; index < 10; index++) {
      draft.editFile("main.py", `x = ${index}`);
      runs.runCode();
    }
    expect(await loadHistory({ store, draft })).toHaveLength(10);
    for (const method of assetMethods) expect(method).not.toHaveBeenCalled();
    expect(get.mock.calls.filter(([key]) => String(key).includes("/assets/"))).toEqual([]);
    expect(JSON.stringify(fakeStage.programs.at(-1)).length).toBeLessThan(25_000);
    expect(JSON.stringify(put.mock.lastCall).length).toBeLessThan(30_000);
  });
});

describe("in the playground", () => {
  const PLAYGROUND_STEP = createStep("playground", "start");

  async function startPlayground(store = createTestStore()) {
    const context = await startTestSession({
      store,
      slug: "playground",
      labFields: { steps: [PLAYGROUND_STEP] },
    });
    const runProject = (id: string) => {
      context.session.draft.step.value = { ...PLAYGROUND_STEP, id };
      context.session.runs.runCode();
    };
    return { ...context, runProject };
  }

  test("each project has its own history and program storage, which its first run waits for", async () => {
    const first = await startPlayground();
    const { store } = first;
    const ids = ["A", "B"].map((name) => createProject(store, name, { "main.py": name }));
    for (const id of ids) {
      first.runProject(id);
      first.stage.emitEvent({ type: "storage", items: { owner: id } });
    }
    await expect.poll(() => store.listKeys("storage-revision/")).toHaveLength(2);

    const { session, stage, runProject } = await startPlayground(store);
    for (const [index, id] of ids.entries()) {
      runProject(id);
      // A late report of the previous project's run.
      stage.emitEvent({ type: "storage", items: { owner: "another" } });
      await expect.poll(() => stage.programs.at(-1)?.storage).toEqual({ owner: id });
      expect(await loadHistory(session)).toEqual([{ "main.py": "AB"[index] }]);
    }
  });

  test("a project that is reset stays listed", async () => {
    const { session, store } = await startPlayground();
    session.draft.editFile("main.py", "mine");
    createProject(store, "Other", STARTER);
    session.draft.resetProject();
    expect(listProjects(store)).toHaveLength(2);
  });
});
