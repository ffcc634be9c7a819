/** The payloads of `tool` messages. py_src/framelab/stage/tools/tool_session.py handles them. */
import * as v from "valibot";
import type { Command } from "./messages";

export type Pace = Omit<Extract<Command, { type: "pace" }>, "type">;

/** Line numbers, by file. A file that has none is omitted. */
export type Breakpoints = Readonly<Record<string, number[]>>;

export interface ToolSettings extends Pace {
  breakpoints: Breakpoints;
  /** The paths of variable rows. */
  expandedPaths: string[];
  plottedPaths: string[];
  /** If true, tracing must add little to the work of a frame. */
  isMeterShown: boolean;
  /** Draws the first frame without waiting for the display, so that a new run does not flicker. */
  drawImmediately?: boolean;
}

/** `finish` runs to the end of the frame, ignoring breakpoints, and pauses there. */
export type DebugAction = "over" | "into" | "continue" | "finish";

/** Commands have no response. */
export type ToolCommand =
  | { type: "open"; settings: ToolSettings }
  | { type: "close" }
  | { type: "debug"; action: DebugAction }
  /** Equivalent to a click at (x, y) on the first canvas. */
  | { type: "pick"; x: number; y: number };

/** The parameters of each request type. */
export interface ToolRequests {
  /** Also shows that history entry's image on the stage. Null selects the current state. */
  inspect: { entryId: number | null };
  evaluate: { code: string };
  /** `owner` is a dotted name, or empty for the variables of `file`. Null is the console's scope. */
  names: { file: string | null; owner: string };
  modules: Record<never, never>;
  /** `path` is a dotted name that begins with a module. The program need not have run. */
  members: { path: string };
  syntax: { file: string; code: string };
  /**
   * Applies `code`, which differs only in number or color literals, to the running `file`.
   * The response is sent once the program has read those literals, or has skipped them.
   */
  tweak: { file: string; code: string };
}

const text = v.pipe(v.string(), v.maxLength(5000));
const number = v.pipe(v.number(), v.finite());
const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const createListSchema = <Item extends v.GenericSchema>(item: Item) =>
  v.pipe(v.array(item), v.maxLength(1000));

const VariableRow = v.object({
  path: text,
  name: text,
  depth: count,
  text,
  kind: v.picklist(["plain", "number", "group"]),
});
export type VariableRow = v.InferOutput<typeof VariableRow>;
const VariableRows = createListSchema(VariableRow);

/** Times are in milliseconds on the program's clock. */
const InspectorState = v.object({
  variables: VariableRows,
  plots: v.record(text, createListSchema(v.tuple([number, v.nullable(number)]))),
  /** Oldest first. */
  history: createListSchema(v.object({ id: count, time: number })),
  /** Work is in real milliseconds per frame. */
  meter: v.nullable(
    v.object({ fps: number, averageWorkMs: number, workMs: createListSchema(number) }),
  ),
  /** Where the debugger has paused the program. `callStack` is innermost first. */
  pause: v.nullable(
    v.object({
      file: text,
      line: count,
      callStack: createListSchema(text),
      locals: VariableRows,
      /** The globals of `file`. Null for the script, whose globals are `variables`. */
      moduleVariables: v.nullable(VariableRows),
    }),
  ),
  canPauseAtLine: v.boolean(),
});
export type InspectorState = v.InferOutput<typeof InspectorState>;

const errorFields = { message: text, advice: text };
/** The browser's `window` has over a thousand members. */
const Completions = v.pipe(
  v.array(v.object({ name: text, signature: text, help: text })),
  v.maxLength(3000),
);

/** The stage responds with null instead if the run's state does not allow the request. */
export const RESPONSE_SCHEMAS = {
  inspect: InspectorState,
  evaluate: v.object({ result: text, error: v.nullable(v.object(errorFields)) }),
  names: Completions,
  modules: createListSchema(text),
  members: Completions,
  syntax: v.object({
    error: v.nullable(v.object({ line: count, from: count, to: count, ...errorFields })),
  }),
  tweak: v.boolean(),
} satisfies Record<keyof ToolRequests, v.GenericSchema>;
export type ToolResponse<Type extends keyof ToolRequests> = v.InferOutput<
  (typeof RESPONSE_SCHEMAS)[Type]
>;

export const ToolEvent = v.variant("type", [
  v.object({ type: v.literal("response"), id: count, value: v.unknown() }),
  /** The program has stepped or paused, so the inspector state is stale. */
  v.object({ type: v.literal("changed") }),
  /** In the coordinates of the canvas under the pointer. */
  v.object({
    type: v.literal("pointer"),
    position: v.nullable(v.object({ x: number, y: number })),
  }),
  /** `location` is null if no traced shape is at that point. */
  v.object({
    type: v.literal("picked"),
    location: v.nullable(v.object({ file: text, line: count })),
  }),
]);
export type ToolEvent = v.InferOutput<typeof ToolEvent>;
