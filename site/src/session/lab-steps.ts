/** Queries on a lab's steps. */
import type { Lab, Step } from "../protocol/page-data";
import type { StepRef } from "../storage/model";
import { PLAYGROUND_SLUG } from "../storage/playground";
import {
  areQuestionsDone,
  isStepComplete,
  type StepPredicate,
  setDueQuestions,
} from "../storage/step-work";
import type { Store } from "../storage/store";

export function getFirstStep(lab: Lab): Step {
  // The builder rejects a lab without steps.
  return lab.steps[0] as Step;
}

export function getStepRef(lab: Lab, step: Step): StepRef {
  return { lab: lab.slug, step: step.id };
}

export function hasCode(step: Step): boolean {
  return step.starter !== null || step.continues;
}

const listQuestionIds = (step: Step) => step.questions.map(({ id }) => id);

export function isLabStepComplete(store: Store, lab: Lab, step: Step): boolean {
  return isStepComplete(store, getStepRef(lab, step), step.check !== null, listQuestionIds(step));
}

export function hasOpenQuestions(store: Store, lab: Lab, step: Step): boolean {
  return !areQuestionsDone(store, getStepRef(lab, step), listQuestionIds(step));
}

/** Call when `step` opens. Once it has been passed or read, no further question becomes due. */
export function recordDueQuestions(store: Store, lab: Lab, step: Step): void {
  const stepRef = getStepRef(lab, step);
  if (isStepComplete(store, stepRef, step.check !== null)) return;
  setDueQuestions(store, stepRef, listQuestionIds(step));
}

/** The predicate is true of a step that has an editor, of every step of another lab, and of projects. */
export function createStepExistsPredicate(lab: Lab): StepPredicate {
  const steps = new Map(lab.steps.map((step) => [step.id, step]));
  return (stepRef, needsEditor = true) => {
    if (stepRef.lab !== lab.slug || lab.slug === PLAYGROUND_SLUG) return true;
    const step = steps.get(stepRef.step);
    return step !== undefined && (!needsEditor || hasCode(step));
  };
}
