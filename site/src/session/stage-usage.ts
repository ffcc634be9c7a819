/** Whether a program needs the stage. One that only prints leaves that space to its output. */
import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import { createCellProject } from "../protocol/cells";
import type { Lab } from "../protocol/page-data";
import { type Project, STAGE_FILE } from "../protocol/project";
import { findImportedModules } from "../protocol/stage-modules";
import type { Disposer } from "../ui/disposer";
import type { Draft } from "./draft";
import type { Runs } from "./runs";
import type { SessionStage } from "./stage";

const DRAWING_MODULES = ["js", "tkinter", "turtle"];
/** A whole statement that imports from `js` only names that cannot reach the document. */
const NONVISUAL_IMPORT =
  /from js import( *(alert|confirm|console|fetch|localStorage|performance|prompt|(set|clear)(Interval|Timeout)|Date|JSON|Math)\b,?)+ *(#.*)?$/gm;

interface Dependencies {
  lab: Lab;
  draft: Draft;
  runs: Runs;
  stage: SessionStage;
  disposer: Disposer;
}

/** Decided from the imports, so that the stage is in place however late the program draws. */
export function mayDraw(project: Project, labModules: string[]): boolean {
  const files = Object.entries(project).map(([path, content]) => [
    path,
    typeof content === "string" ? content.replace(NONVISUAL_IMPORT, "") : content,
  ]);
  const modules = [...DRAWING_MODULES, ...labModules];
  return (
    STAGE_FILE in project || findImportedModules(Object.fromEntries(files), modules).length > 0
  );
}

export function createStageUsage(dependencies: Dependencies): ReadonlySignal<boolean> {
  const { lab, draft, runs, stage, disposer } = dependencies;
  const labModules = lab.resources.files.flatMap(
    ({ name }) => /^(\w+)(\/.*)?\.py$/.exec(name)?.[1] ?? [],
  );
  /** The last run that has used the stage, unless a later one has finished without it. */
  const drawingRun = signal<object | null>(null);

  disposer.add(
    effect(() => {
      void draft.step.value;
      drawingRun.value = null;
    }),
    stage.onEvent((event) => {
      const run = runs.currentRun.value;
      if (event.type === "draws" || event.type === "listens-for-keys") drawingRun.value = run;
      const hasFinished = event.type === "status" && event.status === "finished";
      if (hasFinished && drawingRun.value !== run) drawingRun.value = null;
    }),
  );

  function getProject(): Project {
    const run = runs.currentRun.value;
    if (run) return run.program.project;
    if (!draft.isReadingStep.value) return draft.project.value;
    return createCellProject(draft.step.value.cells.map(({ code }) => code));
  }

  return computed(
    () =>
      drawingRun.value !== null ||
      draft.step.value.stage !== null ||
      mayDraw(getProject(), labModules),
  );
}
