/** Guards against the browser evicting this site's storage, as Safari does after seven days. */
import * as v from "valibot";
import { getStudentName } from "./step-work";
import type { Store } from "./store";

const UNEXPORTED_KEY = "unexported-since";
const REQUEST_KEY = "persistence-requested";
/** A browser that has refused may grant a later request. */
const REQUEST_INTERVAL_MS = 24 * 60 * 60_000;
const REMINDER_DELAY_MS = 10 * 60_000;

export function requestPersistence(store: Store): void {
  // Firefox has no seven-day eviction. It would prompt, and refuse pointer lock meanwhile.
  if (navigator.userAgent.includes("Firefox/")) return;
  if (Date.now() - (store.read(REQUEST_KEY, v.number()) ?? 0) < REQUEST_INTERVAL_MS) return;
  store.write(REQUEST_KEY, Date.now());
  // `navigator.storage` exists only in a secure context.
  navigator.storage?.persist?.().catch(() => {});
}

/** Export requires a name and Import stores one, so without a name no work file exists. */
const hasWorkFile = (store: Store) => getStudentName(store) !== "";

/** The time of the oldest edit that no export holds. It is 0 for a draft that predates the key. */
function getUnexportedSince(store: Store, hasDraft: boolean): number | undefined {
  return (
    store.read(UNEXPORTED_KEY, v.number()) ?? (hasDraft && !hasWorkFile(store) ? 0 : undefined)
  );
}

/** Call before the change is stored. `hasDraft`: the step had a draft already. */
export function markUnexported(store: Store, hasDraft = false): void {
  if (store.read(UNEXPORTED_KEY, v.number()) === undefined) {
    store.write(UNEXPORTED_KEY, getUnexportedSince(store, hasDraft) ?? Date.now());
  }
  requestPersistence(store);
}

export function markExported(store: Store): void {
  store.write(UNEXPORTED_KEY, undefined);
}

/** For a step that has a draft. Before the first export, a pass skips `REMINDER_DELAY_MS`. */
export function isExportReminderDue(store: Store, hasPassed: boolean): boolean {
  const since = getUnexportedSince(store, true);
  if (since === undefined) return false;
  return Date.now() - since >= REMINDER_DELAY_MS || (hasPassed && !hasWorkFile(store));
}
