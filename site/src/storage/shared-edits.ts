/** Each step's latest edit to a project from a link. It is not the draft, and never runs automatically. */
import { batch } from "@preact/signals";
import * as v from "valibot";
import { getMainCode, isSameProject, MAIN_FILE, type Project } from "../protocol/project";
import { saveVersion } from "./history";
import { getStepKey } from "./keys";
import { Files, getOtherFiles, type SharedEdit, type StepRef, Timestamp } from "./model";
import type { Store } from "./store";
import { writeStepKey } from "./write-order";

const SharedProject = v.object({ project: Files, edited: Timestamp });
const SharedCode = v.pipe(
  v.object({ code: v.string(), edited: Timestamp }),
  v.transform(({ code, edited }): SharedEdit => ({ project: { [MAIN_FILE]: code }, edited })),
);

/** Newest first. There are two if an earlier release has written `sharedCode` beside a project. */
function listSharedEdits(store: Store, stepRef: StepRef): SharedEdit[] {
  return [
    store.read(getStepKey("sharedCode", stepRef), SharedCode),
    store.read(getStepKey("sharedProject", stepRef), SharedProject),
  ]
    .filter((edit) => edit !== undefined)
    .sort((a, b) => Date.parse(b.edited) - Date.parse(a.edited));
}

export function getSharedEdit(store: Store, stepRef: StepRef): SharedEdit | undefined {
  return listSharedEdits(store, stepRef)[0];
}

/** `undefined` removes the record. */
export function setSharedEdit(store: Store, stepRef: StepRef, edit: SharedEdit | undefined): void {
  const [, superseded] = listSharedEdits(store, stepRef);
  if (superseded) archiveSharedEdit(store, stepRef, superseded);
  const codeKey = getStepKey("sharedCode", stepRef);
  const projectKey = getStepKey("sharedProject", stepRef);
  const [key, value, unusedKey] = getOtherFiles(edit?.project)
    ? [projectKey, edit, codeKey]
    : [codeKey, edit && { code: getMainCode(edit.project), edited: edit.edited }, projectKey];
  batch(() => {
    writeStepKey(store, stepRef, "content", key, value);
    writeStepKey(store, stepRef, "cleanup", unusedKey, undefined);
  });
}

/** Resolves to false if History cannot be written. */
export function archiveSharedEdit(
  store: Store,
  stepRef: StepRef,
  { project, edited }: SharedEdit,
): Promise<boolean> {
  return saveVersion(store, stepRef, project, "shared-edit", Date.parse(edited));
}

/** A stored edit other than `previous` belongs to another link, and moves to History. */
export function saveSharedEdit(
  store: Store,
  stepRef: StepRef,
  previous: Project,
  project: Project,
): void {
  const stored = getSharedEdit(store, stepRef);
  if (!isSameProject(stored?.project, previous)) {
    if (stored) archiveSharedEdit(store, stepRef, stored);
    store.assets.retain(project);
  }
  setSharedEdit(store, stepRef, { project, edited: new Date().toISOString() });
}
