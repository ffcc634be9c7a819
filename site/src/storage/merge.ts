/** Merges a work file into this browser's work. Of two drafts, the older goes to History. */
import { isSameProject, type Project } from "../protocol/project";
import { getEditTime } from "./edit-times";
import { loadVersions, saveVersion } from "./history";
import { countEntries, mergeEntries } from "./merge-entries";
import type { ExportedStep, ExportedSteps, SharedEdit, StepRef } from "./model";
import {
  FIRST_PROJECT_ID,
  generateId,
  getProjectRef,
  listProjectIds,
  PLAYGROUND_SLUG,
  readProjectInfo,
  saveProjectInfo,
} from "./playground";
import { archiveSharedEdit, getSharedEdit, setSharedEdit } from "./shared-edits";
import { getStepWork, saveStepWork, setDueQuestions } from "./step-work";
import type { Store } from "./store";
import type { WorkFile } from "./work-file";

export interface MergeResult {
  /** Steps whose draft is now the incoming code, or was already. */
  importedCount: number;
  /** Those of them that are playground projects. */
  importedProjectCount: number;
  /** Those of them whose former draft went to History. */
  replacedCount: number;
  /** Steps whose local draft is newer. The incoming code went to History. */
  outdated: ExportedSteps;
  /** Steps whose incoming code was left out, because History cannot be written. */
  skippedCount: number;
  /** The incoming answers and cell edits, all of which were merged. */
  answerCount: number;
  cellCount: number;
}

/** A missing or invalid `timestamp` gives `undefined`. */
function parseTime(timestamp = ""): number | undefined {
  return Date.parse(timestamp) || undefined;
}

async function isIncomingNewer(
  store: Store,
  stepRef: StepRef,
  localProject: Project,
  incoming: ExportedStep,
  exportTime: number | undefined,
): Promise<boolean> {
  const [localTime, incomingTime] = [
    getEditTime(store, stepRef, localProject),
    parseTime(incoming.edited),
  ];
  if (localTime !== undefined && incomingTime !== undefined) return incomingTime > localTime;
  // The export of a step that was reset repeats `passed` as `project`, which is no draft.
  if (isSameProject(incoming.project, incoming.passed) && incoming.starter === undefined)
    return false;
  const versions = await loadVersions(store, stepRef);
  // This browser has had the incoming code, and the student has changed it since.
  if (versions.some(({ project }) => isSameProject(project, incoming.project))) return false;
  const localEstimate = localTime ?? versions[0]?.time ?? Number.POSITIVE_INFINITY;
  return (incomingTime ?? exportTime ?? 0) > localEstimate;
}

function mergeProgress(
  store: Store,
  stepRef: StepRef,
  incoming: ExportedStep,
  prefersIncoming: boolean,
): void {
  const local = getStepWork(store, stepRef);
  // The questions that are due are those that the step had where it was completed.
  if (!local.passed && (incoming.passed || (incoming.read && !local.read))) {
    setDueQuestions(store, stepRef, incoming.dueQuestions);
  }
  saveStepWork(store, stepRef, {
    passed: prefersIncoming ? (incoming.passed ?? local.passed) : (local.passed ?? incoming.passed),
    read: local.read || incoming.read,
    hints: Math.max(local.hints ?? 0, incoming.hints ?? 0) || undefined,
  });
}

/** Resolves to false if `incoming` was left out, because History cannot be written. */
async function mergeSharedEdit(
  store: Store,
  stepRef: StepRef,
  incoming: SharedEdit,
): Promise<boolean> {
  const local = getSharedEdit(store, stepRef);
  if (local && !isSameProject(local.project, incoming.project)) {
    if (Date.parse(local.edited) >= Date.parse(incoming.edited)) {
      return archiveSharedEdit(store, stepRef, incoming);
    }
    if (!(await archiveSharedEdit(store, stepRef, local))) return false;
  }
  setSharedEdit(store, stepRef, incoming);
  return true;
}

/** A playground project is matched by its creation time, and never replaces a different project. */
function findLocalRef(store: Store, stepRef: StepRef, { created }: ExportedStep): StepRef {
  if (stepRef.lab !== PLAYGROUND_SLUG || created === undefined) return stepRef;
  const localCreated = readProjectInfo(store, stepRef)?.created;
  if (localCreated === created) return stepRef;
  // Only first projects share an id, so only a first project is ever stored under another.
  const movedRef = listProjectIds(store)
    .map(getProjectRef)
    .find(
      (ref) =>
        readProjectInfo(store, ref)?.created === created &&
        [ref.step, stepRef.step].includes(FIRST_PROJECT_ID),
    );
  return movedRef ?? (localCreated === undefined ? stepRef : getProjectRef(generateId()));
}

function mergeProjectInfo(
  store: Store,
  stepRef: StepRef,
  incoming: ExportedStep,
  prefersIncoming: boolean,
): void {
  if (stepRef.lab !== PLAYGROUND_SLUG || !(incoming.name ?? incoming.created)) return;
  const local = readProjectInfo(store, stepRef) ?? {};
  const [first, second] = prefersIncoming ? [incoming, local] : [local, incoming];
  saveProjectInfo(store, stepRef, {
    name: first.name ?? second.name,
    created: local.created ?? incoming.created,
    thumbnail: first.thumbnail ?? second.thumbnail,
  });
}

interface MergeOptions {
  /** The incoming code becomes the draft even where the local draft is newer. */
  prefersIncoming?: boolean;
  /** The same, and it counts as edited now. */
  overwrites?: boolean;
}

export async function mergeWork(
  store: Store,
  { steps, exported, assets }: Omit<WorkFile, "student">,
  { overwrites = false, prefersIncoming = overwrites }: MergeOptions = {},
): Promise<MergeResult> {
  const result: MergeResult = {
    importedCount: 0,
    importedProjectCount: 0,
    replacedCount: 0,
    outdated: [],
    skippedCount: 0,
    ...countEntries(steps),
  };
  const exportTime = parseTime(exported);

  /** Resolves to the draft that is current afterwards, or to `skipped`. */
  async function mergeDraft(stepRef: StepRef, incoming: ExportedStep) {
    const { project, starter } = incoming;
    const localProject = getStepWork(store, stepRef).project;
    if (!project) return "local";
    if (!isSameProject(project, localProject)) {
      // A time in the future, from a wrong clock, would take precedence over every later edit.
      const editTime = parseTime(incoming.edited) ?? exportTime;
      const time = overwrites ? Date.now() : editTime && Math.min(editTime, Date.now());
      if (localProject) {
        if (
          !prefersIncoming &&
          !(await isIncomingNewer(store, stepRef, localProject, incoming, exportTime))
        ) {
          if (!(await saveVersion(store, stepRef, project, "imported"))) return "skipped";
          result.outdated.push([stepRef, incoming]);
          return "local";
        }
        if (!(await saveVersion(store, stepRef, localProject, "replaced"))) return "skipped";
        result.replacedCount++;
      }
      saveStepWork(store, stepRef, { project, starter }, time ?? null);
    }
    result.importedCount++;
    if (stepRef.lab === PLAYGROUND_SLUG) result.importedProjectCount++;
    return "incoming";
  }

  for (const [hash, bytes] of assets ?? []) await store.assets.put(bytes, hash);
  for (const [incomingRef, incoming] of steps) {
    const stepRef = findLocalRef(store, incomingRef, incoming);
    const outcome = await mergeDraft(stepRef, incoming);
    mergeProgress(store, stepRef, incoming, outcome === "incoming");
    mergeEntries(store, stepRef, incoming);
    mergeProjectInfo(store, stepRef, incoming, outcome === "incoming");
    const hasMergedEdit =
      !incoming.shared || (await mergeSharedEdit(store, stepRef, incoming.shared));
    if (outcome === "skipped" || !hasMergedEdit) result.skippedCount++;
  }
  return result;
}
