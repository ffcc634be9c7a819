/** Loads Pyodide from the files that the page posts in, as the stage cannot fetch anything. */
import { loadPyodide, type PyodideAPI, version } from "pyodide";
import type { Runtime } from "../../protocol/page-data";
import { CLOCK_IMPORTS, overrideClockImports } from "./clock";
import { appendCrashLog } from "./crashes";
import { emscripten, setEmscriptenModule, type Untyped } from "./emscripten";
import { refreshMemoryViews } from "./memory";
import { assertNoMismatches, findMissingKeys, findModuleMismatches } from "./self-test";
import { Snapshot } from "./snapshot";
import type { SnapshotHost } from "./snapshot-host";
import { canSwitchStacks, padNewStacks } from "./stack-switching";
import { type ImportHooks, wrapImports } from "./wasm-imports";

/** The `info` of Pyodide's lock file, defined by the build. */
declare const LOCK_INFO: object;

export interface RuntimeAssets {
  getRuntimeFile(name: keyof Runtime): Promise<Blob>;
  snapshot: Promise<Blob | undefined>;
}

const WASM_RESPONSE_INIT = { headers: { "Content-Type": "application/wasm" } };

/** Returns options for `loadPyodide`. `onImports` may modify the WebAssembly imports. */
function createPrivateOptions(
  createModule: Untyped,
  snapshot: Snapshot | undefined,
  host: SnapshotHost,
  onImports: (imports: object) => void,
): object {
  return {
    _loadSnapshot: snapshot?.header,
    _snapshotDeserializer: (name: keyof SnapshotHost | "") => (name ? host[name] : host),
    createPyodideModule(settings: Untyped) {
      const { instantiateWasm } = settings;
      setEmscriptenModule(settings);
      settings.instantiateWasm = (imports: Untyped, onSuccess: unknown) => {
        onImports(imports.env);
        return instantiateWasm(imports, onSuccess);
      };
      settings.preRun.push(() => snapshot?.decodeDelta(emscripten.HEAPU32));
      settings.onRuntimeInitialized = () => snapshot?.copyInto(emscripten.HEAPU32);
      return createModule(settings);
    },
  };
}

/** Serves Pyodide's two downloads, the library and the WebAssembly, while `load` runs. */
async function interceptDownloads(
  assets: RuntimeAssets,
  compilation: Promise<WebAssembly.Module>,
  load: () => Promise<PyodideAPI>,
): Promise<PyodideAPI> {
  const originals = { fetch, instantiateStreaming: WebAssembly.instantiateStreaming };
  window.fetch = async (url) =>
    new Response(String(url).endsWith(".zip") ? await assets.getRuntimeFile("library") : null);
  const failure = Promise.withResolvers<never>();
  WebAssembly.instantiateStreaming = (_response, imports = {}) => {
    overrideClockImports(imports);
    const instantiation = compilation.then(async (module) => ({
      module,
      instance: await WebAssembly.instantiate(module, imports),
    }));
    // Pyodide only logs this failure, and its promise would never settle.
    instantiation.catch(failure.reject);
    return instantiation;
  };
  try {
    return await Promise.race([load(), failure.promise]);
  } finally {
    window.fetch = originals.fetch;
    WebAssembly.instantiateStreaming = originals.instantiateStreaming;
  }
}

export async function startPyodide(
  assets: RuntimeAssets,
  host: SnapshotHost,
  hooks: ImportHooks,
): Promise<PyodideAPI> {
  const source = assets.getRuntimeFile("module").then((content) => content.text());
  const compilation = assets
    .getRuntimeFile("wasm")
    .then((content) => WebAssembly.compileStreaming(new Response(content, WASM_RESPONSE_INIT)));
  const snapshotFile = assets.snapshot.then((content) => content?.arrayBuffer());
  const createModule = Function(await source)();
  const snapshot = await snapshotFile.then((file) => file && new Snapshot(file));

  const missingImports: string[] = [];
  const pyodide = await interceptDownloads(assets, compilation, () =>
    loadPyodide({
      indexURL: "https://stage.invalid/",
      packageBaseUrl: "https://stage.invalid/",
      lockFileContents: JSON.stringify({ info: { ...LOCK_INFO, version }, packages: {} }),
      stdout: appendCrashLog,
      stderr: appendCrashLog,
      ...createPrivateOptions(createModule, snapshot, host, (imports) => {
        missingImports.push(...wrapImports(imports, hooks));
        missingImports.push(...findMissingKeys(imports, CLOCK_IMPORTS));
      }),
    }),
  );
  assertNoMismatches(findModuleMismatches(missingImports));
  refreshMemoryViews();
  if (canSwitchStacks) padNewStacks();
  return pyodide;
}
