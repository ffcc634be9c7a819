/** Compiles the stage's Python in Pyodide, so that the host's Python version is irrelevant. */
import assert from "node:assert";
import { readdir, readFile } from "node:fs/promises";
import { join, relative } from "node:path";
import { loadPyodide, version } from "pyodide";
import type { PyCallable } from "pyodide/ffi";
import { computeDigest, getOrCompute } from "./cache.ts";
import { resolveFromRoot } from "./paths.ts";
import { buildSnapshot } from "./platform/snapshot.ts";

const PACKAGE_DIRECTORY = resolveFromRoot("py_src/framelab");
const LIBRARIES_DIRECTORY = join(PACKAGE_DIRECTORY, "libraries");
const IGNORED_PATH = /(^|\/)(\.|__pycache__\/)/;
/** The modules that run in the browser. py_src/framelab/toolchain.py watches the same directories. */
const BROWSER_MODULES = /^(core|stage)\/.*\.py$/;
/** Only the host imports this module of `core`. */
const HOST_ONLY_MODULE = "core/work_file.py";
/** The packages and modules that the first frame does not need. */
const DEFERRED_PATHS = [
  "stage/checks/",
  "stage/diagnostics/",
  "stage/program_driver.py",
  "stage/tools/",
];
const SNAPSHOT_SOURCES = [
  "site/build/platform/snapshot.ts",
  "site/src/stage/platform/snapshot-host.ts",
];

type Part = "first" | "rest";

/** Throws if an entry of `DEFERRED_PATHS` matches none of `paths`, as after a rename. */
export function partitionModules(paths: string[]): Record<Part, string[]> {
  const stalePaths = DEFERRED_PATHS.filter(
    (prefix) => !paths.some((path) => path.startsWith(prefix)),
  );
  assert(!stalePaths.length, `No module matches ${stalePaths.join(", ")}. Update DEFERRED_PATHS.`);
  const isDeferred = (path: string) => DEFERRED_PATHS.some((prefix) => path.startsWith(prefix));
  return { first: paths.filter((path) => !isDeferred(path)), rest: paths.filter(isDeferred) };
}

/** Groups the files of libraries/ by their top-level module. Each path is relative to libraries/. */
export function groupByModule(paths: string[]): Map<string, string[]> {
  const modulePaths = paths.filter((path) => path !== "__init__.py" && !IGNORED_PATH.test(path));
  return Map.groupBy(modulePaths, (path) => path.replace(/(\/.*|\.py)$/, ""));
}

async function listFiles(directory: string): Promise<string[]> {
  const entries = await readdir(directory, { recursive: true, withFileTypes: true });
  return entries
    .filter((entry) => entry.isFile())
    .map((entry) => relative(directory, join(entry.parentPath, entry.name)).replaceAll("\\", "/"))
    .sort();
}

interface Library extends Record<Part | "snapshot", Uint8Array> {
  /** An archive for each top-level module of libraries/. */
  modules: Map<string, Uint8Array>;
}

export async function buildLibrary(): Promise<Library> {
  const script = await readFile(resolveFromRoot("site/build/library.py"), "utf8");
  const names = (await listFiles(PACKAGE_DIRECTORY)).filter(
    (name) => BROWSER_MODULES.test(name) && name !== HOST_ONLY_MODULE,
  );
  const customize = await readFile(resolveFromRoot("site/build/platform/sitecustomize.py"), "utf8");
  const sources: Record<Part, Record<string, string>> = {
    first: { "framelab/__init__.py": "", "sitecustomize.py": customize },
    rest: {},
  };
  const namesByPart = partitionModules(names);
  for (const part of ["first", "rest"] as const) {
    for (const name of namesByPart[part]) {
      sources[part][`framelab/${name}`] = await readFile(join(PACKAGE_DIRECTORY, name), "utf8");
    }
  }

  let compiler: PyCallable | undefined;
  const buildArchive = (part: string, files: Record<string, string>) => {
    const json = JSON.stringify(files);
    return getOrCompute(computeDigest(version, script, json, part), async () => {
      compiler ??= (await loadPyodide()).runPython(`${script}\nbuild_archive`) as PyCallable;
      return compiler(part, json).toJs();
    });
  };
  const snapshotSources = await Promise.all(
    SNAPSHOT_SOURCES.map((path) => readFile(resolveFromRoot(path))),
  );
  const first = await buildArchive("first", sources.first);
  const modules = new Map<string, Uint8Array>();
  for (const [name, paths] of groupByModule(await listFiles(LIBRARIES_DIRECTORY))) {
    const files: Record<string, string> = {};
    for (const path of paths) files[path] = await readFile(join(LIBRARIES_DIRECTORY, path), "utf8");
    modules.set(name, await buildArchive(`module:${name}`, files));
  }
  return {
    first,
    modules,
    rest: await buildArchive("rest", sources.rest),
    snapshot: await getOrCompute(computeDigest(version, ...snapshotSources, first), () =>
      buildSnapshot(first),
    ),
  };
}
