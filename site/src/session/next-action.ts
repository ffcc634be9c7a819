import { computed, type ReadonlySignal } from "@preact/signals";
import type { Lab } from "../protocol/page-data";
import { isSameProject } from "../protocol/project";
import type { Store } from "../storage/store";
import type { Draft } from "./draft";
import { hasOpenQuestions } from "./lab-steps";
import type { OutputLog } from "./output-log";
import type { Runs } from "./runs";

export type NextAction = "run" | "check" | "answer" | "next";

interface Dependencies {
  lab: Lab;
  store: Store;
  draft: Draft;
  runs: Runs;
  log: OutputLog;
}

/** Selects the primary button: run edited code, check code that has run, answer, and advance. */
export function createNextAction({
  lab,
  store,
  draft,
  runs,
  log,
}: Dependencies): ReadonlySignal<NextAction> {
  const { step } = draft;
  const advanceAction = computed(() =>
    hasOpenQuestions(store, lab, step.value) ? "answer" : "next",
  );
  return computed(() => {
    if (draft.isReadingStep.value) return advanceAction.value;
    if (!runs.isRunCurrent() || log.hasError.value) return "run";
    // A last step without a check is open-ended, so Finish is never its primary button.
    if (step.value.check === null) {
      return lab.steps.slice(0, -1).includes(step.value) ? advanceAction.value : "run";
    }
    if (draft.passedProject.value) return advanceAction.value;
    return isSameProject(draft.project.value, draft.starterProject.value) ? "run" : "check";
  });
}
