import { gettext } from "../../i18n";
import { reportFailure } from "../../session/failures";
import type { LabSession } from "../../session/lab-session";
import { createUniqueName } from "../../session/playground";
import { formatFragment } from "../../storage/fragment";
import { createProject, PLAYGROUND_SLUG } from "../../storage/playground";
import { hasUnsavedWork } from "../../storage/step-work";

/** A link's project has to be kept first, as the playground would run it at once. */
export function canContinueStep({ playground, draft, isEmbedded }: LabSession): boolean {
  const hasOwnProject = !draft.isReadingStep.value && draft.sharedProject.value === null;
  return hasOwnProject && !playground.isOpen && !isEmbedded;
}

/** Copies the current step, with the lab's files and its stage, to a new playground project. */
export async function continueStep(session: LabSession): Promise<void> {
  const { lab, siteUrl, store, projectFiles, files, notices } = session;
  try {
    const project = await projectFiles.createStandaloneProject();
    const id = createProject(store, createUniqueName(store, lab.title), project);
    // The playground is another page, which finds only what has been stored.
    if (hasUnsavedWork(store)) {
      const text = gettext(
        "This browser cannot save the project, so the playground cannot open it.",
      );
      notices.showWarning(text, {
        label: gettext("Download as a zip"),
        onSelect: files.downloadZip,
      });
    } else location.assign(`${siteUrl}${PLAYGROUND_SLUG}/${formatFragment({ step: id })}`);
  } catch (error) {
    reportFailure(notices, error);
  }
}
