/**
 * Interrupts Python when it has blocked the event loop for a time slice. CPython checks for signals
 * as it runs, so this needs neither a worker nor shared memory.
 */

import { now } from "../platform/natives";
import { queueTask } from "../platform/tasks";
import countdown from "./countdown.wat";

const SIGINT = 2;
/** Long enough that a typical slow frame is not preempted. */
const FIRST_SLICE_MS = 200;
const SLICE_MS = 30;
/** Timing starts this long after a frame's timestamp, as most frames have ended by then. */
const UNTIMED_MS = 12;
/** Signal checks per poll. A prime stride eventually hits every check in a loop body. */
const MAX_STRIDE = 127;
/** Above this interval between polls, the stride is reset to 1. */
const SLOW_POLL_MS = 5;

let stride = 1;
let lastPollMs = 0;
/** When Python was first polled since the event loop last ran, or 0 if it has not been. */
let blockedSince = 0;
let deadline = 0;
/** The start time of the current task, or 0 until it is first interrupted. */
let longTaskSince = 0;

let untimedUntil = 0;

export function beginFrame(timestamp: number): void {
  untimedUntil = timestamp + UNTIMED_MS;
}

function clearBlockedTime(): void {
  blockedSince = 0;
}

function pollSignal(): [signal: number, stride: number] {
  const time = now();
  const isSlow = blockedSince && time - lastPollMs > SLOW_POLL_MS;
  stride = isSlow ? 1 : Math.min(2 * stride, MAX_STRIDE);
  if (!blockedSince) {
    if (time < untimedUntil) return [0, stride];
    blockedSince = time;
    deadline = time + (longTaskSince ? SLICE_MS : FIRST_SLICE_MS);
    queueTask(clearBlockedTime);
  }
  lastPollMs = time;
  if (time < deadline) return [0, stride];
  deadline = time + SLICE_MS;
  longTaskSince ||= time - FIRST_SLICE_MS;
  return [SIGINT, stride];
}

export const createSignalChecker = (): CallableFunction =>
  new WebAssembly.Instance(new WebAssembly.Module(countdown), { timeSlices: { pollSignal } })
    .exports.checkSignals as CallableFunction;

export const getBlockedMs = (): number => (blockedSince ? now() - blockedSince : 0);
export const getTaskElapsedMs = (): number => (longTaskSince ? now() - longTaskSince : 0);

export function endTask(): void {
  longTaskSince = 0;
}

/** Excludes the time elapsed so far from the task's duration. */
export function resetTaskTimer(): void {
  longTaskSince = now();
  blockedSince &&= longTaskSince;
}
