import * as fc from "fast-check";
import { beforeEach, expect, test, vi } from "vitest";
import { createOutputLog, type OutputLog } from "../../src/session/output-log";
import { createDisposer } from "../../src/ui/disposer";
import { createProblem, PASSED } from "../support/session";

const createLog = () => createOutputLog(createDisposer());
const getText = (log: OutputLog) =>
  log.entries.value.map((entry) => (entry.type === "text" ? entry.text : "")).join("");

beforeEach(() => {
  vi.useFakeTimers();
});

test("text is buffered, and consecutive chunks of one stream are merged", () => {
  const log = createLog();
  log.appendText("out", "a");
  log.appendText("out", "b");
  log.appendText("err", "c");
  expect(log.entries.value).toEqual([]);
  vi.runAllTimers();
  expect(log.entries.value).toMatchObject([
    { stream: "out", text: "ab" },
    { stream: "err", text: "c" },
  ]);
});

test.for([
  ["1,000 lines", `${"a\n".repeat(999)}z`, "\n"],
  ["50,000 characters", "a".repeat(50_000), "b"],
] as const)("the last %s are kept", ([, maxText, excess]) => {
  for (const prefix of ["", excess]) {
    const log = createLog();
    log.appendText("out", prefix + maxText);
    log.flush();
    expect([getText(log), log.isTruncated.value]).toEqual([maxText, prefix !== ""]);
  }
});

test("the text is always a suffix of the output, within both limits", () => {
  const chunks = fc.tuple(
    fc.constantFrom("out" as const, "err" as const),
    fc.constantFrom("\n", "line\n", "x".repeat(90)),
    fc.integer({ min: 1, max: 700 }),
  );
  fc.assert(
    fc.property(fc.array(chunks), (writes) => {
      const log = createLog();
      let output = "";
      for (const [stream, unit, count] of writes) {
        output += unit.repeat(count);
        log.appendText(stream, unit.repeat(count));
        log.flush();
      }
      const text = getText(log);
      expect(output.endsWith(text)).toBe(true);
      expect(text.length).toBeLessThanOrEqual(50_000);
      expect(text.split("\n").length).toBeLessThanOrEqual(1000);
      expect(log.isTruncated.value).toBe(text !== output);
    }),
  );
});

test("the first 20 distinct problems are kept, however much is printed", () => {
  const log = createLog();
  const lines = Array.from({ length: 21 }, (_, index) => index + 1);
  expect(log.appendProblem(createProblem({ line: 1 }))).toBe(true);
  const rejectedLines = lines.filter((line) => !log.appendProblem(createProblem({ line })));
  expect(rejectedLines).toEqual([1, 21]);
  log.appendText("out", "\n".repeat(5000));
  log.flush();
  expect(log.problems.value.map(({ line }) => line)).toEqual(lines.slice(0, 20));
});

test("a verdict is first, followed by its problems and then the text", () => {
  const log = createLog();
  log.appendText("out", "printed");
  log.setVerdict(PASSED, [createProblem()]);
  expect(log.entries.value.map(({ type }) => type)).toEqual(["verdict", "problem", "text"]);
});

test("a display keeps its order among text, replaces one with its id, and the last 50 are kept", () => {
  const log = createOutputLog(createDisposer());
  const appendDisplay = (content: string, id?: number) =>
    log.appendDisplay({ type: "display", format: "text/html", content, description: "", id });
  const listContents = () => {
    log.flush();
    return log.entries.value.map((entry) =>
      entry.type === "display" ? entry.display.content : entry.type,
    );
  };
  appendDisplay("first", 1);
  log.appendText("out", "between");
  appendDisplay("second");
  appendDisplay("updated", 1);
  expect(listContents()).toEqual(["updated", "text", "second"]);
  expect(log.isTruncated.value).toBe(false);
  for (let count = 0; count < 49; count++) appendDisplay("more");
  expect(listContents()).toEqual(["text", "second", ...Array(49).fill("more")]);
  expect(log.isTruncated.value).toBe(true);
});
