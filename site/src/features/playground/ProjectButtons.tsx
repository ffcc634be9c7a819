import { gettext } from "../../i18n";
import { Button } from "../../ui/controls";
import { useSession } from "../workspace/context";

/** The playground's part of the header: the open project's name, and the list of all projects. */
export function ProjectButtons() {
  const session = useSession();
  const { playground, notices } = session;
  if (!playground.isOpen) return null;
  const openProjectsDialog = () =>
    notices.loadModule(import("./projects-dialog"), (module) => module.showProjectsDialog(session));
  return (
    <>
      <span class="project-name">{playground.title.value}</span>
      <Button icon="grid" variant="quiet collapsible" onClick={openProjectsDialog}>
        <span>{gettext("Projects")}</span>
      </Button>
    </>
  );
}
