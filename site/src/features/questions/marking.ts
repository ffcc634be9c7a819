/** Marks a response. py_src/framelab/grading/marking.py is its twin, and one fixture tests both. */
import type { Question } from "../../protocol/page-data";
import { normalizeTypography, normalizeUnit, parseTypedNumber } from "./number-input";

type Answer = Question["answers"][number];

export interface Mark {
  outcome:
    | "correct"
    | "incorrect"
    /** Every selected option is correct, and another is missing. */
    | "incomplete"
    | "written"
    // The rest are not attempts.
    | "blank"
    | "not-a-number"
    | "ambiguous-number"
    | "unknown-unit";
  /** The author's answer that the response matches. */
  answer?: Answer;
}

export function hasOptions({ kind }: Pick<Question, "kind">): boolean {
  return kind === "choice" || kind === "choices";
}

export function listUnits({ answers }: Question): string[] {
  return [...new Set(answers.map(({ unit }) => unit).filter(Boolean))];
}

function isWithinTolerance(typed: number, { value, tolerance }: Answer): boolean {
  if (value === null) return false;
  // In binary floating point, 9.86 - 9.81 is not exactly 0.05.
  const roundingError = tolerance && 4 * Number.EPSILON * Math.max(Math.abs(value), tolerance);
  return Math.abs(typed - value) <= tolerance + roundingError;
}

function markNumber(question: Question, text: string): Mark {
  const typed = parseTypedNumber(text);
  if (!typed) return { outcome: "not-a-number" };
  const units = listUnits(question).map(normalizeUnit);
  if (typed.unit && !units.includes(typed.unit)) {
    return { outcome: units.length > 0 ? "unknown-unit" : "not-a-number" };
  }
  const findAnswer = (value: number) =>
    question.answers.find(
      (answer) =>
        (!typed.unit || !answer.unit || normalizeUnit(answer.unit) === typed.unit) &&
        isWithinTolerance(value, answer),
    );
  const answer = findAnswer(typed.value);
  if (answer) return { outcome: "correct", answer };
  const isAmbiguous = typed.groupedValue !== undefined && findAnswer(typed.groupedValue);
  return { outcome: isAmbiguous ? "ambiguous-number" : "incorrect" };
}

/** A space between two digits is kept, as `1 2` is not `12`. */
function foldText(text: string): string {
  const folded = normalizeTypography(text).toLowerCase().toUpperCase();
  return folded.replace(/(?<!\d) | (?!\d)/g, "");
}

function markText(question: Question, text: string): Mark {
  const answer = question.answers.find((candidate) =>
    candidate.isCaseSensitive
      ? candidate.text.trim().normalize("NFC") === text.trim().normalize("NFC")
      : foldText(candidate.text) === foldText(text),
  );
  if (answer) return { outcome: "correct", answer };
  const numberMark = markNumber(question, text);
  return numberMark.answer ? numberMark : { outcome: "incorrect" };
}

function markOptions({ options }: Question, response: string[]): Mark {
  const correctTexts = options.filter(({ isCorrect }) => isCorrect).map(({ text }) => text);
  if (response.some((text) => !correctTexts.includes(text))) return { outcome: "incorrect" };
  const isComplete = correctTexts.every((text) => response.includes(text));
  return { outcome: isComplete ? "correct" : "incomplete" };
}

/** `response` has the text of each selected option, or else the typed text. */
export function markResponse(question: Question, response: string[]): Mark {
  const text = response.join("\n");
  if (!normalizeTypography(text)) return { outcome: "blank" };
  if (hasOptions(question)) return markOptions(question, response);
  if (question.kind === "written") return { outcome: "written" };
  return question.kind === "number" ? markNumber(question, text) : markText(question, text);
}
