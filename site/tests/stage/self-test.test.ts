// @vitest-environment node
import { readFile } from "node:fs/promises";
import { loadPyodide, type PyodideAPI } from "pyodide";
import { beforeAll, beforeEach, describe, expect, test } from "vitest";
import { setObjectAddresses } from "../../src/stage/platform/cpython";
import { setEmscriptenModule, type Untyped } from "../../src/stage/platform/emscripten";
import { refreshMemoryViews } from "../../src/stage/platform/memory";
import { PYTHON_KEYS } from "../../src/stage/platform/python";
import {
  assertNoMismatches,
  findExportMismatches,
  findLayoutMismatches,
  findModuleMismatches,
} from "../../src/stage/platform/self-test";
import { wrapImports } from "../../src/stage/platform/wasm-imports";

const BOOT_TIMEOUT_MS = 60_000;
const HOOKS = { canGrowHeap: () => true, checkSignals: () => 0 };

let pyodide: PyodideAPI;
let python: Parameters<typeof findLayoutMismatches>[1];
let module: Untyped;

function overrideMembers(overrides: object): void {
  setEmscriptenModule({ ...module, ...overrides });
  refreshMemoryViews();
}

function findMismatchedLayouts(overrides: Partial<typeof python> = {}): string[] {
  const exports = { ...python, ...overrides };
  setObjectAddresses(exports.typeAddresses);
  return findLayoutMismatches(pyodide, exports).map((text) => text.replace(/.* differs for /, ""));
}

beforeAll(async () => {
  pyodide = await loadPyodide();
  module = (pyodide as Untyped)._module;
  python = {
    typeAddresses: pyodide.runPython("[id(float), id(int), id(str), id(tuple)]").toJs(),
    createFuture: pyodide.runPython("lambda callback: callback()"),
  };
}, BOOT_TIMEOUT_MS);

beforeEach(() => overrideMembers({}));

describe("Pyodide's module", () => {
  test("the pinned version has every member", () => {
    expect(findModuleMismatches([])).toEqual([]);
  });

  test("one error names every missing import and member", () => {
    overrideMembers({ enterTask: undefined, API: {} });
    expect(() => assertNoMismatches(findModuleMismatches(["saveState"]))).toThrow(
      "Self-test failed: Pyodide has no WebAssembly import saveState; " +
        "Pyodide's module has no member enterTask; Pyodide's module has no member API.fatal_error.",
    );
  });

  test("wrapImports returns exactly the imports that the WebAssembly file lacks", async () => {
    const path = new URL("../../node_modules/pyodide/pyodide.asm.wasm", import.meta.url);
    const descriptors = WebAssembly.Module.imports(await WebAssembly.compile(await readFile(path)));
    const imports = Object.fromEntries(descriptors.map(({ name }) => [name, () => 0]));
    expect(wrapImports({ ...imports }, HOOKS)).toEqual([]);
    const { JsvFunction_CallBound: _call, restoreState: _restore, ...remaining } = imports;
    expect(wrapImports(remaining, HOOKS)).toEqual(["JsvFunction_CallBound", "restoreState"]);
  });
});

describe("CPython's memory layout", () => {
  test("the pinned version matches", () => {
    expect(findMismatchedLayouts()).toEqual([]);
  });

  test.each(["float", "int", "str", "tuple"].map((name, index) => ({ name, index })))(
    "a wrong address of the type $name is named",
    ({ name, index }) => {
      const typeAddresses = python.typeAddresses.with(index, 8);
      expect(findMismatchedLayouts({ typeAddresses })).toEqual([name]);
    },
  );

  test("a moved current_frame is named", () => {
    overrideMembers({ _PyThreadState_Get: () => module._PyThreadState_Get() - 4 });
    expect(findMismatchedLayouts()).toEqual(["PyThreadState.current_frame"]);
  });

  test("each misread type is named if object fields move by one word", () => {
    overrideMembers({
      HEAPU32: module.HEAPU32.subarray(1),
      _PyThreadState_Get: () => module._PyThreadState_Get() - 4,
    });
    // A set's next field, `used`, equals its length too.
    expect(findMismatchedLayouts()).toEqual(["list", "tuple", "int", "float", "str"]);
  });
});

describe("boot.py's exports", () => {
  const exports = Object.fromEntries(PYTHON_KEYS.map((key) => [key, 0]));

  test("equal key sets match", () => {
    expect(findExportMismatches(exports)).toEqual([]);
  });

  test("a renamed export is named on both sides", () => {
    const { runTask, ...remaining } = exports;
    expect(findExportMismatches({ ...remaining, runJob: runTask })).toEqual([
      "boot.py does not export runTask",
      "the Python interface does not declare runJob",
    ]);
  });
});
