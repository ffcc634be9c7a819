import { expect, test } from "vitest";
import { mayDraw } from "../../src/session/stage-usage";
import { createTestSession } from "../support/session";

test.each([
  ["print('import js')", false],
  ["import math, json  # import turtle", false],
  ["from js import console, setTimeout  # for timing", false],
  ["from js import console, document", true],
  ["from js import Math as M, document", true],
  ["from js import *", true],
  ["def later():\n    import turtle as t", true],
  ["from tkinter import ttk", true],
  ["import helpers", true],
])("mayDraw(%j) is %s", (code, expected) => {
  expect(mayDraw({ "main.py": code }, ["helpers"])).toBe(expected);
  expect(mayDraw({ "main.py": "", "other.py": code }, ["helpers"])).toBe(expected);
});

test("a program that draws unpredictably keeps the stage until a run finishes without it", async () => {
  const { session, stage } = createTestSession();
  await session.start();
  expect(session.isStageUsed.value).toBe(false);
  stage.emitEvent({ type: "draws" });
  stage.emitEvent({ type: "status", status: "finished" });
  session.runs.runCode();
  expect(session.isStageUsed.value).toBe(true);
  stage.emitEvent({ type: "status", status: "finished" });
  expect(session.isStageUsed.value).toBe(false);
});
