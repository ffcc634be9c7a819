/** The work file that a student exports, imports elsewhere, or submits. py_src/framelab/core/work_file.py reads it too. */
import * as v from "valibot";
import { decodeBase64, encodeBase64 } from "./base64";
import { SerializationError } from "./errors";
import { hashBytes } from "./hash";
import { createMapSchema, type ExportedSteps } from "./model";
import { encodeStep, needsVersion2, StepWithCode, UntouchedStep } from "./work-file-step";

const FORMAT = "framelab-work";
const VERSION = 2;
/** The same limit as `framelab grade` has. V8's longest string is only 7% longer. */
export const MAX_WORK_BYTES = 500_000_000;

export interface WorkFile {
  student: string;
  /** An ISO 8601 timestamp. */
  exported?: string;
  steps: ExportedSteps;
  /** The content of the assets that `steps` reference, by hash. */
  assets?: Map<string, Uint8Array>;
}

const Header = v.object({
  format: v.literal(FORMAT),
  version: v.pipe(
    v.union([v.number(), v.boolean(), v.pipe(v.string(), v.decimal())]),
    v.transform(Number),
  ),
});
const Body = v.object({
  student: v.optional(v.string(), ""),
  exported: v.optional(v.string()),
  labs: createMapSchema(
    v.object({
      steps: createMapSchema(StepWithCode),
      /** Progress, answers and cell edits of the steps that have no draft. */
      untouched: v.fallback(createMapSchema(v.fallback(UntouchedStep, {})), new Map()),
    }),
  ),
  assets: v.optional(createMapSchema(v.string())),
});

/** Writes version 1 if that can hold the work, so that earlier releases can read the file. */
export function serializeWorkFile({ student, exported, steps, assets }: WorkFile): string {
  const labs = [...Map.groupBy(steps, ([stepRef]) => stepRef.lab)].map(([lab, entries]) => {
    const selectSteps = (hasCode: boolean) =>
      Object.fromEntries(
        entries
          .filter(([, work]) => (work.project !== undefined) === hasCode)
          .map(([stepRef, work]) => [stepRef.step, encodeStep(work)]),
      );
    return [lab, { steps: selectSteps(true), untouched: selectSteps(false) }];
  });
  const encodedAssets = [...(assets ?? [])].map(([hash, bytes]) => [hash, encodeBase64(bytes)]);
  const file = {
    format: FORMAT,
    version: steps.some(([, work]) => needsVersion2(work)) ? VERSION : 1,
    student,
    exported,
    labs: Object.fromEntries(labs),
    assets: encodedAssets.length > 0 ? Object.fromEntries(encodedAssets) : undefined,
  };
  return JSON.stringify(file, null, 2);
}

function decodeAssets(fileName: string, encodedAssets: Map<string, string>): WorkFile["assets"] {
  const entries = [...encodedAssets].map(([hash, base64]): [string, Uint8Array] => {
    const bytes = decodeBase64(base64);
    if (bytes && hashBytes(bytes) === hash) return [hash, bytes];
    throw new SerializationError("file-field-invalid", { fileName, path: `assets.${hash}` });
  });
  return new Map(entries);
}

/** Invalid UTF-8 is rejected, because decoding it would replace characters of the code. */
async function parseJsonFile(file: File): Promise<unknown> {
  const bytes = await file.arrayBuffer();
  try {
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch {
    const isWorkFile = new TextDecoder().decode(bytes).includes(FORMAT);
    const code = isWorkFile ? "file-corrupt" : "file-format-unknown";
    throw new SerializationError(code, { fileName: file.name });
  }
}

export async function readWorkFile(file: File): Promise<WorkFile> {
  const fileName = file.name;
  if (file.size > MAX_WORK_BYTES) {
    throw new SerializationError("file-too-large", { fileName, maxBytes: MAX_WORK_BYTES });
  }
  const json = await parseJsonFile(file);
  const header = v.safeParse(Header, json);
  if (!header.success) throw new SerializationError("file-format-unknown", { fileName });
  if (header.output.version > VERSION) {
    throw new SerializationError("file-version-unsupported", { fileName });
  }
  const body = v.safeParse(Body, json);
  if (!body.success) {
    const path = v.getDotPath(body.issues[0]);
    throw new SerializationError("file-field-invalid", { fileName, path });
  }
  const { student, exported, labs, assets } = body.output;
  const steps = [...labs].flatMap(
    ([lab, { steps, untouched }]): ExportedSteps =>
      [...untouched, ...steps].map(([step, work]) => [{ lab, step }, work]),
  );
  return { student, exported, steps, assets: assets && decodeAssets(fileName, assets) };
}
