import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { findUnmarkedText } from "./unmarked-text";

const SOURCE_DIRECTORY = join(import.meta.dirname, "../../src");
/** Their text is for teachers or developers, or is Python code. */
const UNTRANSLATED_FILES = [
  "apps/headless.ts",
  "apps/service-worker.ts",
  "features/files/snippets.ts",
  "stage/platform/self-test.ts",
];
/** Product names, units, and the names of keys. */
const UNTRANSLATED_WORDS = ["Enter", "Escape", "Framelab", "Python", "Space", "Tab", "ms"];
/** By file, the start of each string that resembles prose but is an identifier or code. */
const TECHNICAL_STRINGS: Record<string, string[]> = {
  "client/iframe.ts": ["§-src", "<!doctype", "allow-scripts"],
  "features/dialogs/share.tsx": ["border:"],
  "features/files/DropTarget.tsx": ["Files"],
  "features/files/dialogs.tsx": ["<canvas"],
  "features/files/file-types.ts": ["css csv"],
  "features/tools/editor/breakpoints.ts": ["Debugger"],
  "features/tools/help/reference.ts": ["Document", "Element", "Window"],
  "features/tools/help/symbols.ts": ["Definition"],
  "features/tools/state.ts": ["Console", "Debugger", "Time", "Variables"],
  "features/workspace/sanitize-html.ts": ["align alt", "b blockquote"],
  "stage/bridge/index.ts": ["[native code]"],
  "stage/canvas/operations.ts": ["return function"],
  "stage/canvas/trace.ts": ["§Rect", "§Style", "§Text"],
  "stage/dom/content.ts": ["<!doctype", "<canvas", "html {"],
  "stage/dom/keys.ts": [", button", "[tabindex]", "input, textarea"],
  "stage/platform/clock.ts": ["Temporal"],
  "stage/platform/crashes.ts": ["RecursionError:", "Stack ("],
};

test("all text for students passes through gettext", () => {
  const paths = globSync("**/*.{ts,tsx}", { cwd: SOURCE_DIRECTORY })
    .map((path) => path.replaceAll("\\", "/"))
    .filter((path) => !UNTRANSLATED_FILES.includes(path));
  const findings = paths.flatMap((path) =>
    findUnmarkedText(path, readFileSync(join(SOURCE_DIRECTORY, path), "utf8"))
      .filter((text) => !UNTRANSLATED_WORDS.includes(text))
      .filter((text) => !TECHNICAL_STRINGS[path]?.some((prefix) => text.startsWith(prefix)))
      .map((text) => `${path}: ${text}`),
  );
  expect(paths).toContain("features/lesson/Lesson.tsx");
  expect(findings).toEqual([]);
});

test.each([
  ["<p>done</p>", ["done"]],
  ['<b title="close" class="small quiet" />', ["close"]],
  ['<p>{isOn ? "on" : gettext("off")}</p>', ["on"]],
  ['showNotice("Try again.")', ["Try again."]],
  ['const labels = { a: "Undo", b: "Read-only" }', ["Undo", "Read-only"]],
  ['element.textContent = "ready"', ["ready"]],
  ['gettext("Go to {name}", { name: "the last step" })', ["the last step"]],
  ['announce(count + " files are here")', ["files are here"]],
  ['<code>x = None</code>; if (key === "Home") throw new Error("No such key")', []],
])("the lint reports %s as %j", (source, expected) => {
  expect(findUnmarkedText("example.tsx", source)).toEqual(expected);
});
