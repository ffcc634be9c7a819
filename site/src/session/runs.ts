/** Runs, checks and stops the code in the editor, and handles the stage's events. */

import { signal } from "@preact/signals";
import type { StageEvent } from "../client/stage";
import type { EditorHandle } from "../editor/handle";
import { gettext } from "../i18n";
import type { CellRequest, Problem, Program, WrittenFile } from "../protocol/messages";
import { getFile, isSameProject, MAIN_FILE, type Project } from "../protocol/project";
import { saveVersion } from "../storage/history";
import type { StepRef } from "../storage/model";
import { saveStepWork } from "../storage/step-work";
import type { Store } from "../storage/store";
import type { Draft } from "./draft";
import type { SessionEnvironment } from "./environment";
import type { HangFlags } from "./hang-flags";
import type { Notices } from "./notices";
import type { OutputLog } from "./output-log";
import type { ProgramStorage } from "./program-storage";
import type { SessionStage } from "./stage";

/** More announcements in one run would overload a screen reader. */
const MAX_ANNOUNCED_PROBLEMS = 2;

interface Run {
  /** `auto` is on opening a step or after a check. Only `user` moves the focus. */
  cause: "user" | "auto" | "tool" | "check" | "cell";
  program: Program;
  stepRef: StepRef;
}

interface Dependencies {
  store: Store;
  stage: SessionStage;
  draft: Draft;
  editor: EditorHandle;
  log: OutputLog;
  notices: Notices;
  hangFlags: HangFlags;
  programStorage: ProgramStorage;
  environment: SessionEnvironment;
}

function formatAnnouncement({ kind, file, line, message, advice }: Problem): string {
  const punctuation = /[.?!]$/.test(message) ? "" : ".";
  const values = {
    kind: kind === "error" ? gettext("error") : gettext("hint"),
    file,
    line: line ?? 0,
  };
  const heading =
    file === MAIN_FILE
      ? gettext("{kind} on line {line}", values)
      : gettext("{kind} on line {line} of {file}", values);
  return `${line ? heading : values.kind}: ${message}${punctuation} ${advice}`;
}

export type Runs = ReturnType<typeof createRuns>;

export function createRuns(dependencies: Dependencies) {
  const { store, stage, draft, editor, log, notices, hangFlags, programStorage, environment } =
    dependencies;

  /** The latest run on the current step. */
  const currentRun = signal<Run | null>(null);
  const isChecking = signal(false);
  /** Why the step's code has not run automatically. */
  const autorunBlocker = signal<"shared" | "hung" | null>(null);
  /** The prompt of the `input()` call that the program is blocked in. */
  const inputPrompt = signal<string | null>(null);
  const listensForKeys = signal(false);
  /** The run started paused for `prefers-reduced-motion`, and has not been resumed. */
  const isPausedForReducedMotion = signal(false);
  /** The settings of the tools, while they are open. Every run but a check starts with them. */
  const toolSettings = signal<Program["tools"]>(undefined);
  /** The files that the current run has created or changed. */
  const writtenFiles = signal<WrittenFile[]>([]);

  let hasReportedStorageError = false;
  let didEditorHaveFocus = false;
  /** A run that `submitRun` has not sent yet. */
  let deferredRun: Run | undefined;

  /** Resets all state that belongs to the last run. */
  function clearRun(): void {
    hangFlags.handleAbandonedRun();
    log.clear();
    draft.lastCheck.value = null;
    if (writtenFiles.value.length > 0) writtenFiles.value = [];
    currentRun.value = autorunBlocker.value = inputPrompt.value = null;
    isChecking.value = listensForKeys.value = isPausedForReducedMotion.value = false;
    hasReportedStorageError = didEditorHaveFocus = false;
    deferredRun = undefined;
    editor.clearMarks();
  }

  function beginRun(cause: Run["cause"], overrides: Partial<Program> = {}): Run {
    clearRun();
    const untrusted = draft.sharedProject.value !== null;
    const program = {
      project: draft.project.value,
      stage: draft.step.value.stage,
      storage: {},
      untrusted,
      tools: cause === "check" ? undefined : toolSettings.peek(),
      ...overrides,
    };
    const run = { cause, program, stepRef: draft.stepRef.value };
    currentRun.value = run;
    stage.status.value = "running";
    if (cause === "user" || cause === "check") {
      saveVersion(store, run.stepRef, program.project, untrusted ? "shared" : "run");
    }
    if (stage.loading.value.type === "ready") setProvisionalHangFlag();
    return run;
  }

  /** Sends `run` to the stage: at once, unless its program's `localStorage` is still loading. */
  function submitRun(run: Run): void {
    const storage = run.program.untrusted ? undefined : programStorage.openStorage(run.stepRef);
    const pendingLoad = storage?.getPendingLoad();
    deferredRun = pendingLoad && run;
    if (pendingLoad) {
      // The last run's events would be taken for this run's, and its items stored in this scope.
      stage.client.stop();
      pendingLoad.then(() => deferredRun === run && submitRun(run));
      return;
    }
    run.program.storage = storage?.getItems() ?? {};
    stage.status.value = "running";
    stage.client.run(run.program);
  }

  /** Whether the last run was of the project as it is now. */
  function isRunCurrent(): boolean {
    return isSameProject(currentRun.value?.program.project, draft.project.value);
  }

  function setProvisionalHangFlag(): void {
    const run = currentRun.value;
    // Cells never run by themselves, so they need no flag.
    if (run && run.cause !== "cell" && !run.program.untrusted && stage.status.value === "running") {
      hangFlags.setProvisionalFlag(run.stepRef);
    }
  }

  /** Runs without moving the focus, scrolling, or adding to the history. */
  function runFromTool(overrides: Partial<Program> = {}): void {
    submitRun(beginRun("tool", overrides));
  }

  function runAutomatically(project = draft.project.value): void {
    const paused = environment.prefersReducedMotion();
    submitRun(beginRun("auto", { project, paused }));
    isPausedForReducedMotion.value = paused;
  }

  /** Browsers throttle the animation frames of an iframe that is off screen. */
  const revealStage = () => environment.scrollToPane("result");

  function runCode(): void {
    if (draft.isReadingStep.value) return;
    submitRun(beginRun("user"));
    didEditorHaveFocus = editor.view.value?.hasFocus ?? false;
    revealStage();
    stage.focus();
  }

  /** The caller handles the run's events. A replay repeats side effects, so nothing is stored. */
  function runCells(project: Project, cells: CellRequest[]): Run {
    const run = beginRun("cell", { project, cells, untrusted: false });
    stage.client.run(run.program);
    return run;
  }

  function continueCells(project: Project, cells: CellRequest[]): void {
    stage.status.value = "running";
    stage.send({ type: "continue-cells", project, cells });
  }

  function resumeRun(): void {
    isPausedForReducedMotion.value = false;
    stage.send({ type: "resume" });
    stage.focus();
  }

  function stopRun(): void {
    stage.client.stop();
    deferredRun = undefined;
    isChecking.value = false;
    inputPrompt.value = null;
    if (stage.loading.value.type !== "ready") stage.status.value = "stopped";
  }

  async function checkCode(): Promise<void> {
    const checkSource = draft.step.value.check;
    if (checkSource === null || isChecking.value) return;
    const run = beginRun("check");
    const { program } = run;
    isChecking.value = true;
    const verdict = await stage.client.check(program, checkSource);
    if (currentRun.value !== run || !isChecking.value) return;
    hangFlags.handleResponsiveRun();
    isChecking.value = false;
    stage.status.value = "finished";
    if (verdict.code === "passed" && !program.untrusted) {
      saveStepWork(store, run.stepRef, { passed: program.project });
    }
    const [problems, hasError] = [log.problems.value, log.hasError.value];
    // The check has left the stage at the last frame that it inspected.
    if (!hasError) runAutomatically(program.project);
    const message = hasError ? gettext("Mend this error, then check again.") : verdict.message;
    draft.lastCheck.value = { project: program.project, hasPassed: verdict.code === "passed" };
    log.setVerdict({ ...verdict, message }, problems);
    const causes = problems.slice(0, MAX_ANNOUNCED_PROBLEMS).map(formatAnnouncement).join(" ");
    const successMessage = program.untrusted
      ? gettext("This shared code works, but does not count until you keep it.")
      : gettext("The check passed.");
    notices.announce(
      verdict.code === "passed" ? successMessage : `${gettext("Not yet.")} ${message} ${causes}`,
    );
    environment.scrollToPane("output");
  }

  function submitInput(text: string): void {
    log.appendAnswer(inputPrompt.value ?? "", text);
    inputPrompt.value = null;
    stage.send({ type: "answer", text });
    stage.focus();
  }

  function showProblem(problem: Problem, { program }: Run): void {
    const { kind, file, line } = problem;
    const isNew = log.appendProblem(problem);
    // After an edit, `line` may refer to another line.
    const isUnchanged = getFile(program.project, file) === getFile(draft.project.value, file);
    if (line && isUnchanged && !editor.marks.value[kind]) {
      editor.setMark(kind, { file, line });
    }
    if (isNew && log.problems.value.length <= MAX_ANNOUNCED_PROBLEMS) {
      notices.announce(formatAnnouncement(problem));
    }
  }

  async function saveProgramStorage(items: Record<string, string>, run: Run): Promise<void> {
    if (run.program.untrusted || run.cause === "check") return;
    const isSaved = await programStorage.openStorage(run.stepRef).saveItems(items);
    if (isSaved || hasReportedStorageError) return;
    if (currentRun.value !== run || store.error.value === "blocked") return;
    hasReportedStorageError = true;
    log.appendText(
      "err",
      `${gettext("This browser could not save what the program put in localStorage.")}\n`,
    );
  }

  function handleRunEnd(): void {
    log.flush();
    inputPrompt.value = null;
    if (!log.hasError.value || currentRun.value?.cause !== "user") return;
    // A failed program needs no keyboard input, and the student is about to edit it.
    if (didEditorHaveFocus && environment.isStageFocused()) editor.view.value?.focus();
    environment.scrollToPaneOnNextFrame("output");
  }

  function handleRunEvent(event: StageEvent, run: Run): void {
    switch (event.type) {
      case "ready":
        setProvisionalHangFlag();
        break;
      case "responsive":
        hangFlags.handleResponsiveRun();
        break;
      case "replaced":
        if (event.cause === "hung" && !run.program.untrusted) hangFlags.setFlag(run.stepRef);
        else hangFlags.handleResponsiveRun();
        break;
      case "output":
        log.appendText(event.stream, event.text);
        break;
      case "display":
        log.appendDisplay(event);
        break;
      case "problem":
        showProblem(event.problem, run);
        break;
      case "storage":
        saveProgramStorage(event.items, run);
        break;
      case "files":
        writtenFiles.value = event.files;
        break;
      case "input":
        log.flush();
        inputPrompt.value = event.prompt;
        break;
      case "listens-for-keys":
        listensForKeys.value = run.cause !== "check";
        break;
      case "status":
        if (event.status === "paused") log.flush();
        if (event.status === "stopped" || event.status === "finished") handleRunEnd();
    }
  }

  stage.onEvent((event) => {
    if (currentRun.value?.cause === "cell" && event.type !== "listens-for-keys") return;
    // A program can forge a shortcut event, so it counts only while the stage has the focus.
    if (event.type === "shortcut" && stage.hasFocus.value) {
      if (event.action === "run") runCode();
      else editor.focus();
    } else if (currentRun.value && !deferredRun) handleRunEvent(event, currentRun.value);
  });

  return {
    currentRun,
    isChecking,
    autorunBlocker,
    inputPrompt,
    listensForKeys,
    isPausedForReducedMotion,
    toolSettings,
    writtenFiles,
    isRunCurrent,
    clearRun,
    runCode,
    runAutomatically,
    runFromTool,
    runCells,
    continueCells,
    revealStage,
    resumeRun,
    stopRun,
    checkCode,
    submitInput,
  };
}
