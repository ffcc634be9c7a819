/** Marking and matching, on the fixture that `framelab grade` is tested on. */
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { markResponse } from "../../src/features/questions/marking";
import {
  differsOnlyByTypos,
  matchAnswers,
  resolveResponse,
} from "../../src/features/questions/matching";
import type { Question } from "../../src/protocol/page-data";
import type { SavedAnswer } from "../../src/storage/model";

interface Fixture {
  marking: {
    source: string;
    question: Question;
    outcomes: Record<string, (string | string[])[]>;
  }[];
  typos: Record<"same" | "different", [string, string][]>;
  matching: {
    name: string;
    questions: (Omit<Question, "options"> & { options?: string[] })[];
    answers: Record<string, SavedAnswer>;
    expected: Record<string, string[]>;
  }[];
}

const fixtureUrl = new URL("../../../tests/fixtures/answers.json", import.meta.url);
const fixture: Fixture = JSON.parse(readFileSync(fixtureUrl, "utf8"));

test.for(fixture.marking)("responses to $source have the expected outcomes", (testCase) => {
  for (const [expected, responses] of Object.entries(testCase.outcomes)) {
    for (const response of responses) {
      const { outcome } = markResponse(testCase.question, [response].flat());
      expect(outcome, String(response)).toBe(expected);
    }
  }
});

test.for(["same", "different"] as const)("only a typo leaves a text the same: %s", (group) => {
  for (const [oldText, newText] of fixture.typos[group]) {
    expect(differsOnlyByTypos(oldText, newText), oldText).toBe(group === "same");
    expect(differsOnlyByTypos(newText, oldText), oldText).toBe(group === "same");
  }
});

test.for(fixture.matching)("an answer matches only its own question: $name", (testCase) => {
  const questions = testCase.questions.map(({ options = [], ...fields }) => ({
    ...fields,
    options: options.map((text) => ({ text, html: "", isCorrect: false, feedback: "" })),
  }));
  const defaults: Partial<SavedAnswer> = { kind: "text", options: [], siblingIds: [] };
  const answers = Object.fromEntries(
    Object.entries(testCase.answers).map(([id, saved]) => [id, { ...defaults, ...saved }]),
  );
  const matches = matchAnswers(questions, answers);
  const responses = questions.flatMap((question) => {
    const saved = answers[matches.get(question.id) ?? ""];
    return saved ? [[question.id, resolveResponse(question, saved, saved.response)]] : [];
  });
  expect(Object.fromEntries(responses)).toEqual(testCase.expected);
});
