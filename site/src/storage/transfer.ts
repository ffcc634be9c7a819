/** Exports, imports or deletes all of a student's work. */
import { listAssets } from "../protocol/project";
import { markExported, requestPersistence } from "./backup";
import { SerializationError } from "./errors";
import { collectSteps } from "./exported-steps";
import { type MergeResult, mergeWork } from "./merge";
import type { ExportedSteps } from "./model";
import { saveStudentName } from "./step-work";
import type { Store } from "./store";
import { MAX_WORK_BYTES, serializeWorkFile, type WorkFile } from "./work-file";
import { listStepProjects } from "./work-file-step";

/**
 * Loads the assets that `steps` reference, less those that the browser has lost. If their base64
 * would exceed `maxBytes`, it loads none, and throws an error with `errorCode`.
 */
export async function loadStepAssets(
  store: Store,
  steps: ExportedSteps,
  { maxBytes, errorCode }: { maxBytes: number; errorCode: "export-too-large" | "work-too-large" },
): Promise<Map<string, Uint8Array>> {
  const assetRefs = steps.flatMap(([, step]) => [
    ...listStepProjects(step).flatMap(listAssets),
    ...(step.thumbnail ? [step.thumbnail] : []),
  ]);
  const sizes = new Map(assetRefs.map(({ hash, size }) => [hash, size]));
  const totalBytes = [...sizes.values()].reduce((sum, size) => sum + size, 0);
  if ((totalBytes * 4) / 3 > maxBytes) throw new SerializationError(errorCode, { maxBytes });
  const assets = new Map<string, Uint8Array>();
  for (const hash of sizes.keys()) {
    const blob = await store.assets.load(hash).catch(() => undefined);
    if (blob) assets.set(hash, new Uint8Array(await blob.arrayBuffer()));
  }
  return assets;
}

export interface ExportResult {
  fileName: string;
  /** The files of drafts whose content the browser has lost. */
  missingPaths: string[];
}

/** Passes the work file to `saveFile`. Throws `SerializationError` above `MAX_WORK_BYTES`. */
export async function exportWork(
  store: Store,
  student: string,
  saveFile: (fileName: string, content: Blob) => void,
): Promise<ExportResult> {
  saveStudentName(store, student);
  const fileName = `${student.replace(/[\\/:*?"<>|\p{Cc}]+/gu, "-")}.framelab.json`;
  const exported = new Date().toISOString();
  // A step that passed and was then reset still has code to submit.
  const steps: ExportedSteps = collectSteps(store).map(([stepRef, work]) => [
    stepRef,
    { ...work, project: work.project ?? work.passed },
  ]);
  const limit = { maxBytes: MAX_WORK_BYTES, errorCode: "export-too-large" } as const;
  const assets = await loadStepAssets(store, steps, limit);
  const text = serializeWorkFile({ student, exported, steps, assets });
  // With a text MIME type, the browser may append ".txt" to `fileName`.
  const content = new Blob([text], { type: "application/octet-stream" });
  if (content.size > MAX_WORK_BYTES) throw new SerializationError(limit.errorCode, limit);
  saveFile(fileName, content);
  markExported(store);
  const missingPaths = steps
    .flatMap(([, { project }]) => Object.entries(project ?? {}))
    .flatMap(([path, file]) => (typeof file === "string" || assets.has(file.hash) ? [] : path));
  return { fileName, missingPaths };
}

export async function importWork(store: Store, workFile: WorkFile): Promise<MergeResult> {
  const result = await mergeWork(store, workFile);
  saveStudentName(store, workFile.student);
  requestPersistence(store);
  return result;
}

/** Closes `store`, so the page must be reloaded afterwards. */
export async function clearWork(store: Store): Promise<void> {
  store.clearAndClose();
  if (store.error.value !== "blocked") await store.database.deleteByPrefix(store.keyPrefix);
}
