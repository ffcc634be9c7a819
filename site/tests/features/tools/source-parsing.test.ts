import { expect, test } from "vitest";
import { incrementNumber } from "../../../src/features/tools/editor/literals";
import { getImportContext, resolveImportedName } from "../../../src/features/tools/help/imports";

test.for([
  ["9", 1, "10"],
  ["0", -1, "-1"],
  ["0.10", 1, "0.11"],
  ["0.9", 1, "1.0"],
  ["5.", 1, "5.1"],
] as const)("incrementing %s by %i gives %s", ([text, steps, expected]) => {
  expect(incrementNumber(text, steps)).toBe(expected);
});

test.for([
  ["import ma", { module: null }],
  ["from math import sin, co", { module: "math" }],
  ["import math as m", null],
  ["important", null],
] as const)("the import context of %j is %j", ([linePrefix, expected]) => {
  expect(getImportContext(linePrefix)).toEqual(expected);
});

test.for([
  ["m.sin", "import math as m", "math.sin"],
  ["date.today", "from datetime import (time,  # comment\n date)", "datetime.date.today"],
  ["os.path", "import os.path", "os.path"],
  ["math", "x = 'import math'", undefined],
] as const)("%s after %j resolves to %s", ([dottedName, source, expected]) => {
  expect(resolveImportedName(dottedName, source)).toBe(expected);
});
