import { expect, test } from "vitest";
import { listPrintedStarters } from "../../src/features/worksheet/starters";
import { createStep } from "../support/session";

function createExercise(starter: string, solution: string) {
  return { ...createStep("id", starter), solution: { "main.py": solution } };
}

test("a starter shows no line that an earlier solution added", () => {
  const starters = listPrintedStarters([
    createExercise("a\nb\nc", "a\n  one\n  two\nb\nc"),
    createStep("reading", null),
    createExercise("a\n  one\n  two\nb\nc", "a\n  one\n  two\nb\nc\nthree"),
    createStep("extended", "a\n  one\n  two\nb\nc\nthree\nd"),
    createStep("unrelated", "x\nthree"),
  ]);
  const maskedCode = "a\n  [your code from step 1]\nb\nc\n[your code from step 3]\nd";
  expect(starters).toEqual([
    { files: [{ path: "main.py", code: "a\nb\nc" }] },
    undefined,
    { files: [], baseStepNumber: 1 },
    { files: [{ path: "main.py", code: maskedCode }] },
    { files: [{ path: "main.py", code: "x\nthree" }] },
  ]);
});

test("only changed files are printed again, and a step with hidden code refers back", () => {
  const starters = listPrintedStarters([
    createStep("first", "a"),
    { ...createStep("second", "a"), starter: { "main.py": "a", "ship.py": "b" } },
    { ...createStep("third", null), continues: true },
  ]);
  expect(starters.slice(1)).toEqual([
    { files: [{ path: "ship.py", code: "b" }], baseStepNumber: 1 },
    { files: [], baseStepNumber: 2 },
  ]);
});
