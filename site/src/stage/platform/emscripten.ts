/** Pyodide's Emscripten module. Its type admits only the members that are verified to exist. */

// biome-ignore lint/suspicious/noExplicitAny: private API has no published types
export type Untyped = any;

/** self-test.ts checks each of these at boot. */
export const MODULE_MEMBERS = [
  // Emscripten's runtime
  ...(["HEAPU8", "HEAPU32", "HEAPF64", "UTF8ToString", "stackSave", "_malloc", "_free"] as const),
  // Pyodide's conversions and errors
  ...(["API", "error", "handle_js_error", "_python2js", "_pythonexc2js"] as const),
  ...(["PyProxy_getPtr", "PyProxy_getAttrs", "js2python_convertImmutable"] as const),
  // Pyodide's stack switching
  ...(["enterTask", "promisingApply", "validSuspender", "__pyproxy_apply_promising"] as const),
  // CPython's C API
  ...(["_PyErr_Clear", "_PyErr_Occurred", "_PyErr_SetRaisedException", "_Py_DecRef"] as const),
  ...(["_PyList_AsTuple", "_PyList_GetItem", "_PyList_SetSlice", "_PySet_Clear"] as const),
  ...(["_PyEval_GetGlobals", "_PyFloat_AsDouble", "_PyThreadState_Get"] as const),
];

/** `stackStop` is undefined until it is assigned, so the build checks that Pyodide reads it. */
type EmscriptenModule = Record<(typeof MODULE_MEMBERS)[number] | "stackStop", Untyped>;

export let emscripten: EmscriptenModule;

export function setEmscriptenModule(module: EmscriptenModule): void {
  emscripten = module;
}
