import { gettext, ngettext } from "../../i18n";
import type { LabSession } from "../../session/lab-session";
import { hasOpenQuestions } from "../../session/lab-steps";
import { Button, Icon } from "../../ui/controls";
import { showDialog } from "../../ui/dialog";
import { canContinueStep, continueStep } from "../playground/continue-step";
import { ExportForm } from "./ExportForm";

/** More would push Export out of view. */
const MAX_LISTED_STEPS = 10;

export function showFinishDialog(session: LabSession): void {
  const { lab, siteUrl, store, draft, navigation } = session;
  const remainingSteps = lab.steps.filter((step) => !draft.completedSteps.value.has(step));
  const title = remainingSteps.length
    ? gettext("You have reached the end")
    : gettext("You have finished {title}", { title: lab.title });
  showDialog(title, (close) => (
    <>
      {remainingSteps.length > 0 && (
        <section>
          <h3>
            {ngettext(
              "{count} step still to do",
              "{count} steps still to do",
              remainingSteps.length,
            )}
          </h3>
          <ul class="steps-left">
            {remainingSteps.slice(0, MAX_LISTED_STEPS).map((step) => (
              <li key={step.id}>
                <a href={navigation.getStepHref(step)} onClick={close}>
                  {step.title}
                </a>
                {hasOpenQuestions(store, lab, step) && (
                  <span class="faint"> {gettext("(has a question for you)")}</span>
                )}
              </li>
            ))}
            {remainingSteps.length > MAX_LISTED_STEPS && (
              <li>
                {ngettext(
                  "and {count} more",
                  "and {count} more",
                  remainingSteps.length - MAX_LISTED_STEPS,
                )}
              </li>
            )}
          </ul>
        </section>
      )}
      <section>
        <h3>{gettext("Take your work with you")}</h3>
        <p>{gettext("Export it as one file, to hand in or to carry on at another computer.")}</p>
        <ExportForm store={store} />
      </section>
      <div class="row end">
        <a class="button quiet" href={siteUrl}>
          {gettext("All labs")}
        </a>
        {canContinueStep(session) && (
          <Button
            variant="quiet"
            onClick={() => {
              close();
              continueStep(session);
            }}
          >
            {gettext("Continue in the playground")}
          </Button>
        )}
        {lab.next && (
          <a class="button" href={`${siteUrl}${encodeURIComponent(lab.next.slug)}/`}>
            {gettext("Next lab: {title}", { title: lab.next.title })}
            <Icon name="next" />
          </a>
        )}
      </div>
    </>
  ));
}
