/** A step in a work file. Each project is written as its main.py, and its other files beside that. */
import * as v from "valibot";
import { getMainCode, MAIN_FILE, type Project } from "../protocol/project";
import {
  createMapSchema,
  ENTRY_SCHEMAS,
  type ExportedStep,
  Files,
  getOtherFiles,
  joinProject,
  ProjectInfo,
  StepRecord,
  Strings,
  Timestamp,
} from "./model";
import { expectProjectError } from "./project-errors";
import { assertValidProject, normalizePath } from "./project-rules";

const EPOCH = "1970-01-01T00:00:00.000Z";

/** An invalid optional field is dropped, so that it does not prevent the import of the code. */
const dropIfInvalid = <T>(schema: v.GenericSchema<unknown, T | undefined>) =>
  v.fallback(v.optional(schema), undefined);

function areValidFiles(files: Project): boolean {
  try {
    assertValidProject({ ...files, [MAIN_FILE]: "" });
    return true;
  } catch (error) {
    return !expectProjectError(error);
  }
}

const ValidFiles = v.pipe(
  v.custom<object>((input) => {
    const parsed = v.safeParse(Files, input);
    return parsed.success && areValidFiles(parsed.output);
  }),
  Files,
  v.transform(
    (files): Project =>
      Object.fromEntries(Object.entries(files).map(([path, file]) => [normalizePath(path), file])),
  ),
);

/** An invalid entry is dropped alone. */
const createEntriesSchema = <T>(schema: v.GenericSchema<unknown, T>) =>
  v.pipe(
    createMapSchema(dropIfInvalid(schema)),
    v.transform(
      (entries): Record<string, T> =>
        Object.fromEntries(
          [...entries].flatMap(([id, entry]) => (entry && /^[^:]+$/.test(id) ? [[id, entry]] : [])),
        ),
    ),
  );

const EncodedStep = v.object({
  code: dropIfInvalid(v.string()),
  files: dropIfInvalid(ValidFiles),
  starter: dropIfInvalid(v.string()),
  starterFiles: dropIfInvalid(ValidFiles),
  passed: dropIfInvalid(v.string()),
  passedFiles: dropIfInvalid(ValidFiles),
  read: dropIfInvalid(StepRecord.entries.read),
  hints: dropIfInvalid(StepRecord.entries.hints),
  edited: dropIfInvalid(Timestamp),
  shared: dropIfInvalid(
    v.object({
      code: v.string(),
      files: dropIfInvalid(ValidFiles),
      edited: v.fallback(Timestamp, EPOCH),
    }),
  ),
  answers: dropIfInvalid(createEntriesSchema(ENTRY_SCHEMAS.answers)),
  cells: dropIfInvalid(createEntriesSchema(ENTRY_SCHEMAS.cells)),
  dueQuestions: dropIfInvalid(Strings),
  name: dropIfInvalid(ProjectInfo.entries.name),
  created: dropIfInvalid(ProjectInfo.entries.created),
  thumbnail: dropIfInvalid(ProjectInfo.entries.thumbnail),
});
type EncodedStep = v.InferOutput<typeof EncodedStep>;

function decodeStep(step: EncodedStep): ExportedStep {
  const { code, files, starter, starterFiles, passed, passedFiles, shared, ...rest } = step;
  return {
    project: joinProject(code, files),
    starter: joinProject(starter, starterFiles),
    passed: joinProject(passed, passedFiles),
    shared: shared && {
      project: { ...shared.files, [MAIN_FILE]: shared.code },
      edited: shared.edited,
    },
    ...rest,
  };
}

export function encodeStep(step: ExportedStep): Partial<EncodedStep> {
  const { project, starter, passed, shared, ...rest } = step;
  return {
    code: project && getMainCode(project),
    files: getOtherFiles(project),
    starter: starter && getMainCode(starter),
    starterFiles: getOtherFiles(starter),
    passed: passed && getMainCode(passed),
    passedFiles: getOtherFiles(passed),
    ...rest,
    shared: shared && {
      code: getMainCode(shared.project),
      files: getOtherFiles(shared.project),
      edited: shared.edited,
    },
  };
}

export const UntouchedStep = v.pipe(
  EncodedStep,
  v.transform((step) => decodeStep(step)),
);
/** Its `files` are not dropped, as the rest of the draft would be imported as if it were whole. */
export const StepWithCode = v.pipe(
  v.object({ ...EncodedStep.entries, code: v.string(), files: v.optional(ValidFiles) }),
  v.transform((step) => decodeStep(step)),
);

export function listStepProjects({ project, starter, passed, shared }: ExportedStep): Project[] {
  return [project, starter, passed, shared?.project].filter((entry) => entry !== undefined);
}

export function needsVersion2(step: ExportedStep): boolean {
  return (
    listStepProjects(step).some(getOtherFiles) ||
    Boolean(step.name ?? step.created ?? step.answers ?? step.cells)
  );
}
