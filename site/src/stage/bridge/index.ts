/**
 * Intercepts every call, property read and assignment that a program makes on a JavaScript object.
 */
import { detectOverrides, isOverridden, isQueuedPrototype } from "../canvas/overrides";
import { flushQueue } from "../canvas/replay";
import { processPendingResizes } from "../canvas/sizes";
import { clearContextUsage } from "../canvas/warnings";
import { runBlockedScript } from "../dom/inline-scripts";
import { trackKeyListener } from "../dom/keys";
import { trackAsyncCall, trackLoadListener, trackPromise } from "../dom/loading";
import { applyWithProgramClock, readEpochMs } from "../platform/clock";
import { python } from "../platform/python";
import { reportWarning } from "../platform/warnings";
import { type Interceptor, isObject } from "../platform/wasm-imports";
import { calls } from "./callbacks";
import { resolveArguments, resolveAssignedValue } from "./file-names";
import { convertToPython, registerImageData, resolveFunction } from "./incoming";
import { convertToJs, isPyProxy, type Receiver } from "./outgoing";
import * as sideEffects from "./side-effects";

const { addEventListener } = EventTarget.prototype;
const receivers = new WeakMap<object, Receiver>();

function adaptArguments(callee: object, args: unknown[]): void {
  if (!args.some(isObject)) return;
  let receiver = receivers.get(callee);
  if (!receiver) {
    const isNative = Function.prototype.toString.call(callee).includes("[native code]");
    receiver = sideEffects.isReflective(callee) ? "member" : isNative ? "browser" : "script";
    receivers.set(callee, receiver);
  }
  for (const [index, arg] of args.entries()) args[index] = convertToJs(arg, receiver);
}

function trackListener(target: unknown, type: unknown): void {
  trackLoadListener(target, String(type));
  trackKeyListener(target, String(type));
}

function runJavaScript(call: () => unknown): unknown {
  calls.depth++;
  try {
    return call();
  } finally {
    calls.depth--;
    processPendingResizes();
  }
}

function invokeDetectingOverrides(invoke: () => unknown, args: unknown[]): unknown {
  return detectOverrides(() => {
    const result = invoke();
    args.forEach(runBlockedScript);
    return result;
  });
}

function warnUnknownProperty(owner: object, key: string): void {
  const kind = owner[Symbol.toStringTag as keyof object];
  if (!kind || owner === window || owner instanceof DOMStringMap || owner instanceof Storage)
    return;
  reportWarning("unknown-property", key, () => {
    const known: string[] = [];
    for (const name in owner) known.push(name);
    return { owner: kind, known };
  });
}

/** The queue forwards non-string values of string properties to the bridge. */
function warnIfNotString(context: object, key: string, value: unknown): void {
  if (typeof value === "string" || isOverridden(context, key)) return;
  if (typeof Reflect.get(context, key) === "string") {
    reportWarning("ignored-value", key, () => ({ value: value ?? null }));
  }
}

export const createInterceptor = (exemptObject: object): Interceptor => ({
  exemptObject,
  convertToPython,

  call(callee, self, args) {
    if (self === Math) return Reflect.apply(callee, self, args);
    // Any call may read a canvas, or mutate an argument of a queued call.
    flushQueue();
    adaptArguments(callee, args);
    if (callee === addEventListener) trackListener(self ?? window, args[0]);
    else resolveArguments(callee, self, args);
    sideEffects.trackCall(callee, self ?? window, args);
    trackAsyncCall(callee, self, args);
    const invoke = () => applyWithProgramClock(callee, self, args);
    const mayPatch = sideEffects.mayPatchPrototypes(callee, args);
    const result = runJavaScript(mayPatch ? () => invokeDetectingOverrides(invoke, args) : invoke);
    if (result instanceof Promise && self !== Promise) trackPromise(result, callee, self);
    if (self instanceof CanvasRenderingContext2D) registerImageData(result);
    return result;
  },

  construct(callee, args) {
    flushQueue();
    adaptArguments(callee, args);
    const [first] = args;
    if ((callee as unknown) === Date && !args.length) args.push(readEpochMs());
    resolveArguments(callee, undefined, args);
    if (callee === ImageData && isObject(first) && !(first instanceof Uint8ClampedArray)) {
      args[0] = new Uint8ClampedArray(first as number[]);
    }
    const instance = runJavaScript(() => Reflect.construct(callee, args));
    sideEffects.trackConstruction(callee, instance as object);
    if (!isObject(first)) registerImageData(instance);
    return instance;
  },

  afterGet(owner, value) {
    sideEffects.trackPropertyRead(owner, value);
    if (typeof value === "function") return resolveFunction(value);
    // A future's callbacks go through the scheduler, and a bare promise's would not.
    return value instanceof Promise ? python.createFuture(() => value) : value;
  },

  beforeSet(owner, key, pythonValue) {
    if (isPyProxy(owner)) return pythonValue;
    flushQueue();
    const isKnown = key in owner;
    const isHandler = isKnown && key.startsWith("on");
    const value = convertToJs(pythonValue, isHandler ? "handler" : isKnown ? "member" : "script");
    sideEffects.trackPropertyChange(owner, key);
    if (isQueuedPrototype(owner)) return value;
    if (!isKnown) warnUnknownProperty(owner, key);
    else if (isHandler) trackListener(owner, key.slice(2));
    else if (owner instanceof HTMLCanvasElement) clearContextUsage(owner);
    else if (owner instanceof CanvasRenderingContext2D) warnIfNotString(owner, key, value);
    return isKnown ? resolveAssignedValue(owner, key, value) : value;
  },

  afterSet: processPendingResizes,
  beforeDelete: sideEffects.trackPropertyChange,
});
