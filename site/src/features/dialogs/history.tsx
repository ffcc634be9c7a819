import { useState } from "preact/hooks";
import { Comparison } from "../../editor/Comparison";
import { gettext } from "../../i18n";
import { isSameProject, type Project } from "../../protocol/project";
import type { Draft } from "../../session/draft";
import type { LabSession } from "../../session/lab-session";
import { loadVersions, type Version } from "../../storage/history";
import { getSharedEdit } from "../../storage/shared-edits";
import { Button } from "../../ui/controls";
import { showDialog } from "../../ui/dialog";
import { formatDateTime } from "../../ui/format";

interface Choice {
  project: Project;
  title: string;
  detail: string;
}

const CAUSE_LABELS: Record<Version["cause"], string> = {
  run: gettext("You ran this"),
  shared: gettext("From a link"),
  replaced: gettext("Before it was replaced"),
  imported: gettext("Imported, but older"),
  "shared-edit": gettext("Your changes to shared code"),
};

interface Props {
  draft: Draft;
  choices: Choice[];
  close: () => void;
}

function VersionPicker({ draft, choices, close }: Props) {
  const { project } = draft;
  const [selected, setSelected] = useState(
    choices.find((choice) => !isSameProject(choice.project, project.value)) ?? choices[0],
  );
  if (!selected) {
    return (
      <p>
        {gettext(
          "There is nothing here yet. Each time you press Run, that version of the code is kept.",
        )}
      </p>
    );
  }
  const restoreVersion = () => {
    close();
    draft.replaceProject(selected.project, gettext("The earlier version is back in the editor."));
  };
  return (
    <>
      <div class="history">
        <fieldset class="choices" aria-label={gettext("Versions, newest first")}>
          {choices.map((choice) => (
            <label key={choice}>
              <input
                type="radio"
                name="version"
                checked={choice === selected}
                onChange={() => setSelected(choice)}
              />
              <span>
                <strong>{choice.title}</strong>
                <small>{choice.detail}</small>
              </span>
            </label>
          ))}
        </fieldset>
        <Comparison
          studentProject={project.value}
          otherProject={selected.project}
          name={gettext("This version")}
          addedLabel={gettext("Only in this version")}
        />
      </div>
      <div class="row end">
        <Button variant="primary" onClick={restoreVersion}>
          {gettext("Go back to this version")}
        </Button>
      </div>
    </>
  );
}

export async function showHistoryDialog({ draft, store }: LabSession): Promise<void> {
  const versions = await loadVersions(store, draft.stepRef.value);
  const sharedEdit = getSharedEdit(store, draft.stepRef.value);
  if (sharedEdit) {
    versions.push({
      project: sharedEdit.project,
      time: Date.parse(sharedEdit.edited),
      cause: "shared-edit",
    });
    versions.sort((a, b) => b.time - a.time);
  }

  const choices = versions.map(({ project, time, cause }) => ({
    project,
    title: CAUSE_LABELS[cause],
    detail: formatDateTime(time, { dateStyle: "medium", timeStyle: "medium" }),
  }));
  const passed = draft.passedProject.value;
  if (passed !== undefined) {
    choices.push({
      project: passed,
      title: gettext("Passed the check"),
      detail: gettext("The last code that did"),
    });
  }
  const className = choices.length ? "wide" : "";
  showDialog(
    gettext("History"),
    (close) => <VersionPicker draft={draft} choices={choices} close={close} />,
    className,
  );
}
