/** What earlier releases stored, and what their pages do to projects while they stay open. */
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { loadVersions, saveVersion } from "../../src/storage/history";
import { getLastOpenedId, listProjects } from "../../src/storage/playground";
import { getSharedEdit, saveSharedEdit } from "../../src/storage/shared-edits";
import { getStepWork, saveStepWork } from "../../src/storage/step-work";
import { importWork } from "../../src/storage/transfer";
import { readWorkFile } from "../../src/storage/work-file";
import { createStep, startTestSession } from "../support/session";
import { createStepRef, createTestStore, exportToFile, FakeBackend } from "../support/store";

const readFixture = (path: string) =>
  readFileSync(new URL(`../../../tests/fixtures/released/${path}`, import.meta.url), "utf8");

async function loadStorage(path: string) {
  const { localStorage, history } = JSON.parse(readFixture(path));
  const backend = new FakeBackend();
  const store = createTestStore(backend);
  for (const [key, text] of Object.entries<string>(localStorage)) backend.setItem(key, text);
  for (const [key, value] of Object.entries(history)) await store.database.set(key, value);
  return store;
}

describe("version 0.4.0", () => {
  const expectedFile = JSON.parse(readFixture("0.4.0/work.framelab.json"));

  test.for(["storage", "work file"])(
    "its %s exports as that release exported it",
    async (source) => {
      const store =
        source === "storage" ? await loadStorage("0.4.0/storage.json") : createTestStore();
      if (source === "work file") {
        await importWork(
          store,
          await readWorkFile(new File([JSON.stringify(expectedFile)], "a.json")),
        );
      }
      const actual = JSON.parse(await (await exportToFile(store)).text());
      expect(actual).toEqual({ ...expectedFile, exported: expect.any(String) });
    },
  );

  test("its playground is the first project, with its history and program storage", async () => {
    const store = await loadStorage("0.4.0/storage.json");
    expect(listProjects(store)).toMatchObject([{ id: "playground", name: "My first project" }]);
    const { session, stage } = await startTestSession({
      store,
      slug: "playground",
      fragment: `#${getLastOpenedId(store)}`,
      labFields: { steps: [createStep("playground", "")] },
    });
    expect(stage.programs).toMatchObject([
      { project: { "main.py": "score = 2" }, storage: { best: "12" } },
    ]);
    session.projectFiles.createFile("ship.py");
    await saveVersion(store, session.draft.stepRef.value, session.draft.project.value, "run");
    expect(
      (await loadVersions(store, session.draft.stepRef.value)).map(({ project }) => project),
    ).toEqual([{ "main.py": "score = 2", "ship.py": "" }, { "main.py": "score = 1" }]);
  });
});

describe("an open page of an earlier release", () => {
  const STEP = createStepRef("play");
  const STARTER = { "main.py": "start", "ship.py": "speed = 0" };
  const DRAFT = { "main.py": "mine", "ship.py": "speed = 1", "rock.py": "size = 2" };

  test.for([
    ["an edit", { code: "typed", starter: "old start", passed: "mine" }, "typed"],
    ["a reset", { passed: "mine" }, "start"],
    ["a reset that removes the record", undefined, "start"],
  ] as const)("changes only main.py by %s", ([, record, expectedCode]) => {
    const store = createTestStore();
    saveStepWork(store, STEP, { project: DRAFT, starter: STARTER, passed: DRAFT });
    store.write("steps/squares/play", record);
    const { project, passed } = getStepWork(store, STEP);
    expect(project).toEqual({ ...DRAFT, "main.py": expectedCode });
    expect(passed).toEqual(record && DRAFT);
  });

  test("replaces no multi-file version or shared edit", async () => {
    const store = createTestStore();
    await saveVersion(store, STEP, DRAFT, "run", 1);
    saveSharedEdit(store, STEP, DRAFT, STARTER);
    await store.database.set("framelab.v1 / squares/play", [
      { code: "mine", time: 2, cause: "run" },
    ]);
    store.write("shared/squares/play", { code: "other link", edited: "2999-01-01T00:00:00Z" });
    expect(getSharedEdit(store, STEP)?.project).toEqual({ "main.py": "other link" });

    saveSharedEdit(store, STEP, { "main.py": "other link" }, { "main.py": "edited" });
    const versions = await loadVersions(store, STEP);
    expect(versions.map(({ project }) => project)).toEqual([STARTER, { "main.py": "mine" }, DRAFT]);
  });
});
