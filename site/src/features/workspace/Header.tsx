import { gettext, ngettext } from "../../i18n";
import { Button, Icon } from "../../ui/controls";
import { ProjectButtons } from "../playground/ProjectButtons";
import { useSession } from "./context";
import { FullLabLink } from "./FullLabLink";
import { openShareDialog, openStepsDialog, openWorkDialog } from "./lazy-dialogs";

/** A longer lab shows `WINDOW_SIZE` steps around the current one, and the rest in a dialog. */
const MAX_STEP_LINKS = 12;
const WINDOW_SIZE = 7;

export function SkipToCode() {
  const { draft, editor } = useSession();
  return draft.isReadingStep.value ? null : (
    <Button variant="skip" onClick={() => editor.focus()}>
      {gettext("Skip to the code")}
    </Button>
  );
}

function StepLinks() {
  const session = useSession();
  const { lab, draft, navigation } = session;
  const stepCount = lab.steps.length;
  const linkCount = stepCount > MAX_STEP_LINKS ? WINDOW_SIZE : stepCount;
  const centeredStart = lab.steps.indexOf(draft.step.value) - Math.floor(linkCount / 2);
  const start = Math.max(0, Math.min(centeredStart, stepCount - linkCount));
  return (
    <nav class="steps" aria-label={gettext("Steps")}>
      <ol start={start + 1}>
        {lab.steps.slice(start, start + linkCount).map((step, offset) => {
          const index = start + offset;
          const label = `${index + 1}. ${step.title}`;
          const isComplete = draft.completedSteps.value.has(step);
          return (
            <li key={step.id}>
              <a
                href={navigation.getStepHref(step)}
                class={isComplete ? "done" : ""}
                title={step.title}
                aria-label={isComplete ? gettext("{step} (done)", { step: label }) : label}
                aria-current={step === draft.step.value ? "step" : undefined}
              >
                {isComplete ? <Icon name="check" /> : index + 1}
              </a>
            </li>
          );
        })}
      </ol>
      {linkCount < stepCount && (
        <Button variant="quiet small" onClick={() => openStepsDialog(session)}>
          {ngettext("All {count} step", "All {count} steps", stepCount)}
        </Button>
      )}
    </nav>
  );
}

export function Header() {
  const session = useSession();
  if (session.isEmbedded) {
    return (
      <>
        <Button
          icon="download"
          variant="quiet small collapsible"
          onClick={() => openWorkDialog(session)}
        >
          <span>{gettext("Export")}</span>
        </Button>
        <FullLabLink />
      </>
    );
  }
  return (
    <>
      {session.lab.steps.length > 1 && <StepLinks />}
      <ProjectButtons />
      <span class="spacer" />
      <Button icon="work" variant="quiet collapsible" onClick={() => openWorkDialog(session)}>
        <span>{gettext("My work")}</span>
      </Button>
      <Button icon="share" variant="quiet collapsible" onClick={() => openShareDialog(session)}>
        <span>{gettext("Share")}</span>
      </Button>
    </>
  );
}
