/** The playground's projects: open, create, rename, duplicate and delete. */
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { gettext } from "../../i18n";
import type { LabSession } from "../../session/lab-session";
import { createUniqueName } from "../../session/playground";
import {
  deleteProject,
  duplicateProject,
  listProjects,
  type ProjectSummary,
  renameProject,
} from "../../storage/playground";
import { Button, FileButton } from "../../ui/controls";
import { showDialog } from "../../ui/dialog";
import { NameForm } from "./NameForm";
import { ProjectCard } from "./ProjectCard";
import { updateThumbnail } from "./thumbnails";

interface Deletion {
  name: string;
  undo: () => void;
}

const describeDeletion = ({ name }: Deletion) => gettext("“{name}” was deleted.", { name });

/** A toast cannot be reached while a dialog is open, so Undo is here until the dialog closes. */
function useDeletions({ notices }: LabSession) {
  const [deletions, setDeletions] = useState<Deletion[]>([]);
  const latest = useRef<Deletion | undefined>(undefined);
  latest.current = deletions.at(-1);
  useLayoutEffect(
    () => () => {
      const deletion = latest.current;
      if (!deletion) return;
      const onSelect = () => {
        notices.dismissNotice();
        deletion.undo();
      };
      notices.showNotice({
        text: describeDeletion(deletion),
        action: { label: gettext("Undo"), onSelect },
      });
    },
    [],
  );
  return [latest.current, setDeletions] as const;
}

function ProjectList({ session, close }: { session: LabSession; close: () => void }) {
  const { store, draft, navigation, playground, files } = session;
  const projects = listProjects(store);
  const [namedProject, setNamedProject] = useState<ProjectSummary | "new" | null>(null);
  const [lastDeletion, setDeletions] = useDeletions(session);
  const list = useRef<HTMLUListElement>(null);
  const starter = draft.starterProject.value;
  /** The focused control is about to be removed. */
  const focusList = () => list.current?.focus({ preventScroll: true });

  const closeNameForm = () => {
    focusList();
    setNamedProject(null);
  };
  const submitName = (name: string) => {
    if (namedProject === "new") {
      close();
      playground.openNewProject(name, starter);
    } else if (namedProject) renameProject(store, namedProject.id, name, starter);
    closeNameForm();
  };
  const addDuplicate = ({ id, name }: ProjectSummary) => {
    playground.storeOpenProject();
    duplicateProject(store, id, createUniqueName(store, name), starter);
  };
  const removeProject = async ({ id, name }: ProjectSummary) => {
    closeNameForm();
    const wasOpen = id === playground.projectId.value;
    const restoreProject = await deleteProject(store, id);
    // The first project's id stays valid, and then stands for an untouched project.
    if (id === playground.projectId.value) playground.openLastProject();
    const undo = () => {
      restoreProject();
      if (wasOpen) navigation.goToStep(id, { replace: true });
    };
    setDeletions((deletions) => [...deletions, { name, undo }]);
  };
  const undoDeletion = () => {
    focusList();
    lastDeletion?.undo();
    setDeletions((deletions) => deletions.slice(0, -1));
  };
  const openZip = (file: File) => {
    close();
    files.openCode(file);
  };

  return (
    <>
      {namedProject ? (
        <NameForm
          key={namedProject === "new" ? "" : namedProject.id}
          initialName={
            namedProject === "new"
              ? createUniqueName(store, gettext("New project"))
              : namedProject.name
          }
          submitLabel={namedProject === "new" ? gettext("Create") : gettext("Save")}
          onSubmit={submitName}
          onCancel={closeNameForm}
        />
      ) : (
        <div class="row">
          <Button icon="plus" variant="primary" onClick={() => setNamedProject("new")}>
            {gettext("New project")}
          </Button>
          <FileButton icon="upload" accept=".zip" onFile={openZip}>
            {gettext("Open a zip")}
          </FileButton>
        </div>
      )}
      <div class="project-deletion" role="status">
        {lastDeletion && (
          <div class="notice">
            <p>{describeDeletion(lastDeletion)}</p>
            <Button variant="small" onClick={undoDeletion}>
              {gettext("Undo")}
            </Button>
          </div>
        )}
      </div>
      <ul class="projects" aria-label={gettext("Projects")} tabIndex={-1} ref={list}>
        {projects.map((project) => (
          <ProjectCard
            key={project.id}
            session={session}
            project={project}
            onOpen={close}
            onRename={() => setNamedProject(project)}
            onDuplicate={() => addDuplicate(project)}
            onDelete={() => removeProject(project)}
          />
        ))}
      </ul>
    </>
  );
}

export function showProjectsDialog(session: LabSession): void {
  session.playground.storeOpenProject();
  updateThumbnail(session);
  showDialog(
    gettext("Projects"),
    (close) => <ProjectList session={session} close={close} />,
    "wide",
  );
}
