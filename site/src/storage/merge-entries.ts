/** Merges answers and cell edits. Of two entries with one id, the older is archived. */
import { hashCode } from "./edit-times";
import type { Entry, EntryKind, ExportedSteps, SavedAnswer, StepEntries, StepRef } from "./model";
import { getStepEntry, isArchivedId, setStepEntry } from "./step-entries";
import type { Store } from "./store";

/** The part of an entry that the student wrote. */
export function getEntryText(entry: Entry<EntryKind>): string {
  return "code" in entry ? entry.code : entry.response.join("\n");
}

/** The id depends on the content, so a repeated import archives nothing twice. */
export function archiveStepEntry<K extends EntryKind>(
  store: Store,
  stepRef: StepRef,
  kind: K,
  id: string,
  entry: Entry<K>,
): void {
  const text = getEntryText(entry);
  if (text.trim()) setStepEntry(store, stepRef, kind, `${id}~${hashCode(text) >>> 0}`, entry);
}

function mergeAttempts(newer: SavedAnswer, older: SavedAnswer): SavedAnswer {
  const [first] = [newer.first, older.first]
    .filter((attempt) => attempt !== undefined)
    .sort((a, b) => Date.parse(a.time) - Date.parse(b.time));
  // Two histories that have different first attempts have no attempt in common.
  const attemptCount =
    newer.first?.time === older.first?.time
      ? Math.max(newer.attemptCount, older.attemptCount)
      : newer.attemptCount + older.attemptCount;
  return { ...newer, first, attemptCount };
}

function mergeEntry(
  store: Store,
  stepRef: StepRef,
  kind: EntryKind,
  id: string,
  incoming: Entry<EntryKind>,
): void {
  const local = getStepEntry(store, stepRef, kind, id);
  const incomingTime = Date.parse(incoming.edited);
  // A time in the future, from a wrong clock, would take precedence over every later edit.
  const clamped = {
    ...incoming,
    edited: new Date(Math.min(incomingTime, Date.now())).toISOString(),
  };
  if (!local) {
    setStepEntry(store, stepRef, kind, id, clamped);
    return;
  }
  const isIncomingNewer = incomingTime > Date.parse(local.edited);
  const [newer, older] = isIncomingNewer ? [clamped, local] : [local, clamped];
  const isContinuation =
    "kind" in older && older.kind === "written"
      ? getEntryText(newer).startsWith(getEntryText(older))
      : getEntryText(newer) === getEntryText(older);
  if (!isContinuation) archiveStepEntry(store, stepRef, kind, id, older);
  const merged = "kind" in newer && "kind" in older ? mergeAttempts(newer, older) : newer;
  if (JSON.stringify(merged) !== JSON.stringify(local)) {
    setStepEntry(store, stepRef, kind, id, merged);
  }
}

/** Archived entries are not counted. */
export function countEntries(steps: ExportedSteps): { answerCount: number; cellCount: number } {
  const countKind = (kind: EntryKind) =>
    steps.flatMap(([, step]) => Object.keys(step[kind] ?? {})).filter((id) => !isArchivedId(id))
      .length;
  return { answerCount: countKind("answers"), cellCount: countKind("cells") };
}

export function mergeEntries(store: Store, stepRef: StepRef, incoming: StepEntries): void {
  for (const kind of ["answers", "cells"] as const) {
    for (const [id, entry] of Object.entries(incoming[kind] ?? {})) {
      mergeEntry(store, stepRef, kind, id, entry);
    }
  }
}
