/** Runs a Python task on each requested animation frame, timer or submitted job. */

import { resetChunkSize } from "../canvas/chunked-replay";
import { flushQueue } from "../canvas/replay";
import { processPendingResizes } from "../canvas/sizes";
import { evaluateContextUsage } from "../canvas/warnings";
import { dispatchImageLoads, dispatchLoadIfAwaited, waitForPendingLoads } from "../dom/loading";
import { reportCrash } from "../platform/crashes";
import {
  clearTimeout,
  now,
  queueMicrotask,
  requestAnimationFrame,
  setTimeout,
} from "../platform/natives";
import { python } from "../platform/python";
import { callOnNewStack } from "../platform/stack-switching";
import { queueTask } from "../platform/tasks";
import { beginFrame, endTask } from "./time-slices";

const MAX_TIMER_DELAY_MS = 2 ** 31 - 1;

const suspendedStacks = new Set<Promise<unknown>>();
const idleCallbacks: (() => void)[] = [];
let isTaskRequested = false;
let isFrameRequested = false;
let timer: { handle: number; dueMs: number } | undefined;
let isTimerTaskQueued = false;

export function runOnNewStack<Args extends unknown[]>(
  callee: (...args: Args) => void,
  ...args: Args
) {
  try {
    const stack = callOnNewStack(callee, args)?.catch(reportCrash);
    if (stack) suspendedStacks.add(stack);
    stack?.then(() => suspendedStacks.delete(stack));
  } catch (error) {
    reportCrash(error as Error);
  }
}

export const waitForStacksToUnwind = (): Promise<unknown> => Promise.allSettled(suspendedStacks);

/** Starts a task as soon as the running code has returned or been suspended. */
export function requestTask(): void {
  if (isTaskRequested) return;
  isTaskRequested = true;
  queueMicrotask(() => {
    isTaskRequested = false;
    processPendingResizes();
    runOnNewStack(python.runTask);
  });
}

function onFrame(timestamp: number): void {
  isFrameRequested = false;
  beginFrame(timestamp);
  runOnNewStack(python.runFrame, timestamp);
}

function onTimer(): void {
  clearTimeout(timer?.handle);
  timer = undefined;
  isTimerTaskQueued = false;
  runOnNewStack(python.runTimers);
}

function scheduleTimer(delayMs: number): void {
  const dueMs = now() + delayMs;
  if (isTimerTaskQueued || (timer && timer.dueMs <= dueMs + 1)) return;
  clearTimeout(timer?.handle);
  if (delayMs > 0) {
    timer = {
      handle: setTimeout(onTimer, Math.min(Math.ceil(delayMs), MAX_TIMER_DELAY_MS)),
      dueMs,
    };
  } else {
    isTimerTaskQueued = true;
    queueTask(onTimer);
  }
}

/** Python is idle until the next frame, if `needsFrame`, or until `delayMs` has elapsed. */
export function enterIdle(needsFrame: boolean, delayMs?: number): void {
  flushQueue();
  resetChunkSize();
  endTask();
  evaluateContextUsage();
  if (needsFrame && !isFrameRequested) requestAnimationFrame(onFrame);
  isFrameRequested ||= needsFrame;
  if (delayMs !== undefined) scheduleTimer(delayMs);
  dispatchImageLoads();
  dispatchLoadIfAwaited();
  if (!isTaskRequested) for (const resolve of idleCallbacks.splice(0)) resolve();
}

/** Resolves when the program can make no more progress without its clock advancing. */
export async function waitUntilIdle(): Promise<void> {
  do {
    await new Promise<void>((resolve) => {
      idleCallbacks.push(resolve);
      requestTask();
    });
  } while (await waitForPendingLoads());
}

/** Cancels every native frame request and timer, including those of the program's scripts. */
export function cancelFramesAndTimers(): void {
  for (let id = requestAnimationFrame(() => {}); id; id--) cancelAnimationFrame(id);
  for (let id = setTimeout(() => {}); id; id--) clearTimeout(id);
  isFrameRequested = false;
  timer = undefined;
}
