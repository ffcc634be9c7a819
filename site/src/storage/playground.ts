/** The playground's named projects. Each is a step of the lab `playground`, with a `ProjectInfo`. */
import { batch } from "@preact/signals";
import * as v from "valibot";
import { gettext } from "../i18n";
import type { AssetRef, Project } from "../protocol/project";
import { markUnexported } from "./backup";
import { getEditTime } from "./edit-times";
import { saveVersion } from "./history";
import { COLLECTION_KEY, findStepRefs, formatStepPath, getStepKey } from "./keys";
import { ProjectInfo, type StepRef } from "./model";
import { getStepWork, saveStepWork } from "./step-work";
import type { Store } from "./store";
import { writeStepKey } from "./write-order";

export const PLAYGROUND_SLUG = "playground";
/** The step whose draft was the whole playground in earlier releases. */
export const FIRST_PROJECT_ID = "playground";
const LAST_OPENED_KEY = "last-project";

export interface ProjectSummary {
  id: string;
  name: string;
  /** Milliseconds since 1970, or 0 if unknown. */
  edited: number;
  thumbnail?: AssetRef;
}

export const getProjectRef = (id: string): StepRef => ({ lab: PLAYGROUND_SLUG, step: id });

/** Whose `localStorage` a program sees. A lab's steps share one, and each project has its own. */
export function getProgramScope(stepRef: StepRef): string {
  const hasOwnScope = stepRef.lab === PLAYGROUND_SLUG && stepRef.step !== FIRST_PROJECT_ID;
  return hasOwnScope ? formatStepPath(stepRef) : stepRef.lab;
}

export function readProjectInfo(store: Store, stepRef: StepRef): ProjectInfo | undefined {
  return store.read(getStepKey("projectInfo", stepRef), ProjectInfo);
}

export function saveProjectInfo(store: Store, stepRef: StepRef, change: ProjectInfo): void {
  const info = { created: new Date().toISOString(), ...readProjectInfo(store, stepRef), ...change };
  writeStepKey(store, stepRef, "record", getStepKey("projectInfo", stepRef), info);
}

/** The ids of the projects that have been stored. */
export function listProjectIds(store: Store): string[] {
  return findStepRefs(store.listKeys(), ["record", "manifest", "projectInfo"])
    .filter(({ lab }) => lab === PLAYGROUND_SLUG)
    .map(({ step }) => step);
}

/** Whether `stepRef` is a project that has `ProjectInfo`, or is one of several. */
export function isListedProject(store: Store, stepRef: StepRef): boolean {
  if (stepRef.lab !== PLAYGROUND_SLUG) return false;
  return readProjectInfo(store, stepRef) !== undefined || listProjectIds(store).length > 1;
}

function listOpenableIds(store: Store): string[] {
  const ids = listProjectIds(store);
  return ids.length > 0 ? ids : [FIRST_PROJECT_ID];
}

function summarizeProject(store: Store, id: string): ProjectSummary {
  const stepRef = getProjectRef(id);
  const { name, created = "", thumbnail } = readProjectInfo(store, stepRef) ?? {};
  const editTime = getEditTime(store, stepRef, getStepWork(store, stepRef).project);
  return {
    id,
    name:
      name ?? (id === FIRST_PROJECT_ID ? gettext("My first project") : gettext("Untitled project")),
    edited: editTime ?? (Date.parse(created) || 0),
    thumbnail,
  };
}

/** The last edited comes first. While none is stored, the untouched first project is listed. */
export function listProjects(store: Store): ProjectSummary[] {
  return listOpenableIds(store)
    .map((id) => summarizeProject(store, id))
    .sort((a, b) => b.edited - a.edited);
}

export function getProjectInfo(store: Store, id: string): ProjectSummary | undefined {
  return listOpenableIds(store).includes(id) ? summarizeProject(store, id) : undefined;
}

/** Plain http has no `crypto.randomUUID`. */
export function generateId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(5));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Returns the new project's id. */
export function createProject(store: Store, name: string, project: Project): string {
  const stepRef = getProjectRef(generateId());
  batch(() => {
    markUnexported(store);
    saveStepWork(store, stepRef, { project });
    saveProjectInfo(store, stepRef, { name });
  });
  store.assets.retain(project);
  return stepRef.step;
}

/** `starter` is the content of a project that has no draft yet. */
export function renameProject(store: Store, id: string, name: string, starter: Project): void {
  const stepRef = getProjectRef(id);
  const hasDraft = getStepWork(store, stepRef).project !== undefined;
  batch(() => {
    markUnexported(store, hasDraft);
    if (!hasDraft) saveStepWork(store, stepRef, { project: starter, starter });
    saveProjectInfo(store, stepRef, { name });
  });
}

/** Returns the copy's id. History and program storage are not copied. */
export function duplicateProject(store: Store, id: string, name: string, starter: Project): string {
  const stepRef = getProjectRef(id);
  return batch(() => {
    const copyId = createProject(store, name, getStepWork(store, stepRef).project ?? starter);
    const thumbnail = readProjectInfo(store, stepRef)?.thumbnail;
    saveProjectInfo(store, getProjectRef(copyId), { thumbnail });
    return copyId;
  });
}

/** Resolves to the function that undoes it. Garbage collection deletes the history later. */
export async function deleteProject(store: Store, id: string): Promise<() => void> {
  const stepRef = getProjectRef(id);
  const archiveDraft = () => {
    const { project } = getStepWork(store, stepRef);
    return project && saveVersion(store, stepRef, project, "replaced");
  };
  // History keeps the assets referenced.
  await archiveDraft();
  const [work, info] = [getStepWork(store, stepRef), readProjectInfo(store, stepRef)];
  const editTime = getEditTime(store, stepRef, work.project) ?? null;
  batch(() => {
    const removals = Object.fromEntries(Object.keys(work).map((field) => [field, undefined]));
    saveStepWork(store, stepRef, removals);
    store.write(getStepKey("projectInfo", stepRef), undefined);
    store.write(getStepKey("deletionTime", stepRef), Date.now());
    store.write(COLLECTION_KEY, store.read(COLLECTION_KEY, v.number()) ?? Date.now());
  });
  return () =>
    batch(() => {
      // The id may have been edited since, as the first project or in another tab.
      archiveDraft();
      saveStepWork(store, stepRef, work, editTime);
      if (info) saveProjectInfo(store, stepRef, info);
      if (work.project) store.assets.retain(work.project);
      store.write(getStepKey("deletionTime", stepRef), undefined);
    });
}

/** Does nothing for a project without a draft, or if storage is full. */
export async function saveThumbnail(store: Store, id: string, image: Blob): Promise<void> {
  const stepRef = getProjectRef(id);
  const canSave = () => !store.error.peek() && getStepWork(store, stepRef).project !== undefined;
  if (!canSave()) return;
  const thumbnail = await store.assets.put(new Uint8Array(await image.arrayBuffer()));
  if (canSave()) saveProjectInfo(store, stepRef, { thumbnail });
  else store.assets.discardUnsaved(thumbnail.hash);
}

/** The result is always an id for which `getProjectInfo` is defined. */
export function getLastOpenedId(store: Store): string {
  const id = store.read(LAST_OPENED_KEY, v.string());
  if (id !== undefined && listOpenableIds(store).includes(id)) return id;
  return listProjects(store)[0]?.id ?? FIRST_PROJECT_ID;
}

export function setLastOpenedId(store: Store, id: string): void {
  if (id !== getLastOpenedId(store) || listProjectIds(store).length > 1) {
    store.write(LAST_OPENED_KEY, id);
  }
}
