/**
 * Runs a step's cells on the session's stage. The interpreter's state is always that of running
 * cells 1 to N once each, in order. A cell below N continues that run. Any other request starts a
 * new run, which replays the cells above it with their earlier answers and random seeds.
 */
import { batch, computed, effect, type ReadonlySignal, signal, untracked } from "@preact/signals";
import type { StageEvent } from "../../client/stage";
import type { LineMarks } from "../../editor/handle";
import { gettext } from "../../i18n";
import { createCellProject, parseCellPath } from "../../protocol/cells";
import type { CellRequest, Problem } from "../../protocol/messages";
import { MAIN_FILE } from "../../protocol/project";
import type { LabSession } from "../../session/lab-session";
import { createOutputLog, type OutputLog } from "../../session/output-log";
import { createDisposer, type Disposer } from "../../ui/disposer";

const MAX_ANNOUNCED_LENGTH = 300;

/** `blocked`: a cell above has failed, so this one has not run. */
type CellStatus = "idle" | "queued" | "running" | "stopped" | "blocked";
type Answer = { prompt: string; text: string };
type CellReport = Extract<StageEvent, { type: "cell" }>;

/** One run of one cell. */
interface Execution {
  request: CellRequest;
  code: string;
  log: OutputLog;
  answers: Answer[];
  /** The answers of the execution that this one replays, which it has not used yet. */
  reusableAnswers: Answer[];
}

function createCellState(code: ReadonlySignal<string>, mayFail: boolean) {
  const pending = signal<Execution | null>(null);
  const settled = signal<Execution | null>(null);
  return {
    code,
    mayFail,
    status: signal<CellStatus>("idle"),
    prompt: signal<string | null>(null),
    marks: signal<LineMarks>({}),
    pending,
    settled,
    /** The old output stays until there is new output, so that the lesson below does not move. */
    displayed: computed(() => {
      const next = pending.value;
      return next && !next.request.isReplay && next.log.entries.value.length ? next : settled.value;
    }),
    /** The last execution that a replay may repeat. */
    completed: undefined as Execution | undefined,
  };
}

export type CellState = ReturnType<typeof createCellState>;
export type CellRuns = ReturnType<typeof createCellRuns>;

export function createCellRuns(
  { draft, notices, runs, stage }: LabSession,
  codes: ReadonlySignal<string>[],
  disposer: Disposer,
) {
  const { cells: definitions } = draft.step.peek();
  const cells = codes.map((code, index) =>
    createCellState(code, definitions[index]?.isBroken ?? false),
  );
  /** The session's run, until it is stopped or replaced. */
  const liveRun = signal<object | null>(null);
  /** The cell that has started last. It gets the output, also that of earlier cells' callbacks. */
  const activeIndex = signal(0);
  /** The cell that the student has asked for last. */
  const targetIndex = signal(0);
  /** The requests of the current run, by cell index. */
  let executions: Execution[] = [];
  let canContinue = false;

  const getCell = (index: number) => cells[index] as CellState;
  const isRunCurrent = () => executions.every(({ code }, index) => code === codes[index]?.value);

  function createExecution(index: number): Execution {
    const { code, completed, mayFail } = getCell(index);
    const replayed = completed?.code === code.value ? completed : undefined;
    const seed = replayed?.request.seed ?? Math.floor(Math.random() * 2 ** 32);
    // The step's disposer would retain every log. Its only resource is a short timer.
    const log = createOutputLog(createDisposer());
    // The stage reports hints after a delay, during which they would disappear.
    for (const problem of replayed?.log.problems.value ?? []) {
      if (problem.kind === "hint" && replayed === getCell(index).settled.value) {
        log.appendProblem(problem);
      }
    }
    return {
      request: { index, seed, isReplay: replayed !== undefined, mayFail },
      code: code.value,
      log,
      answers: [],
      reusableAnswers: [...(replayed?.answers ?? [])],
    };
  }

  function settleCell(cell: CellState): void {
    cell.pending.value?.log.flush();
    cell.settled.value = cell.pending.value ?? cell.settled.value;
    cell.pending.value = null;
  }

  function clearCell(cell: CellState): void {
    cell.pending.value = cell.settled.value = cell.prompt.value = null;
    cell.status.value = "idle";
  }

  /** The cells that have not started lose their output, which came from an earlier run. */
  function cancelQueuedCells(targetStatus: CellStatus): void {
    canContinue = false;
    for (const [index, cell] of cells.entries()) {
      if (cell.status.value !== "queued") continue;
      clearCell(cell);
      if (index === targetIndex.value) cell.status.value = targetStatus;
    }
  }

  function handleRunEnd(): void {
    const cell = getCell(activeIndex.value);
    const execution = executions[activeIndex.value];
    const isInterrupted = cell.status.value === "running";
    const hasError = execution?.log.hasError.value;
    execution?.log.flush();
    if (isInterrupted || hasError) settleCell(cell);
    if (isInterrupted || hasError) cell.status.value = hasError ? "idle" : "stopped";
    cell.prompt.value = liveRun.value = null;
    cancelQueuedCells(isInterrupted && hasError ? "blocked" : "stopped");
  }

  function runCell(index: number): void {
    const isContinuation = canContinue && index >= executions.length && isRunCurrent();
    if (!isContinuation) executions = [];
    for (const [cellIndex, cell] of cells.entries()) {
      if (cellIndex > index) clearCell(cell);
      if (isContinuation) continue;
      cell.marks.value = {};
      cell.prompt.value = null;
    }
    getCell(index).completed = undefined;
    targetIndex.value = index;
    const requests: CellRequest[] = [];
    for (const cell of cells.slice(executions.length, index + 1)) {
      const execution = createExecution(executions.length);
      executions.push(execution);
      requests.push(execution.request);
      cell.pending.value = execution;
      cell.status.value = "queued";
    }
    const project = createCellProject(codes.map(({ value }) => value));
    if (isContinuation) {
      runs.continueCells(project, requests);
    } else {
      canContinue = false;
      activeIndex.value = 0;
      liveRun.value = runs.runCells(project, requests);
    }
  }

  function submitAnswer(prompt: string, text: string): void {
    const execution = executions[activeIndex.value] as Execution;
    execution.answers.push({ prompt, text });
    execution.log.appendAnswer(prompt, text);
    getCell(activeIndex.value).prompt.value = null;
    stage.send({ type: "answer", text });
  }

  function handleInput(prompt: string, execution: Execution): void {
    const answer = execution.reusableAnswers.shift();
    if (answer?.prompt === prompt) {
      submitAnswer(prompt, answer.text);
      return;
    }
    execution.reusableAnswers = [];
    execution.log.flush();
    const cell = getCell(activeIndex.value);
    settleCell(cell);
    cell.prompt.value = prompt;
  }

  /** A hint goes to the cell that it is about, and an error to the cell that was running. */
  function showProblem(problem: Problem, activeExecution: Execution): void {
    const { kind, file, line, frames } = problem;
    const owner = kind === "hint" ? executions[parseCellPath(file) ?? -1] : undefined;
    const { log, request } = owner ?? activeExecution;
    const isFirst = !log.problems.value.some((other) => other.kind === kind);
    if (log.appendProblem(problem) && isFirst) {
      const heading = gettext("Cell {number}", { number: request.index + 1 });
      notices.announce(`${heading}: ${problem.message} ${problem.advice}`);
    }
    // A callback's error may have interrupted its changes to the namespace.
    if (kind === "error" && getCell(request.index).status.value !== "running") canContinue = false;
    for (const location of [{ file, line }, ...frames.toReversed()]) {
      const index = parseCellPath(location.file) ?? -1;
      const cell = cells[index];
      if (!cell || !location.line || cell.marks.value[kind]) continue;
      if (cell.code.value !== executions[index]?.code) continue;
      cell.marks.value = { ...cell.marks.value, [kind]: { file: MAIN_FILE, line: location.line } };
    }
  }

  function announceResult({ log, request }: Execution): void {
    const texts = log.entries.value.map((entry) => (entry.type === "text" ? entry.text : ""));
    const heading = gettext("Cell {number} has run.", { number: request.index + 1 });
    notices.announce(`${heading} ${texts.join(" ").slice(-MAX_ANNOUNCED_LENGTH)}`);
  }

  function handleCellReport({ index, state, value }: CellReport): void {
    const [cell, execution] = [cells[index], executions[index]];
    if (!cell || !execution) return;
    if (state === "running") {
      // The console can change any variable.
      if (index === 0) canContinue = runs.toolSettings.value === undefined;
      activeIndex.value = index;
      cell.status.value = "running";
      return;
    }
    if (value != null) execution.log.appendText("value", value);
    execution.log.flush();
    settleCell(cell);
    cell.status.value = "idle";
    const isBlocking = state === "failed" && !cell.mayFail;
    cell.completed = isBlocking ? undefined : execution;
    if (isBlocking) cancelQueuedCells("blocked");
    else if (state === "finished" && index === targetIndex.value) announceResult(execution);
  }

  function handleStageEvent(event: StageEvent): void {
    const execution = executions[activeIndex.value];
    if (!liveRun.value || !execution) return;
    if (event.type === "cell") handleCellReport(event);
    else if (event.type === "output") execution.log.appendText(event.stream, event.text);
    else if (event.type === "display") execution.log.appendDisplay(event);
    else if (event.type === "problem") showProblem(event.problem, execution);
    else if (event.type === "input") handleInput(event.prompt, execution);
    else if (event.type === "status" && event.status === "stopped") handleRunEnd();
  }

  disposer.add(
    stage.onEvent(handleStageEvent),
    // The step's own program has taken the stage.
    effect(() => {
      if (liveRun.value && runs.currentRun.value !== liveRun.value) untracked(handleRunEnd);
    }),
    runs.toolSettings.subscribe((settings) => {
      if (settings) canContinue = false;
    }),
  );

  const firstEditedIndex = computed(() =>
    cells.findIndex(
      ({ code, displayed }) => (displayed.value ?? { code: code.value }).code !== code.value,
    ),
  );

  return {
    cells,
    activeIndex,
    targetIndex,
    /** The cells have the stage, and a cell or one of their callbacks may still run. */
    isActive: computed(() => liveRun.value !== null && stage.status.value !== "finished"),
    /** The output of the cell at `index` is from before an edit to it, or to a cell above it. */
    isOutdated: (index: number) => firstEditedIndex.value >= 0 && index >= firstEditedIndex.value,
    isRunCurrent,
    runCell: (index: number) => batch(() => runCell(index)),
    submitAnswer: (text: string) =>
      submitAnswer(getCell(activeIndex.value).prompt.value ?? "", text),
  };
}
