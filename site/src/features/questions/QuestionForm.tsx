import { useState } from "preact/hooks";
import { gettext, ngettext } from "../../i18n";
import type { Question } from "../../protocol/page-data";
import type { Store } from "../../storage/store";
import { Button, Icon } from "../../ui/controls";
import { Prose } from "../lesson/Prose";
import { hasOptions, listUnits, type Mark, markResponse } from "./marking";
import type { StepAnswers } from "./step-answers";

const MAX_SHORT_LENGTH = 500;
const MAX_WRITTEN_LENGTH = 20_000;

interface FieldProps {
  question: Question;
  /** The prefix of the form's element ids. */
  formId: string;
  response: string[];
  onChange(response: string[]): void;
}

function OptionList({ question, formId, response, onChange }: FieldProps) {
  const isMultiple = question.kind === "choices";
  const toggleOption = (toggled: string) =>
    onChange(
      question.options
        .map(({ text }) => text)
        .filter((text) => (isMultiple && response.includes(text)) !== (text === toggled)),
    );
  return (
    <>
      {isMultiple && <p class="quiz-note">{gettext("Choose all that are right.")}</p>}
      <div class="quiz-options">
        {question.options.map(({ text, html }) => (
          <label key={text}>
            <input
              type={isMultiple ? "checkbox" : "radio"}
              name={formId}
              checked={response.includes(text)}
              onChange={() => toggleOption(text)}
            />
            <Prose html={html} />
          </label>
        ))}
      </div>
    </>
  );
}

function ShortField({ question, formId, response, onChange }: FieldProps) {
  const units = listUnits(question);
  const unit = question.kind === "number" && units.length === 1 ? units[0] : undefined;
  return (
    <span class={`quiz-field ${question.kind}`}>
      {/* No `inputmode`: the numeric keyboard of iOS has no minus sign. */}
      <input
        type="text"
        aria-label={gettext("Your answer")}
        aria-describedby={unit && `${formId}-unit`}
        placeholder={question.kind === "number" ? gettext("A number") : gettext("Your answer")}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        maxLength={MAX_SHORT_LENGTH}
        value={response.join(" ")}
        onInput={(event) => onChange([event.currentTarget.value])}
      />
      {unit && <span id={`${formId}-unit`}>{unit}</span>}
    </span>
  );
}

function WrittenField({ formId, response, onChange, store }: FieldProps & { store: Store }) {
  const text = response.join("\n");
  const storageNote = store.error.value
    ? gettext("This browser is not saving your work.")
    : gettext("Saved as you type. Your teacher can read it when you hand in your work.");
  return (
    <>
      <textarea
        aria-label={gettext("Your answer")}
        aria-describedby={`${formId}-note`}
        rows={3}
        maxLength={MAX_WRITTEN_LENGTH}
        value={text}
        onInput={(event) => onChange([event.currentTarget.value])}
      />
      <p class="quiz-note" id={`${formId}-note`} role="status">
        {text.length < MAX_WRITTEN_LENGTH
          ? storageNote
          : ngettext(
              "An answer can have up to {count} character. The rest was left out.",
              "An answer can have up to {count} characters. The rest was left out.",
              MAX_WRITTEN_LENGTH,
            )}
      </p>
    </>
  );
}

function describeOutcome(question: Question, { outcome }: Mark): string {
  switch (outcome) {
    case "correct":
      return gettext("That’s right.");
    case "incomplete":
      return gettext("Right so far, but there is more to choose.");
    case "not-a-number":
      return gettext("Type just a number, such as 12 or 0.5.");
    case "ambiguous-number":
      return gettext("That could be two different numbers. Write thousands with no comma or dot.");
    case "unknown-unit":
      return gettext("Give your answer in {unit}. The number alone is enough.", {
        unit: listUnits(question)[0] ?? "",
      });
    case "blank":
      return hasOptions(question)
        ? gettext("Choose an answer first.")
        : gettext("Type your answer first.");
    default:
      return gettext("Not quite. You can try again.");
  }
}

function Feedback({ question, response }: Pick<FieldProps, "question" | "response">) {
  const mark = markResponse(question, response);
  const isCorrect = mark.outcome === "correct";
  const selectedOptions = question.options.filter(({ text }) => response.includes(text));
  return (
    <div class={`quiz-feedback ${isCorrect ? "correct" : ""}`}>
      <p class="quiz-outcome">
        {isCorrect && <Icon name="check" />}
        {describeOutcome(question, mark)}
      </p>
      {mark.answer?.feedback && <Prose html={mark.answer.feedback} />}
      {selectedOptions
        .filter(({ feedback }) => feedback)
        .map(({ text, html, feedback }) => (
          <div key={text}>
            {selectedOptions.length > 1 && (
              <div class="quiz-option-name">
                <Prose html={html} />
              </div>
            )}
            <Prose html={feedback} />
          </div>
        ))}
    </div>
  );
}

interface Props {
  question: Question;
  formId: string;
  answers: StepAnswers;
  store: Store;
}

export function QuestionForm({ question, formId, answers, store }: Props) {
  // A new key replaces the feedback's elements, so that a screen reader repeats it.
  const [submitCount, setSubmitCount] = useState(0);
  const saved = answers.getAnswer(question);
  const response = saved?.response ?? [];
  const field: FieldProps = {
    question,
    formId,
    response,
    onChange: (changed) => answers.editResponse(question, changed),
  };
  const submitAnswer = (event: SubmitEvent) => {
    event.preventDefault();
    answers.submitResponse(question);
    setSubmitCount(submitCount + 1);
    const form = event.currentTarget as HTMLFormElement;
    requestAnimationFrame(() =>
      form.querySelector(".quiz-feedback")?.scrollIntoView({ block: "nearest" }),
    );
  };
  return (
    <form class="quiz" onSubmit={submitAnswer}>
      <fieldset aria-labelledby={`${formId}-prompt`}>
        <div class="quiz-prompt" id={`${formId}-prompt`}>
          <Prose html={question.html} />
        </div>
        {hasOptions(question) && <OptionList {...field} />}
        {question.kind === "written" ? (
          <WrittenField {...field} store={store} />
        ) : (
          <>
            <div class="quiz-actions">
              {!hasOptions(question) && <ShortField {...field} />}
              <Button type="submit" variant="small">
                {gettext("Submit answer")}
              </Button>
            </div>
            <div role="status">
              {saved?.isSubmitted && <Feedback key={submitCount} {...{ question, response }} />}
            </div>
          </>
        )}
      </fieldset>
    </form>
  );
}
