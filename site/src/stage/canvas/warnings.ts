/** Detects drawing errors for which the browser throws no exception. */
import { reportDrawing } from "../platform/channel";
import { reportWarning } from "../platform/warnings";
import { uncachedColor } from "./argument-readers";
import type { Operation } from "./operations";

const UNRESTORED_SAVE_TASK_COUNT = 30;
const GROWING_PATH_TASK_COUNT = 45;
/** Validating a new string costs far more than assigning it, so later values are only sampled. */
const INITIAL_VALIDATION_COUNT = 500;
const VALIDATIONS_PER_TASK = 4;
const SAMPLING_INTERVAL = 97;

export class ContextUsage {
  saveDepth = 0;
  hasExtendedPath = false;
  hasPaintedPath = false;
  pathGrowthTaskCount = 0;
  private maxSaveDepth = 0;
  private depthGrowthTaskCount = 0;

  endTask(): void {
    if (
      this.saveDepth > this.maxSaveDepth &&
      ++this.depthGrowthTaskCount === UNRESTORED_SAVE_TASK_COUNT
    ) {
      reportWarning("unrestored-save", undefined);
    }
    this.maxSaveDepth = Math.max(this.maxSaveDepth, this.saveDepth);
    if (
      this.hasExtendedPath &&
      this.hasPaintedPath &&
      ++this.pathGrowthTaskCount === GROWING_PATH_TASK_COUNT
    ) {
      reportWarning("growing-path", undefined);
    }
    this.hasExtendedPath = this.hasPaintedPath = false;
  }
}

let usageByCanvas = new WeakMap<object, ContextUsage>();
const usagesInTask = new Set<ContextUsage>();
let remainingValidations = INITIAL_VALIDATION_COUNT;
let valueCount = 0;

export function getContextUsage(context: CanvasRenderingContext2D): ContextUsage {
  reportDrawing();
  const usage = usageByCanvas.get(context.canvas) ?? new ContextUsage();
  usageByCanvas.set(context.canvas, usage);
  usagesInTask.add(usage);
  return usage;
}

/** Resizing or resetting a canvas clears its path and its state stack. */
export function clearContextUsage(canvas: object): void {
  usageByCanvas.delete(canvas);
}

export function evaluateContextUsage(): void {
  for (const usage of usagesInTask) usage.endTask();
  usagesInTask.clear();
  remainingValidations = Math.max(remainingValidations, VALIDATIONS_PER_TASK);
}

export function resetContextUsage(): void {
  usageByCanvas = new WeakMap();
  usagesInTask.clear();
  remainingValidations = INITIAL_VALIDATION_COUNT;
}

/** Reports a warning, and returns true, if `name` is a method of the context. */
export function warnIfMethodOverwritten(name: string): boolean {
  const member = Object.getOwnPropertyDescriptor(CanvasRenderingContext2D.prototype, name);
  if (typeof member?.value !== "function") return false;
  reportWarning("method-overwritten", name);
  return true;
}

/** Called after a string property is assigned. Reports a value that the browser ignored. */
export function validateValue(
  context: object,
  operation: Operation,
  assigned: unknown,
  locationId: number,
) {
  if (remainingValidations <= 0 && ++valueCount % SAMPLING_INTERVAL && !locationId) return;
  const { name, acceptedValues } = operation;
  const value = assigned === uncachedColor ? uncachedColor.text : assigned;
  if (typeof value !== "string" || acceptedValues.has(value)) return;
  remainingValidations--;
  // Changing a number rarely invalidates a string, except for a color's hexadecimal digits.
  const pattern = value[0] === "#" ? value : value.replace(/\d+/g, "0");
  if (acceptedValues.has(pattern) || isAccepted(context, operation, value)) {
    if (acceptedValues.size > INITIAL_VALIDATION_COUNT) acceptedValues.clear();
    acceptedValues.add(value).add(pattern);
  } else {
    reportWarning("ignored-value", name, () => ({ value }), locationId);
  }
}

const isAccepted = (context: object, { name, syntax }: Operation, value: string): boolean =>
  syntax === "keyword" ? Reflect.get(context, name) === value : CSS.supports(syntax, value);
