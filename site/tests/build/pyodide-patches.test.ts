// @vitest-environment node
import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { resolveFromPyodide } from "../../build/paths.ts";
import { PATCHES, patchSource } from "../../build/platform/pyodide-patches.ts";

const readSource = (file: string) => readFile(resolveFromPyodide(file), "utf8");

test.each(PATCHES)("a missing patch target fails the build: $search", async ({ file, search }) => {
  const source = await readSource(file);
  expect(patchSource(file, source)).not.toBe(source);
  expect(() => patchSource(file, source.replaceAll(search, ""))).toThrow(search);
});

test("the build names every assigned member that Pyodide no longer reads", async () => {
  const source = (await readSource("pyodide.asm.mjs")).replace(/on_fatal|stackStop/g, "renamed");
  expect(() => patchSource("pyodide.asm.mjs", source)).toThrow(
    "pyodide.asm.mjs does not contain: API.on_fatal(, =Module.stackStop",
  );
});
