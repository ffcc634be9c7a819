/** Creates, renames, deletes and adds the files of the current project. */
import { computed } from "@preact/signals";
import { restoreLineEndings } from "../client/line-endings";
import { gettext, ngettext } from "../i18n";
import type { Lab } from "../protocol/page-data";
import {
  getFile,
  isSameFile,
  MAIN_FILE,
  omitFiles,
  type Project,
  STAGE_FILE,
} from "../protocol/project";
import { saveVersion } from "../storage/history";
import { expectProjectError, ProjectError } from "../storage/project-errors";
import type { IncomingFile } from "../storage/project-import";
import {
  assertValidPaths,
  assertValidProject,
  isSourcePath,
  normalizePath,
} from "../storage/project-rules";
import type { Store } from "../storage/store";
import type { Draft } from "./draft";
import { reportFailure } from "./failures";
import type { Notice, Notices } from "./notices";

/** More refusals would cover the page. */
const MAX_LISTED_ERRORS = 3;

interface Dependencies {
  lab: Lab;
  siteUrl: string;
  store: Store;
  draft: Draft;
  notices: Notices;
}

/** The file `path`, or the files in the directory `path`. */
function listPathsUnder(project: Project, path: string): string[] {
  return Object.keys(project).filter((other) => other === path || other.startsWith(`${path}/`));
}

function describeUpload(paths: string[], replacedPaths: string[], errors: ProjectError[]): string {
  const sentences = [
    paths.length === 1 &&
      replacedPaths.length === 0 &&
      gettext("{path} is now in your project.", { path: paths.join() }),
    paths.length > 1 &&
      ngettext(
        "{count} file is now in your project.",
        "{count} files are now in your project.",
        paths.length,
      ),
    replacedPaths.length === 1 &&
      gettext("{path} has replaced the file of that name.", { path: replacedPaths.join() }),
    replacedPaths.length > 1 &&
      ngettext(
        "{count} has replaced a file of the same name.",
        "{count} have replaced files of the same name.",
        replacedPaths.length,
      ),
    ...errors.slice(0, MAX_LISTED_ERRORS).map(({ message }) => message),
    errors.length > MAX_LISTED_ERRORS &&
      ngettext(
        "In all, {count} file was not added.",
        "In all, {count} files were not added.",
        errors.length,
      ),
  ];
  return sentences.filter(Boolean).join(" ");
}

export function createProjectFiles({ lab, siteUrl, store, draft, notices }: Dependencies) {
  const labFiles = computed(() =>
    lab.resources.files.filter(({ name }) => getFile(draft.project.value, name) === undefined),
  );

  /** The result is true while the same step is open, and is the student's own or shared as it is now. */
  function createTargetCheck(): () => boolean {
    const [{ step }, isOwn] = [draft.stepRef.value, draft.sharedProject.value === null];
    return () =>
      draft.stepRef.value.step === step && (draft.sharedProject.value === null) === isOwn;
  }

  /** Replaces `removedPaths` with `added`. History gets the project if that discards any content. */
  function changeFiles(removedPaths: string[], added: Project): void {
    const previous = draft.project.value;
    const changed = { ...omitFiles(previous, removedPaths), ...added };
    assertValidProject(changed);
    const discardsContent = Object.entries(previous).some(
      ([path, file]) => !isSameFile(file, getFile(changed, path)),
    );
    if (discardsContent) {
      const cause = draft.sharedProject.value ? "shared-edit" : "replaced";
      saveVersion(store, draft.stepRef.value, previous, cause);
    }
    draft.setProject(changed);
  }

  /** `changeFiles`, with a notice whose Undo restores those paths and keeps later edits to others. */
  function changeFilesWithUndo(removedPaths: string[], added: Project, notice: Notice): void {
    const paths = [...removedPaths, ...Object.keys(added)];
    const originals = Object.entries(draft.project.value).filter(([path]) => paths.includes(path));
    const isTargetOpen = createTargetCheck();
    changeFiles(removedPaths, added);
    const undoChange = () => {
      notices.dismissNotice();
      try {
        if (isTargetOpen()) changeFiles(paths, Object.fromEntries(originals));
      } catch (error) {
        notices.showWarning(expectProjectError(error).message, action);
      }
    };
    const action = { label: gettext("Undo"), onSelect: undoChange };
    notices.showNotice({ ...notice, action });
  }

  /** Returns the normalised path. Throws `ProjectError`. */
  function createFile(typedPath: string, text = ""): string {
    const path = normalizePath(typedPath);
    assertValidPaths([...Object.keys(draft.project.value), path]);
    changeFiles([], { [path]: text });
    return path;
  }

  /** Renames a file or a directory, and returns the normalised path. Throws `ProjectError`. */
  function renamePath(oldPath: string, typedPath: string): string {
    const [project, newPath] = [draft.project.value, normalizePath(typedPath)];
    if (newPath === oldPath) return newPath;
    if (oldPath === MAIN_FILE) throw new ProjectError("main-file-required", { path: MAIN_FILE });
    const oldPaths = listPathsUnder(project, oldPath);
    const moved = Object.entries(project)
      .filter(([path]) => oldPaths.includes(path))
      .map(([path, file]) => [newPath + path.slice(oldPath.length), file] as const);
    const remaining = omitFiles(project, oldPaths);
    assertValidPaths([...Object.keys(remaining), ...moved.map(([path]) => path)]);
    if (typeof getFile(project, oldPath) === "object" && isSourcePath(newPath)) {
      throw new ProjectError("text-required", { path: newPath });
    }
    draft.setProject({ ...remaining, ...Object.fromEntries(moved) });
    return newPath;
  }

  /** Deletes a file or a directory. Throws `ProjectError` for main.py. */
  function deletePath(path: string): void {
    const paths = listPathsUnder(draft.project.value, path);
    if (paths.length > 0)
      changeFilesWithUndo(paths, {}, { text: gettext("{path} has been deleted.", { path }) });
  }

  /** Adds those of `files` that fit, and resolves to their paths. A notice names the others. */
  async function addFiles(files: IncomingFile[]): Promise<string[]> {
    const isTargetOpen = createTargetCheck();
    try {
      const { importUploads } = await import("../storage/project-import");
      const { added, errors } = await importUploads(store, draft.project.value, files);
      if (!isTargetOpen()) {
        notices.showWarning(
          gettext("No file was added, as you left that project while they were read."),
        );
        return [];
      }
      const paths = Object.keys(added);
      const replacedPaths = paths.filter((path) => Object.hasOwn(draft.project.value, path));
      const text = describeUpload(paths, replacedPaths, errors);
      const isWarning = errors.length > 0;
      // Unless something was replaced or refused, the next edit dismisses the notice.
      const code = isWarning || replacedPaths.length > 0 ? undefined : "draft-replaced";
      if (paths.length > 0) changeFilesWithUndo([], added, { code, text, isWarning });
      else if (text) notices.showWarning(text);
      return paths;
    } catch (error) {
      reportFailure(notices, error);
      return [];
    }
  }

  async function fetchLabFile(path: string): Promise<Blob | undefined> {
    const file = lab.resources.files.find(({ name }) => name === path);
    if (!file) return;
    const response = await fetch(siteUrl + file.url);
    return response.ok ? restoreLineEndings(file, await response.blob()) : undefined;
  }

  /** The content of a file of the project, or else of the lab. Rejects with `ProjectError`. */
  async function loadFile(path: string): Promise<Blob> {
    const file = getFile(draft.project.value, path);
    if (typeof file === "string") return new Blob([file]);
    const content = await (file ? store.assets.load(file.hash) : fetchLabFile(path)).catch(
      () => {},
    );
    if (!content) throw new ProjectError("file-unreadable", { path });
    return content;
  }

  /** The project with all that it takes from its lab: the lab's files and the step's stage. */
  async function createStandaloneProject(): Promise<Project> {
    const { stage } = draft.step.value;
    const base = { ...(stage !== null && { [STAGE_FILE]: stage }), ...draft.project.value };
    const [{ importProject }, files] = await Promise.all([
      import("../storage/project-import"),
      Promise.all(
        labFiles.value
          .filter(({ name }) => !Object.hasOwn(base, name))
          .map(async ({ name }) => ({ path: name, content: await loadFile(name) })),
      ),
    ]);
    return importProject(store, files, base);
  }

  return {
    labFiles,
    createFile,
    renamePath,
    deletePath,
    addFiles,
    loadFile,
    createStandaloneProject,
  };
}
