/** The object that the stage's Python imports as `browser.host`. */

import type { PyCallable } from "pyodide/ffi";
import { substituteFunction, unwrapObject } from "./bridge/incoming";
import { convertToJs, keepAsProxy } from "./bridge/outgoing";
import { hasIrreversibleChanges, releaseResources, undoChanges } from "./bridge/side-effects";
import { flushChunk } from "./canvas/chunked-replay";
import { fillClampedArray, isDrawable } from "./canvas/objects";
import { unfilterPng } from "./canvas/png-filters";
import { flushQueue, getReplayCount } from "./canvas/replay";
import { watchSize } from "./canvas/sizes";
import { trace } from "./canvas/trace";
import { resetContextUsage, warnIfMethodOverwritten } from "./canvas/warnings";
import { replaceContent } from "./dom/content";
import { resetKeyListeners } from "./dom/keys";
import { beginLoading, cancelLoading } from "./dom/loading";
import { closeStorage, openStorage } from "./dom/storage";
import {
  hasWrittenFiles,
  reportWrittenFiles,
  startFileReports,
  stopFileReports,
  writeAsset,
} from "./dom/working-directory";
import { flushPending, sendReport } from "./platform/channel";
import { startClock } from "./platform/clock";
import { hasLibrary, loadLibrary, loadLibrarySource } from "./platform/deferred-library";
import { listModuleNames, loadModules } from "./platform/deferred-modules";
import { raiseHeapLimit } from "./platform/heap";
import { now } from "./platform/natives";
import { canSwitchStacks } from "./platform/stack-switching";
import { closeOutput, getCapturedOutput, openOutput, writeOutput } from "./platform/streams";
import { resetWarnings, scheduleHints } from "./platform/warnings";
import {
  cancelFramesAndTimers,
  enterIdle,
  requestTask,
  waitUntilIdle,
} from "./scheduling/frame-loop";
import { getBlockedMs, getTaskElapsedMs, resetTaskTimer } from "./scheduling/time-slices";
import { yieldDuringImport, yieldToEventLoop } from "./scheduling/yielding";
import * as tools from "./tools";

const ASYNC_OPERATIONS = {
  yieldToEventLoop,
  yieldDuringImport,
  loadLibrary,
  loadLibrarySource,
  waitUntilIdle,
};

function callAfter(operation: Promise<unknown>, callback: PyCallable): void {
  const retainedCallback = callback.copy() as PyCallable;
  operation.then(() => retainedCallback()).finally(() => retainedCallback.destroy());
}

function resetPage(html: string | undefined, isVirtual: boolean, storageJson: string): void {
  undoChanges();
  openStorage(JSON.parse(storageJson));
  openOutput(isVirtual);
  startFileReports();
  replaceContent(html);
  beginLoading(isVirtual);
  resetWarnings();
  resetContextUsage();
  resetKeyListeners();
}

function releaseRun(): void {
  closeOutput();
  closeStorage();
  stopFileReports();
  cancelLoading();
  flushPending();
  releaseResources();
  if (hasIrreversibleChanges()) cancelFramesAndTimers();
}

/** The keys match the `Host` protocol in py_src/framelab/stage/platform/host.py, as boot verifies. */
export const host = {
  // Canvas
  flushQueue,
  flushChunk,
  getReplayCount,
  isDrawable,
  unfilterPng,
  fillClampedArray,
  warnIfMethodOverwritten,
  watchSize,
  trace,
  // Bridge
  unwrapObject,
  substituteFunction,
  keepAsProxy,
  // Scheduling
  requestTask,
  enterIdle,
  getBlockedMs,
  getTaskElapsedMs,
  resetTaskTimer,
  canSwitchStacks,
  startClock,
  now,
  // Run lifecycle and output
  resetPage,
  writeAsset,
  hasWrittenFiles,
  reportWrittenFiles,
  releaseRun,
  raiseHeapLimit,
  hasLibrary,
  writeOutput,
  getCapturedOutput,
  scheduleHints,
  tools,
  sendReportJson: (json: string) => sendReport(JSON.parse(json)),
  dispatchEvent: (target: unknown, event: Event) =>
    (convertToJs(target, "browser") as EventTarget).dispatchEvent(event),
  getGlobalNames: () => Object.getOwnPropertyNames(window),
  isColor: (text: string) =>
    !/var\(|current|inherit|initial|unset|revert/i.test(text) && CSS.supports("color", text),
  toNumber: Number,
  toInteger: (value: number) => value | 0,
  callWhen: (operationName: keyof typeof ASYNC_OPERATIONS, callback: PyCallable) =>
    callAfter(ASYNC_OPERATIONS[operationName](), callback),
  listModules: () => listModuleNames().join(" "),
  loadModule: (name: string, callback: PyCallable) => callAfter(loadModules([name]), callback),
};
