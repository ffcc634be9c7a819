/** Calls CPython's C API, and Pyodide's conversions of object pointers. */
import type { PyProxy } from "pyodide/ffi";
import { emscripten } from "./emscripten";
import { callReentrant } from "./wasm-imports";

/** An `object`, `list` or `set` is a word index, as in cpython.ts. Any of these may run Python. */
export const cApi = {
  getProxyObject: (proxy: PyProxy): number => emscripten.PyProxy_getPtr(proxy) >>> 2,
  toJs: (object: number): unknown => emscripten._python2js(object << 2),
  deleteListPrefix: (list: number, count: number): unknown =>
    callReentrant(() => emscripten._PyList_SetSlice(list << 2, 0, count, 0)),
  clearSet: (set: number): unknown => emscripten._PySet_Clear(set << 2),
  toNumber(object: number): number {
    const number = callReentrant<number>(() => emscripten._PyFloat_AsDouble(object << 2));
    if (!emscripten._PyErr_Occurred()) return number;
    emscripten._PyErr_Clear();
    try {
      return Number(cApi.toJs(object));
    } catch {
      return Number.NaN;
    }
  },
};

/** Whether `create_proxy` was given `capture_this=True`. */
export const capturesThis = (proxy: PyProxy): boolean =>
  emscripten.PyProxy_getAttrs(proxy).props.captureThis;
