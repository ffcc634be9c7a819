/**
 * Converts the values that a program passes to JavaScript into the types that browser APIs expect.
 */
import type { PyodideAPI } from "pyodide";
import type { PyProxy } from "pyodide/ffi";
import { getWrappedObject } from "../canvas/objects";
import { capturesThis } from "../platform/c-api";
import { python } from "../platform/python";
import { isObject } from "../platform/wasm-imports";
import { getCallbackWrapper } from "./callbacks";

const MAX_DEPTH = 8;

/**
 * The consumer of a value. A `script` receives lists and dicts as proxies. A `member` is a property
 * of a browser object, where a function is a method or an accessor.
 */
export type Receiver = "browser" | "handler" | "member" | "script";

let ffi: PyodideAPI["ffi"];

export function setFfi(pyodide: PyodideAPI): void {
  ffi = pyodide.ffi;
}

export const isPyProxy = (value: unknown): value is PyProxy => value instanceof ffi.PyProxy;

const explicitProxies = new WeakSet<object>();

/** A container passed through `create_proxy` is not copied, so Python gets the same object back. */
export function keepAsProxy(proxy: PyProxy): void {
  explicitProxies.add(proxy);
}

function adaptMembers(container: object, receiver: Receiver, depth: number): void {
  if (depth > MAX_DEPTH) return;
  for (const [key, member] of Object.entries(container)) {
    const adapted = convertToJs(member, receiver, depth + 1);
    if (adapted !== member) Reflect.set(container, key, adapted);
  }
}

function convertFunction(pythonFunction: PyProxy, receiver: Receiver): object {
  if (receiver === "browser") return getCallbackWrapper(pythonFunction, {});
  if (receiver === "handler") return getCallbackWrapper(pythonFunction, { isHandler: true });
  const wrapper = getCallbackWrapper(pythonFunction, { isDirect: true }) as CallableFunction;
  if (!capturesThis(pythonFunction)) return wrapper;
  return function (this: unknown, ...args: unknown[]) {
    return wrapper(this, ...args);
  };
}

export function convertToJs(value: unknown, receiver: Receiver, depth = 0): unknown {
  if (!isObject(value)) return value;
  if (!isPyProxy(value)) {
    // Keyword arguments and `to_js` create plain objects that may contain wrappers and functions.
    // Interface prototypes are excluded: their getters throw when read on the prototype.
    const isPlain =
      Object.getPrototypeOf(value) === Object.prototype && !Object.hasOwn(value, "constructor");
    if (isPlain || (depth && Array.isArray(value))) {
      adaptMembers(value, receiver, depth || MAX_DEPTH);
    }
    return value;
  }
  const kind = python.classifyValue(value);
  if (typeof kind === "number") return getWrappedObject(kind);
  if (kind === "function") return convertFunction(value, receiver);
  if (!kind || receiver === "script" || explicitProxies.has(value)) return value;
  if (kind === "buffer") return python.flattenBuffer(value);
  const data = value.toJs();
  adaptMembers(data, receiver, depth);
  // String conversion, as in `fillText(position, ...)`, uses Python's representation.
  const retainedProxy = value.copy();
  const toStringDescriptor = {
    value: () => retainedProxy.toString(),
    configurable: true,
    writable: true,
  };
  return Object.defineProperty(data, "toString", toStringDescriptor);
}
