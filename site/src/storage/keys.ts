/**
 * Where work is stored, after `Store.keyPrefix`. A page of an earlier release, in a tab that is still
 * open, rewrites the keys that it knows without the fields that it does not. So those keys keep
 * their shape and hold only main.py, and all else has keys of its own.
 */
import type { EntryKind, StepRef } from "./model";

const STEP_PREFIXES = {
  /** Known to earlier releases: `StepRecord`, the edit time, the hang flag, a one-file shared edit. */
  record: "steps/",
  editTime: "edited/",
  hangFlag: "hung/",
  sharedCode: "shared/",
  /** The paths of the draft's other files, and its whole starter. */
  manifest: "manifests/",
  passedFiles: "passed-files/",
  sharedProject: "shared-projects/",
  /** The ids of the questions that the step had when the student completed the rest of it. */
  dueQuestions: "due-questions/",
  /** Only in the playground. */
  projectInfo: "projects/",
  deletionTime: "deleted/",
} as const;
type StepKeyKind = keyof typeof STEP_PREFIXES;

export function formatStepPath({ lab, step }: StepRef): string {
  return `${lab}/${step}`;
}

export function parseStepPath(path: string): StepRef {
  const [lab = "", ...step] = path.split("/");
  return { lab, step: step.join("/") };
}

export function getStepKey(kind: StepKeyKind, stepRef: StepRef): string {
  return STEP_PREFIXES[kind] + formatStepPath(stepRef);
}

/** The steps that have a key of any of `kinds`, among `keys`. */
export function findStepRefs(keys: string[], kinds: (StepKeyKind | EntryKind)[]): StepRef[] {
  const paths = kinds.flatMap((kind) => {
    const isEntry = kind === "answers" || kind === "cells";
    const prefix = isEntry ? `${kind}/` : STEP_PREFIXES[kind];
    return keys
      .filter((key) => key.startsWith(prefix))
      .map((key) => key.slice(prefix.length, isEntry ? key.lastIndexOf(":") : undefined));
  });
  return [...new Set(paths)].map(parseStepPath);
}

/** No `path` contains a colon. */
export function getFileKey(stepRef: StepRef, path: string): string {
  return `files/${formatStepPath(stepRef)}:${path}`;
}

export function getEntryPrefix(kind: EntryKind, stepRef: StepRef): string {
  return `${kind}/${formatStepPath(stepRef)}:`;
}

/** No `id` contains a colon. */
export function getEntryKey(kind: EntryKind, stepRef: StepRef, id: string): string {
  return getEntryPrefix(kind, stepRef) + id;
}

/** A program's own `localStorage`, as `pagehide` or an earlier release wrote it. IndexedDB's is older. */
export const PROGRAM_FALLBACK_PREFIX = "storage/";
/** Present once IndexedDB has the items of `scope`. A new value tells other tabs to load them. */
export const getProgramRevisionKey = (scope: string) => `storage-revision/${scope}`;

/** The time of the last garbage collection. It is absent until there is something to collect. */
export const COLLECTION_KEY = "collected";

/** IndexedDB's keys. No slug is empty, so one that starts with a slash is never `codeHistory`. */
export const DATABASE_KEYS = {
  codeHistory: formatStepPath,
  projectHistory: (stepRef: StepRef) => `/history/${formatStepPath(stepRef)}`,
  programStorage: (scope: string) => `/storage/${scope}`,
  asset: (hash: string) => `/assets/${hash}`,
  /** Holds the time at which the asset was first found to be unreferenced. */
  assetMark: (hash: string) => `/unreferenced/${hash}`,
  recovery: "/recovery",
} as const;
