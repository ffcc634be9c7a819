/** Downloads the current project as a .py file or a zip, and opens either. */

import { gettext } from "../i18n";
import type { Lab } from "../protocol/page-data";
import { getMainCode, listPaths, MAIN_FILE, type Project } from "../protocol/project";
import { MAX_CODE_BYTES } from "../storage/model";
import type { Store } from "../storage/store";
import { formatSize } from "../ui/format";
import type { Draft } from "./draft";
import type { SessionEnvironment } from "./environment";
import { reportFailure } from "./failures";
import type { Notices } from "./notices";
import { createUniqueName, type Playground } from "./playground";
import type { createProjectFiles } from "./project-files";

interface Dependencies {
  lab: Lab;
  store: Store;
  draft: Draft;
  playground: Playground;
  projectFiles: ReturnType<typeof createProjectFiles>;
  notices: Notices;
  environment: SessionEnvironment;
}

export type CodeFiles = ReturnType<typeof createCodeFiles>;

export function createCodeFiles(dependencies: Dependencies) {
  const { lab, store, draft, playground, notices, environment } = dependencies;

  /** The name of a download, without its extension. The browser replaces invalid characters. */
  function getFileStem(): string {
    const stepStem = lab.steps.length > 1 ? `${lab.slug}-${draft.step.value.id}` : lab.slug;
    return playground.projectName.value ?? stepStem;
  }

  async function downloadZip(): Promise<void> {
    const fileName = `${getFileStem()}.zip`;
    try {
      const { createProjectZip } = await import("./project-zip");
      environment.downloadFile(fileName, await createProjectZip(dependencies));
    } catch (error) {
      reportFailure(notices, error);
    }
  }

  function downloadCode(): void {
    const project = draft.project.value;
    if (listPaths(project).length > 1) downloadZip();
    else environment.downloadFile(`${getFileStem()}.py`, getMainCode(project));
  }

  function openAsNewProject(file: File, project: Project): void {
    const name = file.name.replace(/(?<=.)\.\w+$/, "").normalize();
    playground.openNewProject(createUniqueName(store, name), project);
  }

  async function openZip(file: File): Promise<void> {
    const step = draft.step.value;
    const { readProjectZip, ZipError } = await import("./project-zip");
    try {
      const { project, mainPath } = await readProjectZip(dependencies, file);
      const { name } = file;
      const renameText =
        mainPath === MAIN_FILE
          ? ""
          : ` ${gettext("{oldPath} is now called {newPath}.", { oldPath: mainPath, newPath: MAIN_FILE })}`;
      if (playground.isOpen) {
        openAsNewProject(file, project);
        notices.showNotice({
          text: gettext("{name} is now one of your projects.", { name }) + renameText,
        });
      } else if (draft.step.value === step) {
        draft.replaceProject(
          project,
          gettext("{name} is now this step’s project.", { name }) + renameText,
        );
      } else {
        notices.showWarning(
          gettext("{name} was not opened, as you left that step while it was read.", { name }),
        );
      }
    } catch (error) {
      if (!(error instanceof ZipError)) throw error;
      notices.showWarning(error.message);
    }
  }

  async function openScript(file: File): Promise<void> {
    if (file.size > MAX_CODE_BYTES) {
      return notices.showWarning(
        gettext("{name} is too large: the limit is {size}.", {
          name: file.name,
          size: formatSize(MAX_CODE_BYTES),
        }),
      );
    }
    const { decodeText } = await import("../storage/project-import");
    const text = decodeText(MAIN_FILE, new Uint8Array(await file.arrayBuffer()));
    if (text === undefined) {
      return notices.showWarning(
        gettext("{name} is not UTF-8 text. Choose a .py file that is saved as UTF-8.", {
          name: file.name,
        }),
      );
    }
    if (playground.isOpen && draft.sharedProject.value) {
      return openAsNewProject(file, { [MAIN_FILE]: text });
    }
    // The other files are then the student's own, and never a link's.
    draft.sharedProject.value = null;
    const project = { ...draft.project.value, [MAIN_FILE]: text };
    draft.replaceProject(project, gettext("{name} is now this step’s code.", { name: file.name }));
  }

  /** A zip is a whole project. Any other file replaces `MAIN_FILE`. */
  function openCode(file: File): Promise<void> {
    const opening = /\.zip$/i.test(file.name) ? openZip(file) : openScript(file);
    return opening.catch((error) => reportFailure(notices, error));
  }

  return { getFileStem, downloadCode, downloadZip, openCode };
}
