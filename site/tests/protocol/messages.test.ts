/** tests/unit/core/test_protocol_fixtures.py tests Python's declarations on the same fixtures. */
import * as v from "valibot";
import { describe, expect, test } from "vitest";
import problems from "../../../tests/fixtures/protocol/problem.json";
import verdicts from "../../../tests/fixtures/protocol/verdict.json";
import { Problem, Verdict } from "../../src/protocol/messages";

describe.each([
  { name: "Problem", schema: Problem, fixtures: problems },
  { name: "Verdict", schema: Verdict, fixtures: verdicts },
])("$name", ({ schema, fixtures }) => {
  test.each(Object.entries<object>(fixtures.valid))("accepts %s unchanged", (_, data) => {
    expect(v.parse(schema, data)).toStrictEqual(data);
    expect(new Set(Object.keys(schema.entries))).toEqual(new Set(Object.keys(data)));
  });

  test.each(Object.entries<object>(fixtures.invalid))("rejects %s", (_, data) => {
    expect(v.is(schema, data)).toBe(false);
  });
});

test("the fixtures cover every verdict code and problem kind", () => {
  const codes = Object.values(verdicts.valid).map(({ code }) => code);
  expect(new Set(codes)).toEqual(new Set(Verdict.entries.code.options));
  const kinds = Object.values(problems.valid).map(({ kind }) => kind);
  expect(new Set(kinds)).toEqual(new Set(Problem.entries.kind.options));
});

// Python receives only what the page has validated, so it does not repeat these bounds.
const error = problems.valid["an error with frames"];
test.each([
  ["line", 0, -1],
  ["message", "x".repeat(200_000), "x".repeat(200_001)],
  ["frames", Array(100).fill(error.frames[0]), Array(101).fill(error.frames[0])],
])("a problem's %s is bounded", (key, inBounds, outOfBounds) => {
  expect(v.is(Problem, { ...error, [key]: inBounds })).toBe(true);
  expect(v.is(Problem, { ...error, [key]: outOfBounds })).toBe(false);
});
