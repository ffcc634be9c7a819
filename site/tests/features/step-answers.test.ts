import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { createStepAnswers } from "../../src/features/questions/step-answers";
import type { Lab, Question } from "../../src/protocol/page-data";
import {
  createStepExistsPredicate,
  isLabStepComplete,
  recordDueQuestions,
} from "../../src/session/lab-steps";
import { startRecovery } from "../../src/storage/recovery";
import { getStepEntries, saveStepEntry } from "../../src/storage/step-entries";
import { hasOrphanedWork, hasUnsavedWork, saveStepWork } from "../../src/storage/step-work";
import type { Store } from "../../src/storage/store";
import { importWork } from "../../src/storage/transfer";
import { readWorkFile } from "../../src/storage/work-file";
import { createStep } from "../support/session";
import {
  createStepRef,
  createTestStore,
  exportToFile,
  FakeBackend,
  fillBackend,
} from "../support/store";

const STEP_REF = createStepRef("think");
const PASS = { passed: { "main.py": "x = 2" } };

function createQuestion(id: string, text: string, value?: number): Question {
  const answer = { text: "", feedback: "", isCaseSensitive: false, tolerance: 0, unit: "" };
  const [kind, answers] = value
    ? ["number" as const, [{ ...answer, value }]]
    : ["written" as const, []];
  return { id, text, kind, html: "", options: [], answers };
}
const TOTAL = createQuestion("total", "What is teh total?", 5);
const WHY = createQuestion("why", "Why?");

/** Opens the step in a version of the lab that has `questions`. */
function openStep(store: Store, questions: Question[], check: string | null = null) {
  const step = { ...createStep("think", null, check), questions };
  const lab = { slug: "squares", steps: [step] } as Lab;
  recordDueQuestions(store, lab, step);
  const answers = createStepAnswers(store, STEP_REF, step);
  answers.migrateAnswers();
  return {
    ...answers,
    lab,
    isComplete: () => isLabStepComplete(store, lab, step),
    listEarlierResponses: () => answers.earlierAnswers.value.flatMap(([, saved]) => saved.response),
    submitText(question: Question, text: string) {
      vi.advanceTimersByTime(1000);
      answers.editResponse(question, [text]);
      answers.submitResponse(question);
    },
  };
}

async function transferWork(source: Store, target: Store) {
  await importWork(target, await readWorkFile(await exportToFile(source)));
}

beforeEach(() => void vi.useFakeTimers({ toFake: ["Date"] }));
afterEach(() => void vi.useRealTimers());

test("a repeated, blank or unreadable submission is not an attempt", () => {
  const page = openStep(createTestStore(), [TOTAL]);
  for (const text of ["", "four", "4"]) page.submitText(TOTAL, text);
  page.submitResponse(TOTAL);
  expect(page.isComplete()).toBe(false);
  page.editResponse(TOTAL, ["5"]);
  expect(page.isComplete()).toBe(false);
  page.submitResponse(TOTAL);
  expect(page.getAnswer(TOTAL)).toMatchObject({ first: { response: ["4"] }, attemptCount: 2 });
  expect(page.isComplete()).toBe(true);
});

test("a pass needs the questions that the step had, and none that is added later", async () => {
  const store = createTestStore();
  const page = openStep(store, [TOTAL], "pass");
  saveStepWork(store, STEP_REF, PASS);
  const otherStore = createTestStore();
  await transferWork(store, otherStore);
  expect(page.isComplete()).toBe(false);
  expect(openStep(otherStore, [TOTAL], "pass").isComplete()).toBe(false);
  expect(openStep(store, [], "pass").isComplete()).toBe(true);
  page.submitText(TOTAL, "5");
  expect(openStep(store, [WHY, TOTAL], "pass").isComplete()).toBe(true);
});

test("a pass from before the step had questions stays complete after an import", async () => {
  const [oldStore, newStore] = [createTestStore(), createTestStore()];
  saveStepWork(oldStore, STEP_REF, PASS);
  const page = openStep(newStore, [TOTAL], "pass");
  await transferWork(oldStore, newStore);
  expect(page.isComplete()).toBe(true);
});

test("an answer counts after a typo is fixed, or after the right answer is corrected", () => {
  const store = createTestStore();
  openStep(store, [TOTAL, WHY]).submitText(TOTAL, "6");
  const page = openStep(store, [createQuestion("fixed", "What is the total?", 6), WHY]);
  page.editResponse(WHY, ["Gravity"]);
  expect(page.isComplete()).toBe(true);
  expect(Object.keys(getStepEntries(store, STEP_REF, "answers"))).toEqual(["fixed", "why"]);
});

test("an answer that no longer fits its question is kept when the student answers again", () => {
  const store = createTestStore();
  openStep(store, [WHY]).editResponse(WHY, ["Gravity"]);
  const option = { text: "Mass", html: "", isCorrect: true, feedback: "" };
  const choice: Question = { ...WHY, kind: "choice", options: [option] };
  const page = openStep(store, [choice]);
  page.submitText(choice, "Mass");
  expect(page.listEarlierResponses()).toEqual(["Gravity"]);
  expect(hasOrphanedWork(store, createStepExistsPredicate(page.lab))).toBe(false);
  expect(hasOrphanedWork(store, createStepExistsPredicate({ ...page.lab, steps: [] }))).toBe(true);
});

test("imports keep the last answer, the first attempt and the older text, once each", async () => {
  const [school, home] = [createTestStore(), createTestStore()];
  const pages = [school, home].map((store) => openStep(store, [TOTAL, WHY]));
  for (const [index, page] of pages.entries()) {
    page.submitText(TOTAL, String(4 + index));
    page.editResponse(WHY, [`Reason ${index}`]);
    saveStepEntry(index ? home : school, STEP_REF, "cells", "c", {
      original: "",
      index: 0,
      code: `x = ${index}`,
    });
  }
  expect(JSON.parse(await (await exportToFile(school)).text()).version).toBe(2);
  for (const _ of [1, 2]) {
    await transferWork(school, home);
    await transferWork(home, school);
  }
  for (const page of pages) {
    const expected = { response: ["5"], first: { response: ["4"] }, attemptCount: 2 };
    expect(page.getAnswer(TOTAL)).toMatchObject(expected);
    expect(page.getAnswer(WHY)?.response).toEqual(["Reason 1"]);
    expect(page.listEarlierResponses()).toEqual(["4", "Reason 0"]);
  }
  const cells = Object.values(getStepEntries(school, STEP_REF, "cells"));
  expect(cells.map(({ code }) => code)).toEqual(["x = 1", "x = 0"]);
});

test("an answer that exceeds the quota is recovered by the next page", async () => {
  const backend = new FakeBackend();
  const store = createTestStore(backend);
  const recovery = startRecovery(store);
  await recovery.restored;
  fillBackend(backend);
  openStep(store, [WHY]).editResponse(WHY, ["Gravity"]);
  expect(hasUnsavedWork(store)).toBe(true);
  await vi.waitFor(async () => {
    const nextStore = createTestStore();
    const nextRecovery = startRecovery(nextStore);
    await nextRecovery.restored;
    nextRecovery.dispose();
    expect(openStep(nextStore, [WHY]).getAnswer(WHY)?.response).toEqual(["Gravity"]);
  });
  recovery.dispose();
});
