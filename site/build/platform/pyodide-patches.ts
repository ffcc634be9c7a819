/** Every edit to Pyodide's files. The third-party notices print this table, as MPL-2.0 requires. */
import assert from "node:assert";
import { readFile } from "node:fs/promises";
import { resolveFromPyodide } from "../paths.ts";

type PyodideFile = "pyodide.mjs" | "pyodide.asm.mjs";

interface Patch {
  file: PyodideFile;
  reason: string;
  search: string;
  replacement: string;
}

export const PYODIDE_BANNER =
  "/*! Includes Pyodide, modified, under MPL-2.0. See Framelab's third-party notices for the licence and source. */";

/**
 * WebAssembly GC crashes WebKit on iOS and iPadOS 18 (pyodide/pyodide#5428 and #5670). An iPad reports
 * itself as a Mac with a touch screen. JSPI postdates the fix, and cannot suspend the fallback.
 */
const HAS_BROKEN_WASM_GC =
  '!("Suspending"in WebAssembly)&&(/iP(ad|hone|od)/.test(navigator.userAgent)||navigator.platform=="MacIntel"&&navigator.maxTouchPoints>1)';

export const PATCHES: Patch[] = [
  {
    file: "pyodide.asm.mjs",
    reason: "Remove the export, as the module is wrapped in a function body.",
    search: "export default _createPyodideModule;",
    replacement: "",
  },
  {
    file: "pyodide.asm.mjs",
    reason: "A function body has no import.meta.",
    search: "import.meta.url",
    replacement: '""',
  },
  {
    file: "pyodide.asm.mjs",
    reason: "Use the JavaScript call trampoline where WebAssembly GC crashes.",
    search: "function getPyEMTrampolinePtr(){",
    replacement: `function getPyEMTrampolinePtr(){if(${HAS_BROKEN_WASM_GC})return 0;`,
  },
  {
    file: "pyodide.mjs",
    reason: "Use the JavaScript error sentinel where WebAssembly GC crashes.",
    search: "try{let e=await WebAssembly.compile(",
    replacement: `if(${HAS_BROKEN_WASM_GC})return;try{let e=await WebAssembly.compile(`,
  },
];

/**
 * Where Pyodide reads an option or a member that src/stage/platform/ assigns. Assigning to a
 * renamed one raises no error, and the self-test at boot cannot see whether it is read.
 */
const REQUIRED_SOURCE_TEXT: Record<PyodideFile, string[]> = {
  "pyodide.mjs": [
    "._loadSnapshot",
    "._snapshotDeserializer",
    "instantiateWasm",
    "WebAssembly.instantiateStreaming(",
  ],
  "pyodide.asm.mjs": [
    "API.fatal_error(",
    "API.on_fatal(",
    "Module.js2python_convertImmutable(",
    "Module.promisingApply(",
    "=Module.stackStop",
    "onRuntimeInitialized",
    "captureThis",
    "pyodide_fatal_error",
  ],
};

/** Throws an error that lists every patch target and required text that `source` lacks. */
export function patchSource(file: PyodideFile, source: string): string {
  const patches = PATCHES.filter((patch) => patch.file === file);
  const expectedTexts = [...patches.map(({ search }) => search), ...REQUIRED_SOURCE_TEXT[file]];
  const missingTexts = expectedTexts.filter((text) => !source.includes(text));
  assert(!missingTexts.length, `${file} does not contain: ${missingTexts.join(", ")}`);
  return patches.reduce(
    (patched, { search, replacement }) => patched.replaceAll(search, () => replacement),
    source,
  );
}

export const readPatchedSource = async (file: PyodideFile): Promise<string> =>
  patchSource(file, await readFile(resolveFromPyodide(file), "utf8"));
