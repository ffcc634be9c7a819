/** Wraps Pyodide's WebAssembly imports, through which Python reaches all of JavaScript. */
import { emscripten, type Untyped } from "./emscripten";
import { refreshMemoryViews, words } from "./memory";

/** Intercepts Python's operations on JavaScript objects. What a method throws is raised in Python. */
export interface Interceptor {
  /** Calls and property reads on this object are not intercepted. */
  exemptObject: object;
  call(callee: CallableFunction, self: unknown, args: unknown[]): unknown;
  construct(callee: NewableFunction, args: unknown[]): unknown;
  /** Returns the value that Python receives. */
  afterGet(owner: object, value: object): unknown;
  /** Returns the value to assign. */
  beforeSet(owner: object, key: string, value: unknown): unknown;
  afterSet(): void;
  beforeDelete(owner: object, key: string): void;
  /** Calls Pyodide's `convert` with `value`, or with a replacement for it. */
  convertToPython(value: object, convert: (value: unknown) => unknown): unknown;
}

export interface ImportHooks {
  canGrowHeap(byteCount: number): boolean;
  /** Replaces reading the interrupt buffer, once one is set. */
  checkSignals: CallableFunction;
}

/** The offset of `current_frame` in CPython 3.14's `PyThreadState` on wasm32, in bytes. */
const CURRENT_FRAME_OFFSET = 52;

const REENTRANT_IMPORTS = [
  ...["JsvFunction_CallBound", "JsvFunction_Construct", "JsProxy_SetAttr_js"],
  ...["pyproxy_new", "pyproxy_new_ex", "js2python_convert", "js2python_js"],
];

let interceptor: Interceptor | undefined;
/** The number of JavaScript frames between Python frames. JSPI cannot suspend across them. */
let reentryDepth = 0;

export const isObject = (value: unknown): value is object =>
  typeof value === "function" || (typeof value === "object" && value !== null);

/** Returns the word index of the running thread's `current_frame`. */
export const getCurrentFrameSlot = (): number =>
  (emscripten._PyThreadState_Get() + CURRENT_FRAME_OFFSET) >>> 2;

export function callReentrant<Result>(call: () => Result): Result {
  reentryDepth++;
  try {
    return call();
  } finally {
    reentryDepth--;
  }
}

function catchIntoPython(operation: () => number): number {
  try {
    return operation();
  } catch (error) {
    emscripten.handle_js_error(error);
    return -1;
  }
}

type WrapImport = (name: string, createWrapper: (original: Untyped) => CallableFunction) => void;

function wrapProxyImports(wrapImport: WrapImport, callBound: Untyped): void {
  wrapImport(
    "JsvFunction_CallBound",
    (call) => (callee: unknown, self: unknown, args: unknown[]) =>
      interceptor && self !== interceptor.exemptObject
        ? call(interceptor.call, interceptor, [callee, self, args])
        : call(callee, self, args),
  );
  wrapImport(
    "JsvFunction_Construct",
    (construct) => (callee: unknown, args: unknown[]) =>
      interceptor
        ? callBound(interceptor.construct, interceptor, [callee, args])
        : construct(callee, args),
  );
  wrapImport("JsProxy_GetAttr_js", (get) => (owner: object, key: number) => {
    const value = get(owner, key);
    const isPrimitive = !isObject(value) || value === emscripten.error;
    if (isPrimitive || !interceptor || owner === interceptor.exemptObject) return value;
    return interceptor.afterGet(owner, value);
  });
  wrapImport(
    "JsProxy_SetAttr_js",
    (set) => (owner: object, key: number, value: unknown) =>
      catchIntoPython(() => {
        const name = emscripten.UTF8ToString(key);
        const newValue = interceptor ? interceptor.beforeSet(owner, name, value) : value;
        const errorCode = set(owner, key, newValue);
        if (!errorCode) interceptor?.afterSet();
        return errorCode;
      }),
  );
  wrapImport(
    "JsProxy_DelAttr_js",
    (remove) => (owner: object, key: number) =>
      catchIntoPython(() => {
        interceptor?.beforeDelete(owner, emscripten.UTF8ToString(key));
        return remove(owner, key);
      }),
  );
}

function wrapSuspensionImports(wrapImport: WrapImport): void {
  // Creating a proxy runs Python, which Pyodide would let suspend across these JavaScript frames.
  for (const name of REENTRANT_IMPORTS) {
    wrapImport(name, (original) => (a: unknown, b: unknown, c: unknown, d: unknown, e: unknown) => {
      reentryDepth++;
      const result = original(a, b, c, d, e);
      reentryDepth--;
      return result;
    });
  }
  wrapImport("can_run_sync_js", (canRunSync) => () => !reentryDepth && canRunSync());
  // Another stack may overwrite a suspended one, whose frames the garbage collector would still
  // traverse (pyodide/pyodide#6464). So they are unlinked from their thread until it resumes.
  wrapImport("saveState", (save) => () => {
    const slot = getCurrentFrameSlot();
    const state = save();
    if (state === emscripten.error) return state;
    const frame = words[slot];
    words[slot] = 0;
    return { state, slot, frame };
  });
  wrapImport("restoreState", (restore) => ({ state, slot, frame }: Untyped) => {
    words[slot] = frame;
    restore(state);
  });
}

/** Modifies `imports` in place, and returns the names that it lacks. */
export function wrapImports(imports: Untyped, hooks: ImportHooks): string[] {
  const missingNames = new Set<string>();
  const wrapImport: WrapImport = (name, createWrapper) => {
    const original = imports[name];
    if (original) imports[name] = Object.assign(createWrapper(original), { sig: original.sig });
    else missingNames.add(name);
  };
  wrapProxyImports(wrapImport, imports.JsvFunction_CallBound);
  wrapSuspensionImports(wrapImport);
  wrapImport("_Py_CheckEmscriptenSignals_Helper", () => hooks.checkSignals);
  wrapImport("emscripten_resize_heap", (grow) => (byteCount: number) => {
    const hasGrown = hooks.canGrowHeap(byteCount >>> 0) && grow(byteCount);
    refreshMemoryViews();
    return hasGrown;
  });
  return [...missingNames];
}

export function setInterceptor(newInterceptor: Interceptor): void {
  interceptor = newInterceptor;
  const convert = emscripten.js2python_convertImmutable;
  emscripten.js2python_convertImmutable = (value: unknown) =>
    isObject(value) ? newInterceptor.convertToPython(value, convert) : convert(value);
}
