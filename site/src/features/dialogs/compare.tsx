/** Dialogs that compare the teacher's code with the student's. */

import { Comparison } from "../../editor/Comparison";
import { gettext } from "../../i18n";
import type { Project } from "../../protocol/project";
import type { LabSession } from "../../session/lab-session";
import { Button } from "../../ui/controls";
import { showDialog } from "../../ui/dialog";

interface ComparisonText {
  name: string;
  advice: string;
  addedLabel: string;
  applyLabel: string;
  appliedNotice: string;
}

function showComparisonDialog(
  { draft }: LabSession,
  otherProject: Project,
  { name, advice, addedLabel, applyLabel, appliedNotice }: ComparisonText,
  onKeep?: () => void,
): void {
  const applyOtherProject = () => draft.replaceProject(otherProject, appliedNotice);
  showDialog(
    name,
    (close) => {
      const createCloseHandler = (onClose?: () => void) => () => {
        close();
        onClose?.();
      };
      return (
        <>
          <p>{advice}</p>
          <Comparison
            studentProject={draft.project.value}
            otherProject={otherProject}
            name={name}
            addedLabel={addedLabel}
          />
          <div class="row end">
            <Button onClick={createCloseHandler(applyOtherProject)}>{applyLabel}</Button>
            <Button variant="primary" onClick={createCloseHandler(onKeep)}>
              {gettext("Keep my code")}
            </Button>
          </div>
        </>
      );
    },
    "wide",
  );
}

export function showSolutionDialog(session: LabSession): void {
  const { solution } = session.draft.step.value;
  if (!solution) return;
  showComparisonDialog(session, solution, {
    name: gettext("The solution"),
    advice: gettext(
      "This is one way to do it. You will remember it better if you make the change yourself.",
    ),
    addedLabel: gettext("Only in the solution"),
    applyLabel: gettext("Use the solution"),
    appliedNotice: gettext("The solution is now in the editor."),
  });
}

export function showNewStarterDialog(session: LabSession): void {
  showComparisonDialog(
    session,
    session.draft.starterProject.value,
    {
      name: gettext("The new version"),
      advice: gettext(
        "If you switch to your teacher’s new starting code, your own stays in History.",
      ),
      addedLabel: gettext("Only in the new version"),
      applyLabel: gettext("Use the new version"),
      appliedNotice: gettext("The new version is now in the editor."),
    },
    session.draft.declineStarter,
  );
}
