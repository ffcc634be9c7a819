/** Queries the pinned Pyodide for what the package resolver and the notices need to know of it. */
import { readFile } from "node:fs/promises";
import { loadPyodide, version } from "pyodide";
import { computeDigest, getOrCompute } from "./cache.ts";
import { resolveFromRoot } from "./paths.ts";

export interface RuntimeInfo {
  markerEnvironment: Record<string, string>;
  /** Linker names of the libraries behind CPython's extension modules, such as `bz2`. */
  linkedLibraries: string[];
  pythonCopyright: string;
  /** The standard library's comments that contain a copyright notice. */
  copyrightComments: string;
}

export async function inspectRuntime(): Promise<RuntimeInfo> {
  const script = await readFile(resolveFromRoot("site/build/runtime-info.py"), "utf8");
  const json = await getOrCompute(computeDigest(version, script), async () =>
    Buffer.from((await loadPyodide()).runPython(`${script}\ninspect_runtime()`)),
  );
  return JSON.parse(new TextDecoder().decode(json));
}
