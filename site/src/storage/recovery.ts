/**
 * Work that exceeds the quota of localStorage is copied to IndexedDB at each change. A later page
 * merges it back, so it survives a tab that is closed or killed.
 */
import { effect, untracked } from "@preact/signals";
import { createDisposer, type Dispose } from "../ui/disposer";
import { getEditTime } from "./edit-times";
import { collectSteps } from "./exported-steps";
import { saveVersion } from "./history";
import { DATABASE_KEYS, parseStepPath } from "./keys";
import type { ExportedSteps } from "./model";
import { generateId } from "./playground";
import { archiveSharedEdit } from "./shared-edits";
import { collectEntries } from "./step-entries";
import { getStepWork } from "./step-work";
import type { Store } from "./store";
import { listUnsavedSteps } from "./write-order";

/** Each page's unsaved steps, by an id that changes with every copy. */
type RecoveryRecord = Record<string, ExportedSteps>;

/** Resolves to false if a step was left out, because History cannot be written. */
async function restoreSteps(store: Store, steps: ExportedSteps): Promise<boolean> {
  const { mergeWork } = await import("./merge");
  let skippedCount = 0;
  for (const [stepRef, step] of steps) {
    // A partly stored draft has no valid edit time, so only a known later edit takes precedence.
    const localTime = getEditTime(store, stepRef, getStepWork(store, stepRef).project) ?? 0;
    const prefersIncoming = localTime <= Date.parse(step.edited ?? "");
    const result = await mergeWork(store, { steps: [[stepRef, step]] }, { prefersIncoming });
    skippedCount += result.skippedCount;
  }
  return skippedCount === 0;
}

/** Another tab has saved the step. Its version is the later, so this page's goes to History. */
async function resolveConflict(store: Store, group: string): Promise<void> {
  for (const [stepRef, { project, shared }] of collectSteps(store, [parseStepPath(group)])) {
    if (project && !(await saveVersion(store, stepRef, project, "replaced"))) return;
    if (shared && !(await archiveSharedEdit(store, stepRef, shared))) return;
  }
  const { mergeEntries } = await import("./merge-entries");
  const stepRef = parseStepPath(group);
  const entries = collectEntries(store, stepRef);
  store.discardPendingWrites(group);
  mergeEntries(store, stepRef, entries);
}

/** `restored` resolves when the work of earlier pages has been merged. */
export function startRecovery(store: Store): { restored: Promise<void>; dispose: Dispose } {
  const key = store.keyPrefix + DATABASE_KEYS.recovery;
  /** The entries that the next copy replaces: this page's last, and those that it has merged. */
  const supersededIds = new Set<string>();
  let isDirty = false;
  let pendingFlush: Promise<void> | undefined;

  async function writeCopy(): Promise<void> {
    if (store.isClosed) return;
    const steps = collectSteps(store, listUnsavedSteps(store));
    const [id, removedIds] = [generateId(), [...supersededIds]];
    if (steps.length > 0) supersededIds.add(id);
    await store.database.update<RecoveryRecord>(key, (record = {}) => {
      const kept = Object.entries(record).filter(([otherId]) => !removedIds.includes(otherId));
      return Object.fromEntries(steps.length > 0 ? [...kept, [id, steps]] : kept);
    });
    for (const removedId of removedIds) supersededIds.delete(removedId);
  }

  async function flushCopies(): Promise<void> {
    do {
      isDirty = false;
      // On failure, the warning about unsaved work is all that is left.
      await writeCopy().catch(() => {});
    } while (isDirty);
    pendingFlush = undefined;
  }

  /** One transaction at a time, however fast the student types. */
  function requestCopy(): Promise<void> {
    isDirty = true;
    pendingFlush ??= flushCopies();
    return pendingFlush;
  }

  async function restoreWork(): Promise<void> {
    const record = (await store.database.get<RecoveryRecord>(key)) ?? {};
    for (const [id, steps] of Object.entries(record)) {
      if (supersededIds.has(id) || !(await restoreSteps(store, steps))) continue;
      supersededIds.add(id);
      await requestCopy();
    }
  }

  if (store.error.peek() === "blocked") return { restored: Promise.resolve(), dispose() {} };
  const { add, dispose } = createDisposer();
  add(
    store.onConflict((group) => resolveConflict(store, group)),
    effect(() => {
      if (listUnsavedSteps(store).length > 0 || supersededIds.size > 0) untracked(requestCopy);
    }),
  );
  return { restored: restoreWork().catch(() => {}), dispose };
}
