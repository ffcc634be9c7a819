import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import * as rules from "../../src/storage/project-rules";

interface PathFixture {
  limits: Record<string, number>;
  valid: Record<string, string>;
  invalid: Record<string, string>;
  compatible: string[][];
  conflicting: string[][];
}
const fixture: PathFixture = JSON.parse(
  readFileSync(new URL("../../../tests/fixtures/project-paths.json", import.meta.url), "utf8"),
);

const matchError = (code: string, path?: string) =>
  expect.objectContaining({ code, message: expect.stringContaining(path ?? "") });

describe("the fixture that the Python rules are tested on", () => {
  test("has the same limits", () => {
    expect(fixture.limits).toEqual({
      fileCount: rules.MAX_FILE_COUNT,
      fileBytes: rules.MAX_FILE_BYTES,
      projectBytes: rules.MAX_PROJECT_BYTES,
      pathBytes: rules.MAX_PATH_BYTES,
    });
  });

  test.for(Object.entries(fixture.valid))("%j is valid", ([path, expected]) => {
    expect(() => rules.assertValidPath(path)).not.toThrow();
    expect(rules.normalizePath(path)).toBe(expected);
  });

  test.for(Object.entries(fixture.invalid))("%j is rejected as %s", ([path, code]) => {
    expect(() => rules.assertValidPath(path)).toThrow(matchError(code, path));
  });

  test.for(fixture.compatible)("%j is compatible with the others", (paths) => {
    expect(() => rules.assertValidPaths(paths)).not.toThrow();
  });

  test.for(fixture.conflicting)("%j conflicts with %j", (paths) => {
    expect(() => rules.assertValidPaths(paths)).toThrow(matchError("path-conflict"));
  });
});

const createSizes = (count: number, size: number): rules.FileSizes =>
  Array.from({ length: count }, (_, index) => [`${index}.bin`, size]);

test.for([
  ["too-many-files", createSizes(199, 0), 0, createSizes(200, 0), 0],
  ["file-too-large", [], 10_000_000, [], 10_000_001],
  ["project-too-large", createSizes(7, 7_000_000), 1_000_000, createSizes(7, 7_000_000), 1_000_001],
] as const)(
  "%s names the first file past the limit",
  ([code, fitting, size, excess, excessSize]) => {
    expect(() => rules.assertWithinLimits([...fitting, ["last.png", size]])).not.toThrow();
    expect(() => rules.assertWithinLimits([...excess, ["last.png", excessSize]])).toThrow(
      matchError(code, "last.png"),
    );
  },
);

test("an edit is measured in UTF-8, in place of the file's old text", () => {
  const project = { "main.py": "€".repeat(3_333_333) };
  expect(() =>
    rules.assertEditWithinLimits(project, "main.py", `${project["main.py"]}x`),
  ).not.toThrow();
  expect(() => rules.assertEditWithinLimits(project, "main.py", `${project["main.py"]}é`)).toThrow(
    matchError("file-too-large", "main.py"),
  );
});
