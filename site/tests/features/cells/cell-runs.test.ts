import { signal } from "@preact/signals";
import { expect, onTestFinished, test, vi } from "vitest";
import { createCellRuns } from "../../../src/features/cells/cell-runs";
import { createDisposer } from "../../../src/ui/disposer";
import { createCellSession } from "../../support/cells";
import { createProblem } from "../../support/session";

function openCells(initialCodes: string[]) {
  const { session, stage } = createCellSession(initialCodes, { starter: "pass" });
  const sendCommand = vi.fn();
  Object.assign(stage.client, { sendCommand });
  const codes = initialCodes.map((code) => signal(code));
  const disposer = createDisposer();
  onTestFinished(disposer.dispose);
  const runs = createCellRuns(session, codes, disposer);
  const { emitEvent, programs } = stage;
  const startCell = (index: number) => emitEvent({ type: "cell", index, state: "running" });
  return {
    ...{ session, runs, programs, emitEvent, sendCommand, startCell },
    editCell: (index: number) => Object.assign(codes[index] ?? {}, { value: "edited" }),
    finishCells(...indexes: number[]) {
      for (const index of indexes) {
        startCell(index);
        emitEvent({ type: "cell", index, state: "finished", value: `value ${index}` });
      }
    },
    getStatuses: () => runs.cells.map(({ status }) => status.value),
    getEntryCounts: () => runs.cells.map((cell) => cell.displayed.value?.log.entries.value.length),
  };
}

test("a later cell continues the run, even after an edit to that cell", () => {
  const { runs, programs, sendCommand, finishCells, editCell } = openCells(["a", "b", "c"]);
  runs.runCell(0);
  finishCells(0);
  editCell(2);
  runs.runCell(2);
  expect(programs).toHaveLength(1);
  expect(sendCommand.mock.lastCall?.[0]).toMatchObject({
    type: "continue-cells",
    project: { "cell:3.py": "edited" },
    cells: [{ index: 1 }, { index: 2 }],
  });
});

test("running a cell again replays those above with their seeds, and clears those below", () => {
  const { runs, programs, finishCells, getEntryCounts } = openCells(["a", "b", "c"]);
  runs.runCell(2);
  finishCells(0, 1, 2);
  runs.runCell(1);
  const [before, after] = programs.map(({ cells }) => cells ?? []);
  expect(after?.map(({ isReplay }) => isReplay)).toEqual([true, false]);
  expect(after?.map(({ seed }, index) => seed === before?.[index]?.seed)).toEqual([true, false]);
  expect(getEntryCounts()).toEqual([1, 1, undefined]);
});

test.each<[string, (cells: ReturnType<typeof openCells>) => unknown]>([
  ["an edit above", ({ editCell }) => editCell(0)],
  ["Stop", ({ emitEvent }) => emitEvent({ type: "status", status: "stopped" })],
  [
    "a callback's error",
    ({ emitEvent }) => emitEvent({ type: "problem", problem: createProblem() }),
  ],
  ["the step's own Run", ({ session }) => session.runs.runCode()],
  ["opening the tools", ({ session }) => Object.assign(session.runs.toolSettings, { value: {} })],
])("after %s, a later cell starts a new run", (_, interfere) => {
  const cells = openCells(["a", "b"]);
  cells.runs.runCell(0);
  cells.finishCells(0);
  interfere(cells);
  cells.runs.runCell(1);
  expect(cells.programs.at(-1)?.cells).toMatchObject([{ index: 0 }, { index: 1 }]);
});

test("a replay reuses answers until a prompt differs", () => {
  const { runs, emitEvent, sendCommand, startCell, finishCells } = openCells(["a", "b"]);
  runs.runCell(1);
  startCell(0);
  for (const prompt of ["A", "B", "C"]) {
    emitEvent({ type: "input", prompt });
    runs.submitAnswer(`answer ${prompt}`);
  }
  finishCells(0, 1);
  runs.runCell(1);
  sendCommand.mockClear();
  startCell(0);
  emitEvent({ type: "input", prompt: "A" });
  emitEvent({ type: "input", prompt: "other" });
  runs.submitAnswer("new");
  emitEvent({ type: "input", prompt: "C" });
  expect(sendCommand.mock.calls.map(([{ text }]) => text)).toEqual(["answer A", "new"]);
  expect(runs.cells[0]?.prompt.value).toBe("C");
});

test.each([
  ["a", ["idle", "idle", "blocked"]],
  ["broken", ["idle", "queued", "queued"]],
])("when the cell %s fails, the statuses are %j", (code, expected) => {
  const { runs, emitEvent, startCell, getStatuses } = openCells([code, "b", "c"]);
  runs.runCell(2);
  startCell(0);
  emitEvent({ type: "cell", index: 0, state: "failed" });
  expect(getStatuses()).toEqual(expected);
});

test("a hang is shown in its cell, and does not block the starter's automatic run", async () => {
  const { session, runs, emitEvent, startCell, finishCells, getStatuses } = openCells(["a", "b"]);
  emitEvent({ type: "ready" });
  runs.runCell(1);
  finishCells(0);
  startCell(1);
  emitEvent({ type: "problem", problem: createProblem({ code: "hung", line: null }) });
  emitEvent({ type: "status", status: "stopped" });
  emitEvent({ type: "replaced", cause: "hung" });
  expect(getStatuses()).toEqual(["idle", "idle"]);
  expect(runs.cells[1]?.displayed.value?.log.problems.value).toMatchObject([{ code: "hung" }]);
  await session.start();
  expect(session.runs.autorunBlocker.value).toBeNull();
});
