import { getEditTime } from "./edit-times";
import type { ExportedSteps } from "./model";
import { readProjectInfo } from "./playground";
import { getSharedEdit } from "./shared-edits";
import { collectEntries } from "./step-entries";
import { getDueQuestions, getStepWork, listStepRefs } from "./step-work";
import type { Store } from "./store";

/** Gathers all the keys of each of `stepRefs`. */
export function collectSteps(store: Store, stepRefs = listStepRefs(store)): ExportedSteps {
  return stepRefs.map((stepRef) => {
    const work = getStepWork(store, stepRef);
    const editTime = getEditTime(store, stepRef, work.project);
    const edited = editTime === undefined ? undefined : new Date(editTime).toISOString();
    const shared = getSharedEdit(store, stepRef);
    const info = readProjectInfo(store, stepRef);
    const entries = collectEntries(store, stepRef);
    const dueQuestions = getDueQuestions(store, stepRef);
    return [stepRef, { ...info, ...work, edited, shared, ...entries, dueQuestions }];
  });
}
