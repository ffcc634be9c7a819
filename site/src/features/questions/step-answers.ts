/** The student's answers to the questions of one step. */
import { batch, computed } from "@preact/signals";
import type { Question, Step } from "../../protocol/page-data";
import { archiveStepEntry, getEntryText } from "../../storage/merge-entries";
import type { SavedAnswer, StepRef } from "../../storage/model";
import { getStepEntries, saveStepEntry, setStepEntry } from "../../storage/step-entries";
import { areQuestionsDone, saveStepWork } from "../../storage/step-work";
import type { Store } from "../../storage/store";
import { type Mark, markResponse } from "./marking";
import { matchAnswers, resolveResponse } from "./matching";

const ATTEMPT_OUTCOMES: Mark["outcome"][] = ["correct", "incorrect", "incomplete"];

function isResponseDone(question: Question, response: string[], isSubmitted: boolean): boolean {
  const { outcome } = markResponse(question, response);
  return outcome === "written" || (isSubmitted && outcome === "correct");
}

export type StepAnswers = ReturnType<typeof createStepAnswers>;

export function createStepAnswers(store: Store, stepRef: StepRef, step: Step) {
  const questionIds = step.questions.map(({ id }) => id);
  const entries = computed(
    () => new Map(Object.entries(getStepEntries(store, stepRef, "answers"))),
  );
  const matches = computed(() => matchAnswers(step.questions, Object.fromEntries(entries.value)));

  /** The saved answer, with its responses in the question's current terms. */
  function getAnswer(question: Question): SavedAnswer | undefined {
    const saved = entries.value.get(matches.value.get(question.id) ?? "");
    if (!saved) return;
    const resolve = (response: string[]) => resolveResponse(question, saved, response) ?? response;
    return {
      ...saved,
      options: question.options.map(({ text }) => text),
      response: resolve(saved.response),
      first: saved.first && { ...saved.first, response: resolve(saved.first.response) },
    };
  }

  /** Answers that match no question, less those that repeat a current answer. */
  const earlierAnswers = computed(() => {
    const matchedIds = new Set(matches.value.values());
    const getIdentity = (saved: SavedAnswer) => `${saved.question}\n${getEntryText(saved)}`;
    const { matched = [], unmatched = [] } = Object.groupBy(entries.value, ([id]) =>
      matchedIds.has(id) ? "matched" : "unmatched",
    );
    const currentIdentities = new Set(matched.map(([, saved]) => getIdentity(saved)));
    return unmatched.filter(
      ([, saved]) => getEntryText(saved).trim() && !currentIdentities.has(getIdentity(saved)),
    );
  });

  /** Calls `write`, which stores under the question's id, and keeps any entry that was there. */
  function replaceEntry({ id }: Question, write: () => void): void {
    const [matchedId, occupant] = [matches.value.get(id), entries.value.get(id)];
    batch(() => {
      if (occupant && !matchedId) archiveStepEntry(store, stepRef, "answers", id, occupant);
      write();
      if (matchedId && matchedId !== id) {
        setStepEntry(store, stepRef, "answers", matchedId, undefined);
      }
      if (step.check === null && areQuestionsDone(store, stepRef, questionIds)) {
        saveStepWork(store, stepRef, { read: true });
      }
    });
  }

  function saveResponse(question: Question, response: string[], isSubmitted: boolean): void {
    const previous = getAnswer(question);
    const isAttempt =
      isSubmitted &&
      !previous?.isSubmitted &&
      ATTEMPT_OUTCOMES.includes(markResponse(question, response).outcome);
    const time = new Date().toISOString();
    const answer = {
      question: question.text,
      kind: question.kind,
      options: question.options.map(({ text }) => text),
      siblingIds: questionIds.filter((id) => id !== question.id),
      response,
      isSubmitted,
      isDone: isResponseDone(question, response, isSubmitted),
      first: previous?.first ?? (isAttempt ? { response, time } : undefined),
      attemptCount: (previous?.attemptCount ?? 0) + Number(isAttempt),
    };
    replaceEntry(question, () => saveStepEntry(store, stepRef, "answers", question.id, answer));
  }

  /**
   * Progress reads `isDone` under each question's id, and the teacher may have changed the id or
   * the right answer. It is not an effect, as tabs on two versions of a lab would undo each other.
   */
  function migrateAnswers(): void {
    for (const question of step.questions) {
      const saved = getAnswer(question);
      if (!saved) continue;
      const isDone = saved.isDone || isResponseDone(question, saved.response, saved.isSubmitted);
      if (isDone === saved.isDone && matches.value.get(question.id) === question.id) continue;
      replaceEntry(question, () =>
        setStepEntry(store, stepRef, "answers", question.id, { ...saved, isDone }),
      );
    }
  }

  return {
    getAnswer,
    earlierAnswers,
    migrateAnswers,
    editResponse: (question: Question, response: string[]) =>
      saveResponse(question, response, false),
    submitResponse: (question: Question) =>
      saveResponse(question, getAnswer(question)?.response ?? [], true),
  };
}
