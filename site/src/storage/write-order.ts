/**
 * localStorage has no transactions, so a step's keys are written in an order in which every prefix
 * is a usable state: a killed tab or a full quota leaves each file in its old or its new version.
 */
import { formatStepPath, parseStepPath } from "./keys";
import type { StepRef } from "./model";
import type { Store } from "./store";

/** Content precedes the manifest that lists it, and is removed only once the manifest does not. */
const PHASES = ["content", "manifest", "record", "cleanup"] as const;

export function writeStepKey(
  store: Store,
  stepRef: StepRef,
  phase: (typeof PHASES)[number],
  key: string,
  value: unknown,
): void {
  store.write(key, value, { group: formatStepPath(stepRef), phase: PHASES.indexOf(phase) });
}

/** The steps that have work which is only in memory. */
export function listUnsavedSteps(store: Store): StepRef[] {
  return store.listPendingGroups().map(parseStepPath);
}
