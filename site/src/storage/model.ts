import * as v from "valibot";
import { type AssetRef, MAIN_FILE, omitFiles, type Project } from "../protocol/project";

/** The maximum size of the code that a link or an opened file may hold, in bytes of UTF-8. */
export const MAX_CODE_BYTES = 200_000;

export interface StepRef {
  /** The lab's slug. */
  lab: string;
  /** The step's id, or a playground project's. */
  step: string;
}

export interface StepWork {
  /** The draft. It is absent while the step is untouched, so that it follows the teacher's starter. */
  project?: Project;
  /** The starter that `project` was edited from. */
  starter?: Project;
  /** The last project that passed the check. */
  passed?: Project;
  /** The student has moved on from this step. */
  read?: boolean;
  /** The number of revealed hints. */
  hints?: number;
}

const Count = v.pipe(v.number(), v.integer(), v.minValue(0));

/** `StepWork` as every release stores it, with only the main.py of each project. */
export const StepRecord = v.object({
  code: v.optional(v.string()),
  starter: v.optional(v.string()),
  passed: v.optional(v.string()),
  read: v.optional(v.boolean()),
  hints: v.optional(Count),
});
export type StepRecord = v.InferOutput<typeof StepRecord>;

export const Timestamp = v.pipe(
  v.string(),
  v.check((text) => !Number.isNaN(Date.parse(text))),
);

/** Valibot's `record` drops the keys `constructor` and `prototype`, which are valid ids and paths. */
export const createMapSchema = <T>(value: v.GenericSchema<unknown, T>) =>
  v.pipe(
    v.custom<object>((input) => input?.constructor !== Array && Object(input) === input),
    v.transform((input) => new Map(Object.entries(input))),
    v.map(v.string(), value),
  );

const Asset: v.GenericSchema<unknown, AssetRef> = v.object({
  hash: v.pipe(v.string(), v.regex(/^[0-9a-f]{64}$/)),
  size: Count,
});
export const FileContent = v.union([v.string(), Asset]);
export const Files = v.pipe(
  createMapSchema(FileContent),
  v.transform((files): Project => Object.fromEntries(files)),
);

/** The files other than main.py, or `undefined` if there are none. */
export function getOtherFiles(project: Project | undefined): Project | undefined {
  return project && Object.keys(project).length > 1 ? omitFiles(project, [MAIN_FILE]) : undefined;
}

export function joinProject(code: string | undefined, files?: Project): Project | undefined {
  return code === undefined ? undefined : { ...files, [MAIN_FILE]: code };
}

/** A project from a link, as the student has edited it. */
export interface SharedEdit {
  project: Project;
  /** An ISO 8601 timestamp. */
  edited: string;
}

/** What a playground project has beside its work. */
export const ProjectInfo = v.object({
  name: v.optional(v.string()),
  /** It identifies the project across browsers, whose first projects all have one id. */
  created: v.optional(Timestamp),
  thumbnail: v.optional(Asset),
});
export type ProjectInfo = v.InferOutput<typeof ProjectInfo>;

export const Strings = v.array(v.string());

const SavedAnswer = v.object({
  /** The prompt, the kind, the options and the ids of the step's other questions, at the time. */
  question: v.string(),
  kind: v.picklist(["choice", "choices", "number", "text", "written"]),
  options: Strings,
  siblingIds: Strings,
  /** The text of each selected option, or else the typed text. */
  response: Strings,
  isSubmitted: v.boolean(),
  /** It counts towards progress. `framelab grade` marks `response` itself. */
  isDone: v.boolean(),
  first: v.optional(v.object({ response: Strings, time: Timestamp })),
  attemptCount: Count,
  edited: Timestamp,
});
export type SavedAnswer = v.InferOutput<typeof SavedAnswer>;

const CellEdit = v.object({
  /** The teacher's code, and the cell's index, at the time. */
  original: v.string(),
  index: Count,
  code: v.string(),
  edited: Timestamp,
});
export type CellEdit = v.InferOutput<typeof CellEdit>;

export type EntryKind = "answers" | "cells";
export type Entry<K extends EntryKind> = { answers: SavedAnswer; cells: CellEdit }[K];
export const ENTRY_SCHEMAS: { [K in EntryKind]: v.GenericSchema<unknown, Entry<K>> } = {
  answers: SavedAnswer,
  cells: CellEdit,
};
export type StepEntries = { [K in EntryKind]?: Record<string, Entry<K>> };

/** All that is stored for a step, except for its history. */
export interface ExportedStep extends StepWork, ProjectInfo, StepEntries {
  dueQuestions?: string[];
  /** When `project` was last edited, in ISO 8601. */
  edited?: string;
  shared?: SharedEdit;
}
export type ExportedSteps = [StepRef, ExportedStep][];
