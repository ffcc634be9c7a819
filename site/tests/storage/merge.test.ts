/** Which of two drafts is current after an import. */
import { beforeEach, expect, test, vi } from "vitest";
import { getMainCode } from "../../src/protocol/project";
import { getEditTime } from "../../src/storage/edit-times";
import { loadVersions, saveVersion } from "../../src/storage/history";
import { mergeWork } from "../../src/storage/merge";
import type { ExportedStep } from "../../src/storage/model";
import { getSharedEdit } from "../../src/storage/shared-edits";
import { getStepRecord, getStepWork, saveStepWork } from "../../src/storage/step-work";
import type { Store } from "../../src/storage/store";
import { exportWork, importWork } from "../../src/storage/transfer";
import { readWorkFile } from "../../src/storage/work-file";
import { createStepRef, createTestStore } from "../support/store";

const STEP = createStepRef("play");
const RECORD_KEY = "steps/squares/play";
const EXPORT_DAY = 15;

const getDayTime = (day: number) => Date.UTC(2026, 2, day);
const formatDay = (day: number) => new Date(getDayTime(day)).toISOString();

let store: Store;
beforeEach(() => {
  store = createTestStore();
});

function importStep(work: ExportedStep) {
  return importWork(store, {
    student: "A",
    exported: formatDay(EXPORT_DAY),
    steps: [[STEP, work]],
  });
}

async function loadHistoryCode(): Promise<string[]> {
  return (await loadVersions(store, STEP)).map(({ project }) => getMainCode(project));
}

interface MergeCase {
  /** Omitted for a draft with no edit time. */
  localEditDay?: number;
  historyRun?: [code: string, day: number];
  fileFields?: ExportedStep;
  expected: "file" | "local";
}

const MERGE_CASES: Record<string, MergeCase> = {
  "newer file": { localEditDay: 10, fileFields: { edited: formatDay(11) }, expected: "file" },
  "older file": { localEditDay: 10, fileFields: { edited: formatDay(9) }, expected: "local" },
  "undated file, exported later": { localEditDay: 14, expected: "file" },
  "undated file, exported earlier": { localEditDay: 16, expected: "local" },
  "undated file, in the history": { localEditDay: 10, historyRun: ["file", 5], expected: "local" },
  "reset step in the file": {
    localEditDay: 10,
    fileFields: { passed: { "main.py": "file" } },
    expected: "local",
  },
  "undated draft, run earlier": { historyRun: ["local", 8], expected: "file" },
  "undated draft, run later": { historyRun: ["local", 16], expected: "local" },
  "undated draft, never run": { fileFields: { edited: formatDay(11) }, expected: "local" },
};

test.for(Object.entries(MERGE_CASES))(
  "%s: the newer draft is kept, and the other is saved to the history",
  async ([, { localEditDay, historyRun, fileFields, expected }]) => {
    if (localEditDay)
      await importStep({ project: { "main.py": "local" }, edited: formatDay(localEditDay) });
    else store.write(RECORD_KEY, { code: "local" });
    if (historyRun)
      await saveVersion(
        store,
        STEP,
        { "main.py": historyRun[0] },
        "run",
        getDayTime(historyRun[1]),
      );

    await importStep({ project: { "main.py": "file" }, ...fileFields });

    expect(getStepRecord(store, STEP).code).toBe(expected);
    expect((await loadHistoryCode())[0]).toBe(expected === "file" ? "local" : "file");
  },
);

test("an edit time is ignored once an older page has changed the draft", async () => {
  await importStep({ project: { "main.py": "a" }, edited: formatDay(1) });
  store.write(RECORD_KEY, { code: "b" });
  await importStep({ project: { "main.py": "c" }, edited: formatDay(2) });
  expect(getStepRecord(store, STEP).code).toBe("b");
});

test("an older file adds progress and removes none", async () => {
  const newer = { project: { "main.py": "new" }, starter: { "main.py": "new start" }, hints: 2 };
  const progress = { passed: { "main.py": "old" }, read: true };
  await importStep({ ...newer, edited: formatDay(2) });
  await importStep({
    ...progress,
    project: { "main.py": "old" },
    starter: { "main.py": "old start" },
    hints: 1,
    edited: formatDay(1),
  });
  expect(getStepWork(store, STEP)).toStrictEqual({ ...newer, ...progress });
});

test("an edit time in the future is clamped to the present", async () => {
  await importStep({ project: { "main.py": "a" }, edited: "2999-01-01T00:00:00Z" });
  expect(getEditTime(store, STEP, { "main.py": "a" })).toBeLessThanOrEqual(Date.now());
});

test("`overwrites` replaces a newer draft, and saves it to the history", async () => {
  saveStepWork(store, STEP, { project: { "main.py": "local" } });
  const { outdated } = await importStep({ project: { "main.py": "file" }, edited: formatDay(1) });
  const result = await mergeWork(store, { steps: outdated }, { overwrites: true });
  expect(result).toMatchObject({ replacedCount: 1, outdated: [] });
  expect(getStepRecord(store, STEP).code).toBe("file");
  expect(await loadHistoryCode()).toContain("local");
});

test("a draft is not replaced if the history cannot be written", async () => {
  saveStepWork(store, STEP, { project: { "main.py": "local" } }, getDayTime(1));
  vi.spyOn(store.database, "update").mockRejectedValue(new DOMException("", "QuotaExceededError"));
  const result = await importStep({ project: { "main.py": "file" }, edited: formatDay(2) });
  expect(result).toMatchObject({ skippedCount: 1, replacedCount: 0 });
  expect(getStepRecord(store, STEP).code).toBe("local");
});

test.for([
  [1, 2],
  [2, 1],
])("of shared edits from days %i and %i, the older is saved to the history", async (days) => {
  for (const day of days)
    await importStep({ shared: { project: { "main.py": `day ${day}` }, edited: formatDay(day) } });
  expect(getSharedEdit(store, STEP)?.project).toEqual({ "main.py": "day 2" });
  expect(await loadHistoryCode()).toEqual(["day 1"]);
});

test("the export of a step that passed and was reset contains the code that passed", async () => {
  saveStepWork(store, STEP, { passed: { "main.py": "solution" } });
  let content = new Blob();
  const { fileName } = await exportWork(store, "Zoë 7/B", (_, blob) => {
    content = blob;
  });
  expect(fileName).toBe("Zoë 7-B.framelab.json");
  const { steps } = await readWorkFile(new File([content], fileName));
  expect(steps).toEqual([
    [STEP, { project: { "main.py": "solution" }, passed: { "main.py": "solution" } }],
  ]);
});
