import { readdirSync, readFileSync } from "node:fs";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { ExportedStep, StepRef } from "../../src/storage/model";
import {
  MAX_WORK_BYTES,
  readWorkFile,
  serializeWorkFile,
  type WorkFile,
} from "../../src/storage/work-file";
import { encodeStep } from "../../src/storage/work-file-step";

const EMPTY_WORK = { format: "framelab-work", version: 1, student: "A", labs: {} };

const readContent = (content: BlobPart) => readWorkFile(new File([content], "work.json"));
const formatStepKey = ({ lab, step }: StepRef) => JSON.stringify([lab, step]);
const indexSteps = (steps: WorkFile["steps"]) =>
  new Map(steps.map(([stepRef, work]) => [formatStepKey(stepRef), work]));

const unicodeText = fc.string({ unit: "binary" });
const ids = fc.oneof(
  fc.string({ unit: "binary", minLength: 1, maxLength: 8 }),
  fc.constantFrom("constructor", "__proto__", "7", "a?b"),
);
const codeText = fc.oneof(unicodeText, fc.constantFrom("\ud83d", "a\udc00b"));
const timestamps = fc
  .date({ min: new Date("0001-01-01"), max: new Date("9999-12-31"), noInvalidDate: true })
  .map((date) => date.toISOString());
const assetRefs = fc.record({ hash: fc.stringMatching(/^[0-9a-f]{64}$/), size: fc.nat(1000) });
const projects = fc
  .tuple(
    codeText,
    fc.dictionary(
      fc.constantFrom("ship.py", "game/é.png", "constructor", "__proto__"),
      fc.oneof(codeText, assetRefs),
      { maxKeys: 2 },
    ),
  )
  .map(([code, files]) => ({ ...files, "main.py": code }));
const stepWork = fc.record(
  {
    project: projects,
    starter: projects,
    passed: projects,
    name: unicodeText,
    created: timestamps,
    thumbnail: assetRefs,
    read: fc.boolean(),
    hints: fc.nat(9),
    edited: timestamps,
    shared: fc.record({ project: projects, edited: timestamps }),
  },
  { requiredKeys: [] },
);
const stepLists = fc.uniqueArray(fc.tuple(fc.record({ lab: ids, step: ids }), stepWork), {
  maxLength: 6,
  selector: ([stepRef]) => formatStepKey(stepRef),
});

test("any work round-trips through its file, also with a BOM and CRLF", async () => {
  await fc.assert(
    fc.asyncProperty(unicodeText, stepLists, async (student, steps) => {
      const text = serializeWorkFile({ student, steps });
      for (const content of [text, `\ufeff${text.replaceAll("\n", "\r\n")}`]) {
        const workFile = await readContent(content);
        expect(workFile.student).toBe(student);
        expect(indexSteps(workFile.steps)).toEqual(indexSteps(steps));
      }
    }),
  );
});

test("`steps`, which grading reads, has exactly the steps with code", () => {
  fc.assert(
    fc.property(stepLists, (steps) => {
      const labs: Record<string, { steps: Record<string, ExportedStep> }> = JSON.parse(
        serializeWorkFile({ student: "A", steps }),
      ).labs;
      const gradedSteps: WorkFile["steps"] = Object.entries(labs).flatMap(([lab, { steps }]) =>
        Object.entries(steps).map(([step, work]): [StepRef, ExportedStep] => [{ lab, step }, work]),
      );
      expect(indexSteps(gradedSteps)).toEqual(
        new Map(
          steps
            .filter(([, work]) => work.project)
            .map(([stepRef, work]) => [formatStepKey(stepRef), encodeStep(work)]),
        ),
      );
    }),
  );
});

test.for([
  [{ format: "other" }, "is not a Framelab work file"],
  [{ version: 3 }, "comes from a newer Framelab"],
  [{ labs: [] }, "is damaged at labs."],
  [{ labs: { a: { steps: { b: { code: 1 } } } } }, "is damaged at labs.a.steps.b.code."],
] as const)("the error for %j names the file and the cause", async ([fields, reason]) => {
  const content = JSON.stringify({ ...EMPTY_WORK, ...fields });
  await expect(readContent(content)).rejects.toThrow(`work.json ${reason}`);
});

test("an invalid `edited` is dropped, and the step's code is kept", async () => {
  const labs = { a: { steps: { b: { code: "x", edited: "soon" } } } };
  const { steps } = await readContent(JSON.stringify({ ...EMPTY_WORK, labs }));
  expect(steps).toEqual([[{ lab: "a", step: "b" }, { project: { "main.py": "x" } }]]);
});

test("the size limit is 500 MB", async () => {
  const createFile = (size: number) =>
    Object.defineProperty(new File([JSON.stringify(EMPTY_WORK)], "work.json"), "size", {
      value: size,
    });
  expect((await readWorkFile(createFile(500_000_000))).student).toBe("A");
  await expect(readWorkFile(createFile(500_000_001))).rejects.toThrow(
    "the limit for a work file is 500 MB",
  );
});

describe("the fixtures that the Python reader is tested on", () => {
  type ExpectedResult = { error: keyof typeof ERROR_CODES; path?: string } | { student: string };
  /** By the Python reader's code. */
  const ERROR_CODES = {
    "invalid-json": "file-corrupt",
    "invalid-encoding": "file-corrupt",
    "not-a-work-file": "file-format-unknown",
    "newer-version": "file-version-unsupported",
    "invalid-field": "file-field-invalid",
  };
  const directory = new URL("../../../tests/fixtures/work-files/", import.meta.url);
  const { maxBytes, files }: { maxBytes: number; files: Record<string, ExpectedResult> } =
    JSON.parse(readFileSync(new URL("expected.json", directory), "utf8"));

  test("share the size limit, and each has an expected result", () => {
    expect(MAX_WORK_BYTES).toBe(maxBytes);
    const paths = ["valid", "invalid"].flatMap((group) =>
      readdirSync(new URL(group, directory)).map((name) => `${group}/${name}`),
    );
    expect(Object.keys(files).sort()).toEqual(paths.sort());
  });

  test.for(Object.entries(files))("%s", async ([path, expected]) => {
    const result = readContent(new Uint8Array(readFileSync(new URL(path, directory))));
    if ("error" in expected) {
      const parameters = expected.path ? { path: expected.path.replaceAll("/", ".") } : {};
      await expect(result).rejects.toMatchObject({ code: ERROR_CODES[expected.error], parameters });
    } else {
      const { steps, assets, ...header } = await result;
      const encodedAssets =
        assets && [...assets].map(([hash, bytes]) => [hash, Buffer.from(bytes).toString("base64")]);
      const entries = steps.map(([{ lab, step }, work]) => [`${lab}/${step}`, encodeStep(work)]);
      expect({
        ...header,
        steps: Object.fromEntries(entries),
        assets: encodedAssets && Object.fromEntries(encodedAssets),
      }).toEqual(expected);
    }
  });
});
