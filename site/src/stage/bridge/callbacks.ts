/**
 * JavaScript wrappers of Python callbacks. A callback is released when its wrapper is collected.
 */
import type { PyProxy } from "pyodide/ffi";
import { processPendingResizes } from "../canvas/sizes";
import { python } from "../platform/python";

interface Callback {
  id: number;
  /** A script holds it, and may use its return value. */
  isDirect?: boolean;
  /** It is assigned to an `on...` property, so returning `false` prevents the default action. */
  isHandler?: boolean;
}

const wrappers = new Map<number, WeakRef<object>>();
export const callbacks = new WeakMap<object, Callback>();
const finalizationRegistry = new FinalizationRegistry<number>((id) => {
  if (wrappers.get(id)?.deref()) return;
  wrappers.delete(id);
  python.releaseCallback(id);
});

/** The number of calls from Python to JavaScript that are in progress. */
export const calls = { depth: 0 };

function createCallbackWrapper(id: number): object {
  const callback: Callback = { id };
  function wrapper(this: unknown, ...args: unknown[]): unknown {
    const event = args[0] instanceof Event ? args[0] : undefined;
    if (calls.depth || (callback.isDirect && !event)) {
      processPendingResizes();
      return python.invokeCallback(id, Boolean(event), ...args);
    }
    // The callback runs after a synthetic event's dispatch has ended, when `currentTarget` is null.
    if (event && !event.isTrusted) {
      Object.defineProperty(event, "currentTarget", { value: this, configurable: true });
    }
    return python.submitCallback(id, Boolean(event && callback.isHandler), ...args);
  }
  callbacks.set(wrapper, callback);
  wrappers.set(id, new WeakRef(wrapper));
  finalizationRegistry.register(wrapper, id);
  return wrapper;
}

export function getCallbackWrapper(pythonFunction: PyProxy, options: Omit<Callback, "id">): object {
  const id = python.registerCallback(pythonFunction);
  const wrapper = wrappers.get(id)?.deref() ?? createCallbackWrapper(id);
  Object.assign(callbacks.get(wrapper) as Callback, options);
  return wrapper;
}
