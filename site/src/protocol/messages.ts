/** Every message between the page and the stage. The page validates its input, which is untrusted. */

import * as v from "valibot";
import type { Runtime } from "./page-data";
import { MAIN_FILE, type Project } from "./project";
import type { Size } from "./window-size";

/** Runs one cell of a project from `createCellProject`. */
export interface CellRequest {
  index: number;
  /** For `random`, unless an earlier cell has set its own. */
  seed: number;
  /** It has run before, and runs again only for the cells below it. Its waits take no time. */
  isReplay: boolean;
  /** Its error does not cancel the requests after it. */
  mayFail: boolean;
  /** For `play`: the answers to its `input()`. */
  inputs?: string[];
}

export interface Program {
  project: Project;
  /** HTML that replaces the default canvas. */
  stage: string | null;
  /** The initial items of the program's `localStorage`. */
  storage?: Record<string, string>;
  /** Code from a link gets a stage of its own, without the lab's `network` hosts. */
  untrusted?: boolean;
  /** Pause once the first frame is drawn. */
  paused?: boolean;
  /** Settings of the open tools, such as breakpoints. Omitted while all tools are closed. */
  tools?: object;
  /** For `play`: the answers to `input()`, and whether a turtle may finish after the last frame. */
  playOptions?: { inputs: string[]; waitsForDrawing: boolean };
  /** They run in order, after the script. */
  cells?: CellRequest[];
}

export type Command =
  | { type: "run"; program: Program }
  /** Runs on the virtual clock, as fast as it can. */
  | { type: "play"; program: Program; frames: number }
  | { type: "check"; program: Program; check: string }
  /** Adds `cells` to the current run. `project` differs only in cells that have not run. */
  | { type: "continue-cells"; project: Project; cells: CellRequest[] }
  | { type: "stop" }
  | { type: "answer"; text: string }
  | { type: "key"; key: string; code: string; down: boolean }
  | { type: "pause" }
  | { type: "resume" }
  | { type: "step" }
  /** `speed` 1 is real time. A null `rate` is the display's refresh rate. */
  | { type: "pace"; speed: number; rate: number | "uneven" | null }
  /** Declared, with their responses, in tool-messages.ts. */
  | { type: "tool"; request: object }
  | { type: "screenshot"; maxLength?: number }
  | { type: "record"; seconds: number };

const text = v.pipe(v.string(), v.maxLength(200_000));
const count = v.pipe(v.number(), v.integer(), v.minValue(0));

const parameters = v.record(text, v.union([text, v.number()]));
export type MessageParameters = v.InferOutput<typeof parameters>;

/** py_src/framelab/core/problem.py declares the same shape. */
export const Problem = v.object({
  /** A hint is about something that the browser ignores silently. */
  kind: v.picklist(["error", "hint"]),
  /** Callers branch on these two. `message` and `advice` are only for display. */
  code: text,
  parameters,
  /** For an error, Python's own last line: `NameError: name 'x' is not defined`. */
  message: text,
  /** A plain sentence and the fix, with code in backticks. May be empty. */
  advice: text,
  /** The file and the line to mark in the editor. Lines count from 1. */
  file: v.optional(text, MAIN_FILE),
  line: v.nullable(count),
  /** The student's own calls, outermost first. */
  frames: v.pipe(
    v.array(v.object({ file: text, line: count, function: text, source: text })),
    v.maxLength(100),
  ),
});
export type Problem = v.InferOutput<typeof Problem>;

/** py_src/framelab/core/verdict.py declares the same shape, and explains the codes. */
export const Verdict = v.object({
  code: v.picklist(["passed", "failed", "check-error", "stopped", "aborted"]),
  parameters,
  /** Why it failed: what was expected and what happened, with code in backticks. */
  message: text,
});
export type Verdict = v.InferOutput<typeof Verdict>;

export const MAX_WRITTEN_FILE_COUNT = 200;
/** `name` is relative to the working directory. `content` is null if it exceeds a project's limits. */
const WrittenFile = v.object({ name: text, size: count, content: v.nullable(v.blob()) });
export type WrittenFile = v.InferOutput<typeof WrittenFile>;

export const Report = v.variant("type", [
  v.object({
    type: v.literal("status"),
    /** `finished`: no task, timer or listener can call the program again. */
    status: v.picklist(["running", "paused", "finished", "stopped"]),
  }),
  v.object({ type: v.literal("output"), stream: v.picklist(["out", "err"]), text }),
  v.object({ type: v.literal("problem"), problem: Problem }),
  /** A value's rich form. `content` is base64 for PNG and JPEG. `description` is its text alternative. */
  v.object({
    type: v.literal("display"),
    format: v.picklist(["image/png", "image/jpeg", "image/svg+xml", "text/html"]),
    content: v.pipe(v.string(), v.maxLength(8_000_000)),
    description: text,
    /** Replaces the earlier display that has this id. */
    id: v.optional(count),
  }),
  /** The program waits in `input()` for an `answer`. */
  v.object({ type: v.literal("input"), prompt: text }),
  /** The output between `running` and the next `running` is this cell's. */
  v.object({
    type: v.literal("cell"),
    index: count,
    state: v.picklist(["running", "finished", "failed"]),
    /** The `repr` of its last expression, unless that is None or has a rich form. */
    value: v.nullish(text),
    /** For `play`: it has used its `inputs`. */
    hasReadInput: v.optional(v.boolean()),
  }),
  /** Sent once, when the run first draws on a canvas or changes an element. */
  v.object({ type: v.literal("draws") }),
  v.object({ type: v.literal("verdict"), verdict: Verdict }),
  /** The size of what the stage shows, in CSS pixels. */
  v.object({ type: v.literal("size"), width: count, height: count }),
  /** All of the program's `localStorage`, after a change. */
  v.object({ type: v.literal("storage"), items: v.record(v.string(), v.string()) }),
  /** All the files that this run has created or changed, after a change. A check reports none. */
  v.object({
    type: v.literal("files"),
    files: v.pipe(v.array(WrittenFile), v.maxLength(MAX_WRITTEN_FILE_COUNT)),
  }),
  v.object({ type: v.literal("listens-for-keys") }),
  v.object({ type: v.literal("tool"), payload: v.unknown() }),
  /** Escape is `leave`, and Ctrl/Cmd+Enter is `run`. */
  v.object({ type: v.literal("shortcut"), action: v.picklist(["leave", "run"]) }),
  /** The response to `screenshot` and `record`. `blob` is null if there is no canvas. */
  v.object({ type: v.literal("capture"), blob: v.nullable(v.blob()) }),
]);
export type Report = v.InferOutput<typeof Report>;
export type Display = Extract<Report, { type: "display" }>;

/** A `run`, `check` or `play` command. Each ends the previous job. */
export type Job = Extract<Command, { program: Program }>;
export type LabFiles = [name: string, content: Uint8Array<ArrayBuffer>][];

export type ToStage =
  | { type: "runtime"; part: keyof Runtime; content: Blob }
  /** The memory snapshot. `content` is undefined on a first visit. */
  | { type: "snapshot"; content: Blob | undefined }
  | {
      type: "resources";
      files: LabFiles;
      wheels: LabFiles;
      modules: string[];
      catalogJson?: string;
    }
  /** The response to `needs-assets`, by hash. It omits an asset that could not be loaded. */
  | { type: "assets"; contents: Map<string, Blob> }
  | { type: "ping" }
  /** Sent before each job, and whenever it changes. */
  | { type: "window-size"; windowSize: Size; minIframeSize: Size }
  | { type: "command"; run: number; command: Command };

export const FromStage = v.variant("type", [
  v.object({ type: v.literal("ready") }),
  v.object({ type: v.literal("boot-failed"), reason: text }),
  v.object({ type: v.literal("needs-library") }),
  v.object({ type: v.literal("needs-library-source") }),
  /** The job with id `run` waits for the assets that this iframe has not received yet. */
  v.object({ type: v.literal("needs-assets"), run: count, hashes: v.array(text) }),
  v.object({ type: v.literal("needs-module"), name: text }),
  v.object({ type: v.literal("pong") }),
  /** The last run made irreversible changes, so the job with id `run` needs a new iframe. */
  v.object({ type: v.literal("restart-required"), run: count }),
  v.object({ type: v.literal("crashed"), problem: Problem }),
  v.object({ type: v.literal("report"), run: count, report: Report }),
]);
export type FromStage = v.InferOutput<typeof FromStage>;
