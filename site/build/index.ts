/** Builds the web bundle: the page, the stage and Python, as content-hashed files and a manifest. */
import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { type Lockfile, version } from "pyodide";
import { buildLibrary } from "./library.ts";
import { collectNotices, formatNotices } from "./notices.ts";
import { Output } from "./output.ts";
import { resolveFromPyodide, resolveFromRoot } from "./paths.ts";
import { inspectRuntime } from "./runtime-info.ts";
import {
  buildModules,
  buildPyodideModule,
  buildStage,
  buildWorker,
  bundledInputs,
} from "./scripts.ts";

const { info, packages }: Lockfile = JSON.parse(
  await readFile(resolveFromPyodide("pyodide-lock.json"), "utf8"),
);
const output = new Output(resolveFromRoot("py_src/framelab/web"));

const addRuntimeFile = (name: string, content: Uint8Array) => ({
  name,
  url: `assets/${output.addHashed(name, content)}`,
  size: content.length,
});
const copyPyodideFile = async (name: string) =>
  addRuntimeFile(name, await readFile(resolveFromPyodide(name)));

// Compression of a file starts when it is added, so the slow library build comes last.
const wasm = await copyPyodideFile("pyodide.asm.wasm");
const librarySource = await copyPyodideFile("python_stdlib.zip");
const module = addRuntimeFile("pyodide.asm.js", await buildPyodideModule());
const stage = addRuntimeFile("stage.js", await buildStage(info));
const { first, rest, snapshot, modules } = await buildLibrary();
const runtime = {
  wasm,
  module,
  stage,
  library: addRuntimeFile("python.zip", first),
  libraryRest: addRuntimeFile("python-rest.zip", rest),
  librarySource,
  snapshot: addRuntimeFile("python-memory.bin", snapshot),
  ...Object.fromEntries(
    modules
      .entries()
      .map(([name, archive]) => [`module:${name}`, addRuntimeFile(`module-${name}.zip`, archive)]),
  ),
};

const { files, entries, preload } = await buildModules();
for (const file of files) output.add(basename(file.path), file.contents);
entries["worker.js"] = output.addHashed("worker.js", await buildWorker());

const runtimeInfo = await inspectRuntime();
const notices = await collectNotices(bundledInputs, runtimeInfo);
output.addUncompressed("THIRD-PARTY-NOTICES.txt", formatNotices(notices));
output.addUncompressed("notices.json", JSON.stringify(notices));
output.addUncompressed("pyodide-packages.json", JSON.stringify(packages));

await output.writeFiles({
  entries,
  preload,
  runtime,
  python: info.python.split(".").slice(0, 2).join("."),
  platform: `pyemscripten_${info.abi_version}_${info.arch}`,
  pyodide: version,
  markerEnvironment: runtimeInfo.markerEnvironment,
});
