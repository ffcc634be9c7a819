/**
 * Verifies at boot what the stage assumes about Pyodide, CPython and boot.py. Each `find` function
 * returns a description of every mismatch, so that one error lists them all after an upgrade.
 */
import type { PyodideAPI } from "pyodide";
import {
  getAsciiData,
  getLength,
  getListItem,
  getTupleItems,
  getTypeAddress,
  readNumber,
  readPointer,
  readUnsignedInt,
  toWordIndex,
} from "./cpython";
import { emscripten, MODULE_MEMBERS } from "./emscripten";
import { bytes, words } from "./memory";
import { PYTHON_KEYS, type Python } from "./python";
import { getCurrentFrameSlot } from "./wasm-imports";

/** Two small integers, a large one, a negative one, a float, two strings and a set. */
const SAMPLE_ITEMS = [0, 255, 123_456, -7, 1.5, "ascii", "\u00e9", new Set([1, 2, 3])];

export function assertNoMismatches(mismatches: string[]): void {
  if (mismatches.length) throw new Error(`Self-test failed: ${mismatches.join("; ")}.`);
}

export const findMissingKeys = (object: object, keys: readonly string[]): string[] =>
  keys.filter((key) => Reflect.get(object, key) === undefined);

export function findModuleMismatches(missingImports: string[]): string[] {
  const missingMembers = findMissingKeys(emscripten, MODULE_MEMBERS);
  if (!emscripten.API?.fatal_error) missingMembers.push("API.fatal_error");
  return [
    ...missingImports.map((name) => `Pyodide has no WebAssembly import ${name}`),
    ...missingMembers.map((name) => `Pyodide's module has no member ${name}`),
  ];
}

export function findExportMismatches(exports: object): string[] {
  const undeclaredKeys = Object.keys(exports).filter((key) => !PYTHON_KEYS.includes(key));
  return [
    ...findMissingKeys(exports, PYTHON_KEYS).map((key) => `boot.py does not export ${key}`),
    ...undeclaredKeys.map((key) => `the Python interface does not declare ${key}`),
  ];
}

/** While Python runs, clearing `current_frame` must hide its frames from the C API. */
function verifyCurrentFrame({ createFuture }: Pick<Python, "createFuture">): boolean {
  let isValid = false;
  // `createFuture` is a Python function that calls its argument.
  (createFuture as (callback: () => void) => unknown)(() => {
    const slot = getCurrentFrameSlot();
    const frame = words[slot] as number;
    const hasFrame = emscripten._PyEval_GetGlobals() !== 0;
    words[slot] = 0;
    isValid = hasFrame && emscripten._PyEval_GetGlobals() === 0;
    words[slot] = frame;
  });
  return isValid;
}

/** Decodes known objects with cpython.ts. `setObjectAddresses` must have been called. */
export function findLayoutMismatches(
  pyodide: PyodideAPI,
  python: Pick<Python, "typeAddresses" | "createFuture">,
): string[] {
  const proxy = pyodide.toPy(SAMPLE_ITEMS);
  const listAddress = emscripten.PyProxy_getPtr(proxy);
  const tupleAddress = emscripten._PyList_AsTuple(listAddress);
  const [list, tuple] = [toWordIndex(listAddress), toWordIndex(tupleAddress)];
  // The C API locates the items, so that no misread pointer is dereferenced.
  const items = SAMPLE_ITEMS.map((_, index) =>
    toWordIndex(emscripten._PyList_GetItem(listAddress, index)),
  );
  const [zero = 0, , large = 0, negative = 0, float = 0, ascii = 0, latin1 = 0, set = 0] = items;
  const [floatType, intType] = python.typeAddresses;
  const asciiStart = 4 * getAsciiData(ascii);

  const isListValid =
    getLength(list) === items.length &&
    items.every((item, index) => getListItem(list, index) === item);
  const results = {
    list: isListValid,
    tuple: items.every((item, index) => readPointer(getTupleItems(tuple) + index) === item),
    set: getLength(set) === 3,
    int:
      getTypeAddress(large) === intType &&
      readUnsignedInt(large) === 123_456 &&
      readNumber(negative) === -7 &&
      readNumber(zero) === 0,
    float: getTypeAddress(float) === floatType && readNumber(float) === 1.5,
    str:
      getLength(ascii) === 5 &&
      String.fromCharCode(...bytes.subarray(asciiStart, asciiStart + 5)) === "ascii" &&
      getAsciiData(latin1) === 0,
    "PyThreadState.current_frame": verifyCurrentFrame(python),
  };
  emscripten._Py_DecRef(tupleAddress);
  proxy.destroy();
  return Object.entries(results)
    .filter(([, isValid]) => !isValid)
    .map(([name]) => `CPython's memory layout differs for ${name}`);
}
