/** Starts Pyodide, imports the stage's Python and connects it to the bridge. */
import type { PyodideAPI } from "pyodide";
import { installCatalog } from "../i18n";
import type { LabFiles } from "../protocol/messages";
import type { Runtime } from "../protocol/page-data";
import { getModulePart } from "../protocol/stage-modules";
import { createInterceptor } from "./bridge";
import { setFfi } from "./bridge/outgoing";
import { loadOperations } from "./canvas/operations";
import { setQueueAddresses } from "./canvas/replay";
import { registerLabFiles } from "./dom/files";
import { setFileSystem } from "./dom/working-directory";
import { host } from "./host";
import { setObjectAddresses } from "./platform/cpython";
import { watchFatalErrors } from "./platform/crashes";
import {
  loadLibrary,
  markLibraryLoaded,
  markLibrarySourceLoaded,
  scheduleLibraryPrefetch,
} from "./platform/deferred-library";
import { loadModules, registerModule } from "./platform/deferred-modules";
import { canGrowHeap } from "./platform/heap";
import { type RuntimeAssets, startPyodide } from "./platform/loader";
import { python } from "./platform/python";
import {
  assertNoMismatches,
  findExportMismatches,
  findLayoutMismatches,
} from "./platform/self-test";
import { canSwitchStacks } from "./platform/stack-switching";
import { connectStreams } from "./platform/streams";
import { setInterceptor } from "./platform/wasm-imports";
import { createSignalChecker } from "./scheduling/time-slices";

export interface BootAssets extends RuntimeAssets {
  resources: Promise<{
    files: LabFiles;
    wheels: LabFiles;
    modules: string[];
    catalogJson?: string;
  }>;
}

const MODULE_DIRECTORY = "/lib/modules";
const WHEEL_DIRECTORY = "/wheels";

async function installWheels(pyodide: PyodideAPI, wheels: LabFiles): Promise<void> {
  pyodide.FS.mkdir(WHEEL_DIRECTORY);
  for (const [name, content] of wheels) pyodide.FS.writeFile(`${WHEEL_DIRECTORY}/${name}`, content);
  await pyodide.pyimport("framelab.stage.interpreter.packages").install(WHEEL_DIRECTORY);
}

export async function bootPython(assets: BootAssets): Promise<void> {
  const pyodide = await startPyodide(assets, host, {
    canGrowHeap,
    checkSignals: createSignalChecker(),
  });
  const writeArchive = async (name: keyof Runtime, path: string) => {
    const content = await (await assets.getRuntimeFile(name)).arrayBuffer();
    pyodide.FS.writeFile(path, new Uint8Array(content), { canOwn: true });
  };
  writeArchive("libraryRest", "/lib/rest.zip").then(markLibraryLoaded);
  writeArchive("librarySource", "/lib/source.zip").then(markLibrarySourceLoaded);
  pyodide.registerJsModule("_framelab_host", host);
  const stage = pyodide.pyimport("framelab.stage.boot");

  const { files, wheels, modules, catalogJson } = await assets.resources;
  if (catalogJson) installCatalog(JSON.parse(catalogJson));
  pyodide.FS.mkdir(MODULE_DIRECTORY);
  for (const name of modules) {
    registerModule(name, writeArchive(getModulePart(name), `${MODULE_DIRECTORY}/${name}.zip`));
  }
  // Without JSPI, an import cannot suspend until the library has loaded.
  if (wheels.length || !canSwitchStacks) await loadLibrary();
  // Only a project's own imports are found in advance, and not those of a lab's files or packages.
  const hasLabCode = wheels.length || files.some(([name]) => name.endsWith(".py"));
  if (hasLabCode && !canSwitchStacks) await loadModules(modules);
  if (wheels.length) await installWheels(pyodide, wheels);
  registerLabFiles(files);
  setFileSystem(pyodide);
  // Programs written for stock Pyodide call this. The lab's packages are already installed.
  pyodide.loadPackage = async () => [];

  Object.assign(python, stage.start(files, catalogJson));
  assertNoMismatches(findExportMismatches(python));
  setObjectAddresses(python.typeAddresses);
  assertNoMismatches(findLayoutMismatches(pyodide, python));
  loadOperations(python.operations);
  setQueueAddresses(python.queueAddresses);
  setFfi(pyodide);
  setInterceptor(createInterceptor(host));
  pyodide.setInterruptBuffer(new Uint8Array(1));
  connectStreams(pyodide);
  watchFatalErrors(pyodide);
  scheduleLibraryPrefetch();
}
