/** Calls Python on stacks that JSPI can suspend. */
import { emscripten, type Untyped } from "./emscripten";
import { words } from "./memory";
import padding from "./padding.wat";

export const canSwitchStacks = "Suspending" in WebAssembly;

const NO_KEYWORDS: string[] = [];
/** A sentinel that is neither NULL nor the address of an exception. */
const UNFINISHED = 1;

/** Replaces the function through which Pyodide and `callOnNewStack` start a suspendable stack. */
export function padNewStacks(): void {
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(padding), {
    pyodide: { apply: emscripten.__pyproxy_apply_promising },
  });
  const apply = (WebAssembly as Untyped).promising(exports.apply);
  emscripten.promisingApply = (...args: unknown[]) => {
    emscripten.stackStop = emscripten.stackSave();
    emscripten.validSuspender.value = true;
    return apply(...args);
  };
}

/**
 * Calls `callee` on a suspendable stack, if the browser has JSPI, and returns a promise only if it
 * was suspended. Pyodide's `callPromising` would start it one task later: too late for
 * `preventDefault`, and a frame would be drawn after its paint. No Python may be running.
 */
export function callOnNewStack<Args extends unknown[]>(
  callee: (...args: Args) => void,
  args: Args,
): Promise<void> | void {
  if (!canSwitchStacks) return callee(...args);
  const pointer = emscripten.PyProxy_getPtr(callee);
  const errorAddress = emscripten._malloc(4);
  words[errorAddress >>> 2] = UNFINISHED;
  emscripten.enterTask();
  const call = emscripten.promisingApply(pointer, args, args.length, NO_KEYWORDS, 0, errorAddress);
  emscripten.validSuspender.value = false;
  if (words[errorAddress >>> 2] !== UNFINISHED) return finishStack(errorAddress);
  return call.then(() => finishStack(errorAddress), emscripten.API.fatal_error);
}

function finishStack(errorAddress: number): void {
  emscripten.validSuspender.value = false;
  const exception = words[errorAddress >>> 2];
  emscripten._free(errorAddress);
  if (!exception) return;
  emscripten._PyErr_SetRaisedException(exception);
  emscripten._pythonexc2js();
}
