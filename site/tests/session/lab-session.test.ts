import * as v from "valibot";
import { describe, expect, test, vi } from "vitest";
import { loadVersions } from "../../src/storage/history";
import { encodePayload } from "../../src/storage/link-encoding";
import { getStepRecord } from "../../src/storage/step-work";
import {
  createProblem,
  createTestSession,
  PASSED,
  STARTER,
  startTestSession,
} from "../support/session";
import { createStepRef } from "../support/store";

const FIRST_STEP = createStepRef("paint-it");

const createSharedFragment = async (code: string) => `#paint-it?code=${await encodePayload(code)}`;

describe("two sessions on one store", () => {
  test("of different labs share no state", async () => {
    const first = await startTestSession();
    const second = await startTestSession({ slug: "circles", store: first.store });
    const getState = ({ session: { draft, log, editor, runs, stage, notices } }: typeof first) => ({
      step: draft.step.value.id,
      project: draft.project.value,
      entries: log.entries.value,
      marks: editor.marks.value,
      run: runs.currentRun.value,
      inputPrompt: runs.inputPrompt.value,
      status: stage.status.value,
      notice: notices.currentNotice.value,
      announcement: notices.announcement.value,
    });
    const initialState = getState(second);

    first.session.draft.editFile("main.py", "x = 1");
    await first.page.navigateTo("#play");
    first.session.draft.replaceProject({ "main.py": "x = 2" }, "Replaced.");
    first.session.runs.runCode();
    first.stage.emitEvent({ type: "problem", problem: createProblem() });
    first.stage.emitEvent({ type: "input", prompt: "Name?" });
    first.stage.emitEvent({ type: "status", status: "paused" });

    for (const [name, value] of Object.entries(getState(first))) {
      expect(value, name).not.toEqual(Reflect.get(initialState, name));
    }
    expect(getState(second)).toEqual(initialState);
    expect(second.stage.programs).toHaveLength(1);
  });

  test("of one lab share the draft, and the second outlives the first", async () => {
    const first = await startTestSession();
    // Until then, the step's provisional hang flag would block the second session's autorun.
    first.stage.emitEvent({ type: "responsive" });
    const { session, stage } = await startTestSession({ store: first.store });
    first.session.draft.editFile("main.py", "x = 1");
    first.session.dispose();
    session.runs.runCode();
    expect(stage.programs.map(({ project }) => project["main.py"])).toEqual([STARTER, "x = 1"]);
    session.draft.editFile("main.py", "x = 2");
    expect(getStepRecord(first.store, FIRST_STEP).code).toBe("x = 2");
    expect(stage.client.dispose).not.toHaveBeenCalled();
  });
});

describe("dispose", () => {
  test("removes the stage and every listener and timer, and is idempotent", async () => {
    const { session, stage, page } = await startTestSession({
      fragment: await createSharedFragment("x"),
    });
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    session.runs.runCode();
    session.draft.editFile("main.py", "x = 1");
    stage.emitEvent({ type: "output", stream: "out", text: "buffered" });
    expect(vi.getTimerCount()).toBeGreaterThan(0);
    expect(page.listeners.size).toBeGreaterThan(0);

    session.dispose();
    session.dispose();

    expect(vi.getTimerCount()).toBe(0);
    expect(page.listeners.size).toBe(0);
    expect(stage.client.dispose).toHaveBeenCalledOnce();
  });

  test("unsubscribes from the store", async () => {
    const { session, store } = await startTestSession();
    const readDatabase = vi.spyOn(store.database, "get");
    store.write("storage-revision/squares", 1);
    expect(readDatabase).toHaveBeenCalledOnce();
    session.dispose();
    store.write("storage-revision/squares", 2);
    expect(readDatabase).toHaveBeenCalledOnce();
  });

  test("discards the verdict of a pending check", async () => {
    const { session, stage, store } = await startTestSession();
    const pendingCheck = session.runs.checkCode();
    session.dispose();
    stage.resolveCheck(PASSED);
    await pendingCheck;
    expect(getStepRecord(store, FIRST_STEP)).toEqual({});
    expect(session.log.entries.value).toEqual([]);
    expect(stage.programs).toHaveLength(1);
  });

  test("during start prevents the first run", async () => {
    const { session, stage, page } = createTestSession();
    const pendingStart = session.start();
    session.dispose();
    await pendingStart;
    expect(stage.programs).toEqual([]);
    expect(page.listeners.size).toBe(0);
  });
});

test("a passed check is recorded, and its code is saved to the history", async () => {
  const { session, stage, store } = await startTestSession();
  session.draft.editFile("main.py", "x = 1");
  const pendingCheck = session.runs.checkCode();
  session.draft.editFile("main.py", "x = 2");
  stage.resolveCheck(PASSED);
  await pendingCheck;
  expect(getStepRecord(store, FIRST_STEP)).toMatchObject({ code: "x = 2", passed: "x = 1" });
  expect(await loadVersions(store, FIRST_STEP)).toMatchObject([
    { project: { "main.py": "x = 1" }, cause: "run" },
  ]);
});

test("shared code does not autorun, runs untrusted, and records no pass", async () => {
  const { session, stage, store } = await startTestSession({
    fragment: await createSharedFragment("x = 1"),
  });
  expect(stage.programs).toEqual([]);
  const pendingCheck = session.runs.checkCode();
  stage.resolveCheck(PASSED);
  await pendingCheck;
  expect(stage.programs).toMatchObject([{ project: { "main.py": "x = 1" }, untrusted: true }]);
  expect(getStepRecord(store, FIRST_STEP)).toEqual({});
});

test.for([
  ["responded", true],
  ["never responded", false],
] as const)("the next session's autorun after a stage that %s: %s", async ([, isResponsive]) => {
  const { stage, store } = await startTestSession();
  if (isResponsive) stage.emitEvent({ type: "responsive" });
  const next = await startTestSession({ store });
  expect(next.stage.programs).toHaveLength(Number(isResponsive));
  expect(next.session.runs.autorunBlocker.value).toBe(isResponsive ? null : "hung");
});

test("uncommitted program storage is written to localStorage on pagehide", async () => {
  const { stage, page, store } = await startTestSession();
  vi.spyOn(store.database, "set").mockReturnValue(new Promise(() => {}));
  stage.emitEvent({ type: "storage", items: { best: "7" } });
  await page.dispatchEvent("pagehide");
  expect(store.read("storage/squares", v.unknown())).toEqual({ best: "7" });
});
