import { Fragment } from "preact";
import { getEntryText } from "../../storage/merge-entries";
import type { SavedAnswer } from "../../storage/model";
import { InlineCodeText } from "../../ui/controls";

/** Saved answers, each under the question as the student saw it. */
export function AnswerList({ answers }: { answers: [string, SavedAnswer][] }) {
  return answers.map(([id, saved]) => (
    <Fragment key={id}>
      <p>
        <InlineCodeText text={saved.question} />
      </p>
      <pre>{getEntryText(saved)}</pre>
    </Fragment>
  ));
}
