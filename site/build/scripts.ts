/** Bundles the TypeScript and CSS. */
import assert from "node:assert";
import { readFile } from "node:fs/promises";
import { basename, join, relative } from "node:path";
import { type BuildOptions, build, type Metafile, type OutputFile, type Plugin } from "esbuild";
import type { LockfileInfo } from "pyodide";
import loadWabt from "wabt";
import { resolveFromRoot } from "./paths.ts";
import { PYODIDE_BANNER, readPatchedSource } from "./platform/pyodide-patches.ts";

const COMMON_OPTIONS = {
  absWorkingDir: resolveFromRoot("site"),
  bundle: true,
  minify: true,
  write: false,
  metafile: true,
  target: ["chrome123", "firefox124", "safari17.5"],
} satisfies BuildOptions;
const ENTRY_POINTS = {
  lab: "src/apps/lab.tsx",
  list: "src/apps/list.ts",
  headless: "src/apps/headless.ts",
};

/** Every source file that has contributed to a bundle so far, relative to site/. */
export const bundledInputs = new Set<string>();

function recordInputs({ outputs }: Metafile): void {
  for (const { inputs } of Object.values(outputs)) {
    for (const path of Object.keys(inputs)) bundledInputs.add(path);
  }
}

async function buildSingleFile(options: BuildOptions): Promise<Uint8Array> {
  const { outputFiles, metafile } = await build({ ...options, ...COMMON_OPTIONS });
  recordInputs(metafile);
  const [file] = outputFiles;
  assert(file);
  return file.contents;
}

export const buildWorker = () => buildSingleFile({ entryPoints: ["src/apps/service-worker.ts"] });

/**
 * Wraps Pyodide's module in a function body that returns it. The stage evaluates that
 * synchronously, whereas importing a blob URL needs IPC. The parentheses make V8 compile it
 * eagerly, in one pass.
 */
export const buildPyodideModule = async () =>
  Buffer.from(
    `${PYODIDE_BANNER}\n"use strict"; return (${await readPatchedSource("pyodide.asm.mjs")})`,
  );

const patchPyodideLoader: Plugin = {
  name: "patch-pyodide-loader",
  setup(bundler) {
    bundler.onLoad({ filter: /[\\/]pyodide\.mjs$/ }, async () => ({
      contents: await readPatchedSource("pyodide.mjs"),
    }));
  },
};

const assembleWat: Plugin = {
  name: "assemble-wat",
  setup(bundler) {
    bundler.onLoad({ filter: /\.wat$/ }, async ({ path }) => {
      const module = (await loadWabt()).parseWat(path, await readFile(path, "utf8"));
      return { contents: module.toBinary({}).buffer, loader: "binary" };
    });
  },
};

export const buildStage = (lockInfo: LockfileInfo) =>
  buildSingleFile({
    entryPoints: ["src/stage/main.ts"],
    globalName: "stage",
    // Pyodide's loader imports these only under Node.
    external: ["node:*", "ws"],
    plugins: [assembleWat, patchPyodideLoader],
    banner: { js: PYODIDE_BANNER },
    define: { LOCK_INFO: JSON.stringify(lockInfo) },
  });

/**
 * esbuild creates a chunk for each set of lazy modules that share code, which splits start-up into
 * a dozen requests. When every lazy module of ours also imports `entry`, start-up needs one chunk.
 */
const createStartupChunkPlugin = (entry: string): Plugin => ({
  name: "one-chunk-at-start",
  setup(bundler) {
    bundler.onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) =>
      kind === "dynamic-import" && !resolveDir.includes("node_modules")
        ? {
            namespace: "lazy",
            path: relative(COMMON_OPTIONS.absWorkingDir, join(resolveDir, path)),
          }
        : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: "lazy" }, ({ path }) => ({
      contents: `import "./${entry}"; export * from ${JSON.stringify(`./${path}`)};`,
      resolveDir: COMMON_OPTIONS.absWorkingDir,
    }));
  },
});

interface Modules {
  files: OutputFile[];
  entries: Record<string, string>;
  preload: Record<string, string[]>;
}

export async function buildModules(): Promise<Modules> {
  const modules: Modules = { files: [], entries: {}, preload: {} };
  for (const [name, entry] of Object.entries(ENTRY_POINTS)) {
    const { outputFiles, metafile } = await build({
      ...COMMON_OPTIONS,
      entryPoints: { [name]: entry },
      format: "esm",
      splitting: true,
      outdir: "assets",
      entryNames: "[name]-[hash]",
      plugins: [createStartupChunkPlugin(entry)],
    });
    recordInputs(metafile);
    const main = Object.entries(metafile.outputs).find(([, each]) => each.entryPoint === entry);
    assert(main);
    const [path, { cssBundle, imports }] = main;
    modules.entries[`${name}.js`] = basename(path);
    if (cssBundle) modules.entries[`${name}.css`] = basename(cssBundle);
    modules.preload[`${name}.js`] = imports
      .filter(({ kind }) => kind === "import-statement")
      .map((each) => basename(each.path));
    // Each lazy module gets a copy of the entry's style sheet, which nothing loads.
    const isUsed = (file: string) =>
      !file.endsWith(".css") || file === modules.entries[`${name}.css`];
    modules.files.push(...outputFiles.filter((file) => isUsed(basename(file.path))));
  }
  return modules;
}
