/** A step's answers and cell edits. Each entry has a key and an edit time of its own. */
import { batch } from "@preact/signals";
import { markUnexported } from "./backup";
import { getEntryKey, getEntryPrefix } from "./keys";
import { ENTRY_SCHEMAS, type Entry, type EntryKind, type StepEntries, type StepRef } from "./model";
import type { Store } from "./store";
import { writeStepKey } from "./write-order";

/** An archived entry was superseded. It is shown to the student, and matches no question or cell. */
export function isArchivedId(id: string): boolean {
  return id.includes("~");
}

export function getStepEntry<K extends EntryKind>(
  store: Store,
  stepRef: StepRef,
  kind: K,
  id: string,
): Entry<K> | undefined {
  return store.read<Entry<K>>(getEntryKey(kind, stepRef, id), ENTRY_SCHEMAS[kind]);
}

export function getStepEntries<K extends EntryKind>(
  store: Store,
  stepRef: StepRef,
  kind: K,
): Record<string, Entry<K>> {
  const prefix = getEntryPrefix(kind, stepRef);
  const entries = store.listKeys(prefix).map((key) => {
    const id = key.slice(prefix.length);
    return [id, getStepEntry(store, stepRef, kind, id)];
  });
  return Object.fromEntries(entries.filter(([, entry]) => entry));
}

/** A kind that has no entries is `undefined`. */
export function collectEntries(store: Store, stepRef: StepRef): StepEntries {
  const collectKind = <K extends EntryKind>(kind: K) => {
    const entries = getStepEntries(store, stepRef, kind);
    return Object.keys(entries).length > 0 ? entries : undefined;
  };
  return { answers: collectKind("answers"), cells: collectKind("cells") };
}

/** Stores `entry` with the edit time that it has. `undefined` removes it. */
export function setStepEntry<K extends EntryKind>(
  store: Store,
  stepRef: StepRef,
  kind: K,
  id: string,
  entry: Entry<K> | undefined,
): void {
  // A removal follows the write of any entry that replaces it.
  const phase = entry ? "content" : "cleanup";
  writeStepKey(store, stepRef, phase, getEntryKey(kind, stepRef, id), entry);
}

/** Stores an edit that the student has just made. `id` contains no colon and no tilde. */
export function saveStepEntry<K extends EntryKind>(
  store: Store,
  stepRef: StepRef,
  kind: K,
  id: string,
  entry: Omit<Entry<K>, "edited"> | undefined,
): void {
  const edited = new Date().toISOString();
  batch(() => {
    markUnexported(store);
    setStepEntry(store, stepRef, kind, id, entry && ({ ...entry, edited } as Entry<K>));
  });
}
