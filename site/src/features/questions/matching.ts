/**
 * Matches saved answers to the questions of a lab that the teacher may have edited since.
 * py_src/framelab/grading/matching.py is its twin, and one fixture tests both.
 */
import type { Question } from "../../protocol/page-data";
import type { SavedAnswer } from "../../storage/model";
import { isArchivedId } from "../../storage/step-entries";
import { hasOptions } from "./marking";
import { normalizeTypography } from "./number-input";

const MAX_TYPO_COUNT = 2;
/** Code, a formula, a word or number with its trailing punctuation, or one symbol. */
const TOKEN = /((`+)(?!`).*?\2|\$+(?!\$)[^$]*\$+)|([\p{L}\p{N}_]+)(?:[.,;:?]+(?= |$))?|\S/gu;
/** Shorter words that are one edit apart are often different words, such as `cos` and `cot`. */
const MIN_LENGTHS = { transposition: 3, insertion: 4, substitution: 6 };

function splitTokens(text: string): string[] {
  return [...normalizeTypography(text).matchAll(TOKEN)].map(
    ([token, literal, , word]) => literal ?? word ?? token,
  );
}

function isTypo(oldToken: string, newToken: string): boolean {
  if (!/^\p{L}+$/u.test(oldToken + newToken)) return false;
  const [a, b] = [[...oldToken.toLowerCase()], [...newToken.toLowerCase()]];
  const [shorter, longer] = a.length <= b.length ? [a, b] : [b, a];
  const index = longer.findIndex((letter, position) => letter !== shorter[position]);
  if (index === -1) return longer.length > 1;
  const areTailsEqual = (shorterSkip: number, longerSkip: number) =>
    shorter.slice(index + shorterSkip).join("") === longer.slice(index + longerSkip).join("");
  if (shorter.length < longer.length) {
    return index > 0 && longer.length >= MIN_LENGTHS.insertion && areTailsEqual(0, 1);
  }
  if (shorter[index] === longer[index + 1] && shorter[index + 1] === longer[index]) {
    return longer.length >= MIN_LENGTHS.transposition && areTailsEqual(2, 2);
  }
  return index > 0 && longer.length >= MIN_LENGTHS.substitution && areTailsEqual(1, 1);
}

/** Any change to code, a formula, a number or a symbol makes a different text. */
export function differsOnlyByTypos(oldText: string, newText: string): boolean {
  const [oldTokens, newTokens] = [splitTokens(oldText), splitTokens(newText)];
  if (oldTokens.length !== newTokens.length) return false;
  const changes = oldTokens
    .map((token, index) => [token, newTokens[index] ?? ""] as const)
    .filter(([a, b]) => a !== b);
  return changes.length <= MAX_TYPO_COUNT && changes.every(([a, b]) => isTypo(a, b));
}

function getOnlyItem<T>(items: T[]): T | undefined {
  return items.length === 1 ? items[0] : undefined;
}

/** `response` in the question's current terms, or `undefined` if it no longer fits the question. */
export function resolveResponse(
  question: Question,
  saved: SavedAnswer,
  response: string[],
): string[] | undefined {
  if (hasOptions(question) !== hasOptions(saved)) return;
  if (!hasOptions(question)) return response;
  if (question.kind === "choice" && response.length > 1) return;
  const currentTexts = question.options.map(({ text }) => text);
  const addedTexts = currentTexts.filter((text) => !saved.options.includes(text));
  const resolved = response.map((text) =>
    currentTexts.includes(text)
      ? text
      : getOnlyItem(addedTexts.filter((added) => differsOnlyByTypos(text, added))),
  );
  return resolved.every((text) => text !== undefined) ? resolved : undefined;
}

/** Maps a question's id to the id of its entry in `answers`. */
export function matchAnswers(
  questions: Question[],
  answers: Record<string, SavedAnswer>,
): Map<string, string> {
  const entries = Object.entries(answers).filter(([id]) => !isArchivedId(id));
  const questionIds = new Set(questions.map(({ id }) => id));
  const pairs = questions.flatMap((question) =>
    entries
      .filter(([id, saved]) =>
        Object.hasOwn(answers, question.id)
          ? id === question.id
          : !questionIds.has(id) &&
            !saved.siblingIds.includes(question.id) &&
            differsOnlyByTypos(saved.question, question.text),
      )
      .filter(([, saved]) => resolveResponse(question, saved, saved.response))
      .map(([id]): [string, string] => [question.id, id]),
  );
  const isUnambiguous = ([questionId, answerId]: [string, string]) =>
    getOnlyItem(pairs.filter((pair) => pair[0] === questionId || pair[1] === answerId));
  return new Map(pairs.filter(isUnambiguous));
}
