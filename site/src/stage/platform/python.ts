/** The exports of py_src/framelab/stage/boot.py. */
import type { PyProxy } from "pyodide/ffi";

export interface Python {
  /** The table of queued operations, as JSON. */
  operations: string;
  /** The addresses of the queue's `calls`, `released` and `images`. */
  queueAddresses: number[];
  /** The addresses of the types `float`, `int`, `str` and `tuple`. */
  typeAddresses: number[];
  invalidateSizes(): void;
  bypassQueue(interfaceName: string, memberName: string): void;
  createWrapper(kind: string): PyProxy;
  /** Returns the address of a canvas wrapper, or the category of any other value. */
  classifyValue(value: PyProxy): number | "data" | "function" | "buffer" | undefined;
  flattenBuffer(value: PyProxy): ArrayBufferView;
  createFuture(getPromise: () => Promise<unknown>): PyProxy;
  raiseQuotaError(maxCharacters: number): never;
  hasIrreversibleChanges(): boolean;
  handleCommand(json: string): void;
  setHidden(hidden: boolean): void;
  registerCallback(callback: PyProxy): number;
  getCallback(id: number): PyProxy | undefined;
  releaseCallback(id: number): void;
  submitCallback(id: number, isHandler: boolean, ...args: unknown[]): void;
  invokeCallback(id: number, isListener: boolean, ...args: unknown[]): unknown;
  reportWarning(kind: string, detailJson: string, locationId: number | undefined): void;
  /** Returns `{file, line}` or null, as JSON. */
  formatLocation(locationId: number): string;
  emitHints(): void;
  runTask(): void;
  runFrame(timestamp: number): void;
  runTimers(): void;
  runVirtualJob(json: string): void;
}

export const PYTHON_KEYS = Object.keys({
  operations: true,
  queueAddresses: true,
  typeAddresses: true,
  invalidateSizes: true,
  bypassQueue: true,
  createWrapper: true,
  classifyValue: true,
  flattenBuffer: true,
  createFuture: true,
  raiseQuotaError: true,
  hasIrreversibleChanges: true,
  handleCommand: true,
  setHidden: true,
  registerCallback: true,
  getCallback: true,
  releaseCallback: true,
  submitCallback: true,
  invokeCallback: true,
  reportWarning: true,
  formatLocation: true,
  emitHints: true,
  runTask: true,
  runFrame: true,
  runTimers: true,
  runVirtualJob: true,
} satisfies Record<keyof Python, true>);

/** Populated at boot. */
export const python = {} as Python;
