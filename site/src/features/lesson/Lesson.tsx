import { useComputed } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { gettext } from "../../i18n";
import { isSameProject } from "../../protocol/project";
import { hasOrphanedWork } from "../../storage/step-work";
import { Button, Icon } from "../../ui/controls";
import { getElement } from "../../ui/dom";
import { useSession, useWorkspace } from "../workspace/context";
import { openFinishDialog, openSolutionDialog, openWorkDialog } from "../workspace/lazy-dialogs";
import { Prose } from "./Prose";
import { StepProse } from "./StepProse";

/** A pass stays recorded, but "Passed" is true only of the code that passed. */
function ExerciseTag() {
  const { passedProject, project } = useSession().draft;
  const passed = passedProject.value;
  if (passed === undefined) return <span class="tag">{gettext("Exercise")}</span>;
  return (
    <span class="tag good">
      {isSameProject(passed, project.value) ? gettext("Passed") : gettext("Solved earlier")}
    </span>
  );
}

export function NextHintButton() {
  const { session, root } = useWorkspace();
  const { step, work, revealHint } = session.draft;
  const revealedCount = work.value.hints ?? 0;
  const showNextHint = () => {
    revealHint();
    const lesson = getElement("lesson", root);
    requestAnimationFrame(() => {
      lesson.querySelector<HTMLElement>(".hint:last-of-type")?.focus();
      lesson.querySelector(".help .row")?.scrollIntoView({ block: "nearest" });
    });
  };
  return revealedCount < step.value.hints.length ? (
    <Button icon="hint" variant="small" onClick={showNextHint}>
      {revealedCount ? gettext("Show another hint") : gettext("Show a hint")}
    </Button>
  ) : null;
}

function HintsAndSolution() {
  const session = useSession();
  const { step, work } = session.draft;
  const { hints, solution } = step.value;
  const revealedHints = hints.slice(0, work.value.hints ?? 0);
  if (hints.length === 0 && solution === null) return null;
  return (
    <div class="help">
      {revealedHints.map((html, index) => (
        <article class="hint" key={html} tabIndex={-1}>
          <h3>
            <Icon name="hint" />
            {gettext("Hint {number} of {total}", { number: index + 1, total: hints.length })}
          </h3>
          <Prose html={html} />
        </article>
      ))}
      <div class="row">
        <NextHintButton />
        {solution !== null && (
          <Button
            variant={revealedHints.length < hints.length ? "small quiet" : "small"}
            onClick={() => openSolutionDialog(session)}
          >
            {gettext("Show the solution")}
          </Button>
        )}
      </div>
    </div>
  );
}

/** Opens the next step or, on the last step, the finish dialog. */
export function NextStepButton({ variant }: { variant: string }) {
  const session = useSession();
  const { lab, navigation } = session;
  const { step, markRead } = session.draft;
  const next = lab.steps[lab.steps.indexOf(step.value) + 1];
  const finishLab = () => {
    markRead();
    openFinishDialog(session);
  };
  const openNextStep = () => {
    markRead();
    if (next) location.hash = navigation.getStepHref(next);
  };
  return (
    <Button variant={variant} onClick={next ? openNextStep : finishLab}>
      {next ? gettext("Next") : gettext("Finish")}
      <Icon name="next" />
    </Button>
  );
}

export function Lesson() {
  const session = useSession();
  const { lab, navigation, store, stepExists } = session;
  const { step } = session.draft;
  const hasOrphans = useComputed(() => hasOrphanedWork(store, stepExists));
  const { title, check } = step.value;
  const index = lab.steps.indexOf(step.value);
  const previous = lab.steps[index - 1];
  const heading = useRef<HTMLHeadingElement>(null);
  const page = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    document.title = [...new Set([title, lab.title, "Framelab"])].filter(Boolean).join(" · ");
    if (navigation.visitCount.value <= 1) return;
    page.current?.scrollTo(0, 0);
    window.scrollTo(0, 0);
    heading.current?.focus({ preventScroll: true });
  }, [navigation.visitCount.value]);

  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, also by keyboard */}
      <div class="lesson-page" ref={page} tabIndex={0}>
        {index === 0 && lab.intro && (
          <div class="intro">
            <Prose html={lab.intro} />
          </div>
        )}
        <p class="step-label">
          {gettext("Step {number} of {total}", { number: index + 1, total: lab.steps.length })}
          {check !== null && <ExerciseTag />}
        </p>
        <h2 ref={heading} tabIndex={-1}>
          {title || lab.title}
        </h2>
        <StepProse key={step.value.id} />
        <HintsAndSolution />
        {hasOrphans.value && (
          <p class="aside">
            {gettext("You have work on a step that is no longer in this lab.")}{" "}
            <button type="button" class="link" onClick={() => openWorkDialog(session)}>
              {gettext("Find it in My work")}
            </button>
          </p>
        )}
      </div>
      <div class="bar actions">
        {previous && (
          <a class="button quiet" href={navigation.getStepHref(previous)}>
            <Icon name="back" />
            {gettext("Back")}
          </a>
        )}
        <span class="spacer" />
        <NextStepButton variant={session.nextAction.value === "next" ? "primary" : ""} />
      </div>
    </>
  );
}
