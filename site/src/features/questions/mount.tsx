/** Renders a step's questions in the placeholders of its prose. */
import { render, type VNode } from "preact";
import { gettext } from "../../i18n";
import type { LabSession } from "../../session/lab-session";
import { createDisposer, type Dispose } from "../../ui/disposer";
import { loadWorkDialog } from "../workspace/lazy-dialogs";
import { AnswerList } from "./AnswerList";
import { QuestionForm } from "./QuestionForm";
import css from "./questions.css" with { type: "text" };
import { createStepAnswers, type StepAnswers } from "./step-answers";

const PREFETCH_DELAY_MS = 5000;

function EarlierAnswers({ answers }: { answers: StepAnswers }) {
  const earlierAnswers = answers.earlierAnswers.value;
  if (earlierAnswers.length === 0) return null;
  return (
    <details class="quiz-earlier">
      <summary>{gettext("Your earlier answers")}</summary>
      <p>{gettext("The question has changed since, or you gave a newer answer elsewhere.")}</p>
      <AnswerList answers={earlierAnswers} />
    </details>
  );
}

export function mount(prose: HTMLElement, { session }: { session: LabSession }): Dispose {
  const { store, draft } = session;
  const step = draft.step.peek();
  const answers = createStepAnswers(store, draft.stepRef.peek(), step);
  answers.migrateAnswers();
  const disposer = createDisposer();
  const renderInto = (element: Element | null, content: VNode) => {
    if (!element) return;
    render(content, element);
    disposer.add(() => render(null, element));
  };

  // Export must work even if the teacher's server is offline by then.
  disposer.setTimeout(() => loadWorkDialog().catch(() => {}), PREFETCH_DELAY_MS);
  const style = Object.assign(document.createElement("style"), { textContent: css });
  document.head.append(style);
  for (const [index, question] of step.questions.entries()) {
    renderInto(
      prose.querySelector(`[data-question="${index}"]`),
      <QuestionForm formId={`fl-question-${index}`} {...{ question, answers, store }} />,
    );
  }
  const footer = prose.appendChild(document.createElement("div"));
  renderInto(footer, <EarlierAnswers answers={answers} />);
  disposer.add(
    () => style.remove(),
    () => footer.remove(),
  );
  return disposer.dispose;
}
