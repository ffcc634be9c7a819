// @vitest-environment node
import { expect, test } from "vitest";
import { groupByModule, partitionModules } from "../../build/library.ts";

const STARTUP_PATHS = ["core/problem.py", "stage/boot.py", "stage/toolset.py"];
const DEFERRED_PATHS = [
  "stage/checks/shapes/color.py",
  "stage/diagnostics/__init__.py",
  "stage/program_driver.py",
  "stage/tools/debugger.py",
];

test("deferred modules go in the second archive", () => {
  expect(partitionModules([...STARTUP_PATHS, ...DEFERRED_PATHS])).toEqual({
    first: STARTUP_PATHS,
    rest: DEFERRED_PATHS,
  });
});

test("renaming a deferred package fails the build", () => {
  const paths = DEFERRED_PATHS.map((path) => path.replace("diagnostics", "errors"));
  expect(() => partitionModules(paths)).toThrow("No module matches stage/diagnostics/.");
});

test("each top-level module of libraries/ gets an archive, without caches or hidden files", () => {
  const packagePaths = ["tkinter/__init__.py", "tkinter/canvas/colors.txt"];
  const ignoredPaths = ["__init__.py", "__pycache__/a.pyc", "tkinter/__pycache__/b.pyc", ".hidden"];
  const groups = groupByModule([...packagePaths, ...ignoredPaths, "single.py"]);
  expect(Object.fromEntries(groups)).toEqual({ tkinter: packagePaths, single: ["single.py"] });
});
