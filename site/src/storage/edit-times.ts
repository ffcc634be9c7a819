/**
 * When each draft was last edited. An older version of the page edits drafts without updating
 * this, so a timestamp is valid only for the main.py whose hash is stored with it.
 */
import * as v from "valibot";
import { getMainCode, type Project } from "../protocol/project";
import { getStepKey } from "./keys";
import type { StepRef } from "./model";
import type { Store } from "./store";
import { writeStepKey } from "./write-order";

const EditTime = v.object({ time: v.number(), hash: v.number() });

/** Synchronous, unlike `crypto.subtle`, which plain http also lacks. */
export function hashCode(code: string): number {
  let hash = 0;
  for (let index = 0; index < code.length; index++) {
    hash = (Math.imul(hash, 65_599) + code.charCodeAt(index)) | 0;
  }
  return hash;
}

/** Milliseconds since 1970, or `undefined` if no time was recorded for `project`. */
export function getEditTime(store: Store, stepRef: StepRef, project?: Project): number | undefined {
  const stored = store.read(getStepKey("editTime", stepRef), EditTime);
  return project && stored?.hash === hashCode(getMainCode(project)) ? stored.time : undefined;
}

/** Removes the record if `project` or `time` is `undefined`. */
export function setEditTime(
  store: Store,
  stepRef: StepRef,
  project?: Project,
  time?: number,
): void {
  const record =
    project && time !== undefined ? { time, hash: hashCode(getMainCode(project)) } : undefined;
  writeStepKey(store, stepRef, "cleanup", getStepKey("editTime", stepRef), record);
}
