/** A student's work on each step: a record with main.py, and a key for each other file of the draft. */
import { batch } from "@preact/signals";
import * as v from "valibot";
import {
  getFile,
  getMainCode,
  isSameFile,
  isSameProject,
  MAIN_FILE,
  type Project,
} from "../protocol/project";
import { setEditTime } from "./edit-times";
import { findStepRefs, getEntryKey, getFileKey, getStepKey } from "./keys";
import {
  ENTRY_SCHEMAS,
  FileContent,
  Files,
  getOtherFiles,
  joinProject,
  StepRecord,
  type StepRef,
  type StepWork,
  Strings,
} from "./model";
import { getSharedEdit } from "./shared-edits";
import type { Store } from "./store";
import { listUnsavedSteps, writeStepKey } from "./write-order";

/** Present if the draft or its starter has a file other than main.py. */
const Manifest = v.object({ paths: v.array(v.string()), starter: v.optional(Files) });
type Manifest = v.InferOutput<typeof Manifest>;

export function getStepRecord(store: Store, stepRef: StepRef): StepRecord {
  return store.read(getStepKey("record", stepRef), StepRecord) ?? {};
}

function readFiles(store: Store, stepRef: StepRef, paths: string[]): Project {
  const entries = paths.map((path) => [path, store.read(getFileKey(stepRef, path), FileContent)]);
  return Object.fromEntries(entries.filter(([, file]) => file !== undefined));
}

export function getStepWork(store: Store, stepRef: StepRef): StepWork {
  const { code, starter, passed, ...progress } = getStepRecord(store, stepRef);
  const manifest = store.read(getStepKey("manifest", stepRef), Manifest);
  // An earlier release removes `code` and `starter` whenever main.py equals the starter's.
  const starterCode = starter ?? (manifest?.starter && getMainCode(manifest.starter));
  const work = {
    project: manifest
      ? joinProject(code ?? starterCode ?? "", readFiles(store, stepRef, manifest.paths))
      : joinProject(code),
    starter: joinProject(starterCode, manifest?.starter),
    passed: joinProject(passed, store.read(getStepKey("passedFiles", stepRef), Files)),
    ...progress,
  };
  return Object.fromEntries(Object.entries(work).filter(([, value]) => value !== undefined));
}

function createManifest({ project, starter }: StepWork): Manifest | undefined {
  if (!project || !(getOtherFiles(project) || getOtherFiles(starter))) return;
  return { paths: Object.keys(getOtherFiles(project) ?? {}).sort(), starter };
}

function createRecord({ project, starter, passed, read, hints }: StepWork): StepRecord | undefined {
  const record = {
    code: project && getMainCode(project),
    starter: starter && getMainCode(starter),
    passed: passed && getMainCode(passed),
    read,
    hints,
  };
  return Object.values(record).some((field) => field !== undefined) ? record : undefined;
}

/**
 * Writes only the keys that change. A field set to `undefined` is removed.
 * `editTime` is that of a new `project`, or null if unknown.
 */
export function saveStepWork(
  store: Store,
  stepRef: StepRef,
  change: StepWork,
  editTime: number | null = Date.now(),
): void {
  const previous = getStepWork(store, stepRef);
  const work = { ...previous, ...change };
  const [oldFiles, newFiles] = [previous.project ?? {}, work.project ?? {}];
  const changedPaths = Object.keys({ ...oldFiles, ...newFiles }).filter(
    (path) => path !== MAIN_FILE && !isSameFile(getFile(oldFiles, path), getFile(newFiles, path)),
  );
  const { written = [], removed = [] } = Object.groupBy(changedPaths, (path) =>
    Object.hasOwn(newFiles, path) ? "written" : "removed",
  );
  const writeKey = writeStepKey.bind(null, store, stepRef);
  const [oldManifest, manifest] = [createManifest(previous), createManifest(work)];
  const record = createRecord(work);

  batch(() => {
    for (const path of written) writeKey("content", getFileKey(stepRef, path), newFiles[path]);
    if (!isSameProject(getOtherFiles(previous.passed), getOtherFiles(work.passed))) {
      writeKey("content", getStepKey("passedFiles", stepRef), getOtherFiles(work.passed));
    }
    if (
      oldManifest?.paths.join(":") !== manifest?.paths.join(":") ||
      !isSameProject(oldManifest?.starter, manifest?.starter)
    ) {
      writeKey("manifest", getStepKey("manifest", stepRef), manifest);
    }
    if (JSON.stringify(getStepRecord(store, stepRef)) !== JSON.stringify(record ?? {})) {
      writeKey("record", getStepKey("record", stepRef), record);
    }
    // A plain deletion waits for no pending write, as it is how a student frees space.
    const removalPhase = written.length > 0 ? "cleanup" : "content";
    for (const path of removed) writeKey(removalPhase, getFileKey(stepRef, path), undefined);
    if (!isSameProject(previous.project, work.project)) {
      setEditTime(store, stepRef, work.project, editTime ?? undefined);
    }
  });
}

export function listStepRefs(store: Store): StepRef[] {
  return findStepRefs(store.listKeys(), [
    "record",
    "manifest",
    "sharedCode",
    "sharedProject",
    "answers",
    "cells",
  ]);
}

export function getDueQuestions(store: Store, stepRef: StepRef): string[] | undefined {
  return store.read(getStepKey("dueQuestions", stepRef), Strings);
}

export function setDueQuestions(store: Store, stepRef: StepRef, ids: string[] = []): void {
  if (ids.join() === (getDueQuestions(store, stepRef) ?? []).join()) return;
  store.write(getStepKey("dueQuestions", stepRef), ids.length > 0 ? ids : undefined);
}

export function areQuestionsDone(store: Store, stepRef: StepRef, ids: string[]): boolean {
  return ids.every(
    (id) => store.read(getEntryKey("answers", stepRef, id), ENTRY_SCHEMAS.answers)?.isDone,
  );
}

/**
 * An exercise is complete when its check has passed, and any other step when it has been read.
 * Its `questionIds` must be done too, except for those that the teacher has added since.
 */
export function isStepComplete(
  store: Store,
  stepRef: StepRef,
  hasCheck: boolean,
  questionIds: string[] = [],
): boolean {
  const record = getStepRecord(store, stepRef);
  if (hasCheck ? record.passed === undefined : !record.read) return false;
  const dueIds = questionIds.filter((id) => getDueQuestions(store, stepRef)?.includes(id));
  return areQuestionsDone(store, stepRef, dueIds);
}

/** `needsEditor` is true by default. If it is false, a step that has no code exists too. */
export type StepPredicate = (stepRef: StepRef, needsEditor?: boolean) => boolean;

/** The steps that have answers or cell edits, and no longer exist. */
export function listOrphanedEntrySteps(store: Store, stepExists: StepPredicate): StepRef[] {
  return findStepRefs(store.listKeys(), ["answers", "cells"]).filter(
    (stepRef) => !stepExists(stepRef, false),
  );
}

export function hasOrphanedWork(store: Store, stepExists: StepPredicate): boolean {
  return [listOrphanedCode, listOrphanedEntrySteps].some(
    (listSteps) => listSteps(store, stepExists).length > 0,
  );
}

/** The student's project for every step for which `stepExists` is false. */
export function listOrphanedCode(
  store: Store,
  stepExists: (stepRef: StepRef) => boolean,
): [StepRef, Project][] {
  return listStepRefs(store)
    .filter((stepRef) => !stepExists(stepRef))
    .flatMap((stepRef): [StepRef, Project][] => {
      const work = getStepWork(store, stepRef);
      const project = work.project ?? work.passed ?? getSharedEdit(store, stepRef)?.project;
      return project ? [[stepRef, project]] : [];
    });
}

export function hasUnsavedWork(store: Store): boolean {
  return (
    listUnsavedSteps(store).length > 0 ||
    (store.error.value === "full" && store.assets.unsavedHashes.value.size > 0)
  );
}

export function getStudentName(store: Store): string {
  return store.read("student", v.string()) ?? "";
}

export function saveStudentName(store: Store, name: string): void {
  store.write("student", name);
}
