/** The files that the code pane displays, and the commands that change them. */
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import type { EditorFile } from "../../editor/editor";
import { gettext } from "../../i18n";
import { getFile, listPaths, MAIN_FILE } from "../../protocol/project";
import type { LabSession } from "../../session/lab-session";
import { expectProjectError } from "../../storage/project-errors";
import { createDisposer } from "../../ui/disposer";
import { getExtension, getMediaKind, hasTextExtension } from "./file-types";

/** The content of an asset or of a lab's file. */
interface LoadedFile {
  /** Changes whenever the content may have. */
  id: string;
  /** Null if loading failed. */
  blob: Blob | null;
  /** Undefined for media and for binary data. */
  text?: string;
}

/** A file from the student's computer. */
export interface LocalFile {
  path: string;
  content: File;
}

export type FileState = ReturnType<typeof createFileState>;

export function createFileState(session: LabSession) {
  const { draft, editor, navigation, notices, projectFiles } = session;
  const disposer = createDisposer();

  /** No path contains a line break. A string compares by value, so an edit renders no tab. */
  const joinedPaths = computed(() => listPaths(draft.project.value).join("\n"));
  /** Modules come first, so that many assets do not push their tabs out of view. */
  const projectPaths = computed(() => {
    const isModule = (path: string) => Number(getExtension(path) === "py");
    return joinedPaths.value.split("\n").sort((a, b) => isModule(b) - isModule(a));
  });
  const joinedLabPaths = computed(() =>
    projectFiles.labFiles.value.map(({ name }) => name).join("\n"),
  );
  const labPaths = computed(() => joinedLabPaths.value.split("\n").filter(Boolean));
  const allPaths = computed(() => [...projectPaths.value, ...labPaths.value]);
  const activePath = computed(() =>
    allPaths.value.includes(editor.activeFile.value) ? editor.activeFile.value : MAIN_FILE,
  );
  /** A lab's media has a tab only while it is open, so that a one-file step has none. */
  const tabPaths = computed(() => [
    ...projectPaths.value,
    ...labPaths.value.filter((path) => hasTextExtension(path) || path === activePath.value),
  ]);

  const activeEntry = computed(() => getFile(draft.project.value, activePath.value));
  /** Null for the project's text, which needs no loading. */
  const activeContentId = computed(() => {
    const entry = activeEntry.value;
    return typeof entry === "string" ? null : `${entry?.hash ?? "lab"}/${activePath.value}`;
  });
  const lastLoadedFile = signal<LoadedFile | null>(null);
  const loadedFile = computed(() =>
    lastLoadedFile.value?.id === activeContentId.value ? lastLoadedFile.value : null,
  );

  /** `EditorFile.key` by path. Undo must never restore one step's text into another. */
  const editorKeys = computed(() => {
    navigation.visitCount.value;
    return new Map<string, object>();
  });
  const rejectedEditCount = signal(0);
  const editorFile = computed((): EditorFile | null => {
    // The editor reverts a rejected edit when it receives a new object.
    rejectedEditCount.value;
    const [path, entry] = [activePath.value, activeEntry.value];
    const text = typeof entry === "string" ? entry : loadedFile.value?.text;
    if (text === undefined) return null;
    const keyName = activeContentId.value ?? path;
    const key = editorKeys.value.get(keyName) ?? {};
    editorKeys.value.set(keyName, key);
    return { key, path, text, isReadOnly: typeof entry !== "string" };
  });

  async function loadContent(id: string, path: string): Promise<void> {
    let loaded: LoadedFile;
    try {
      const [blob, { readText }] = await Promise.all([
        projectFiles.loadFile(path),
        import("./read-text"),
      ]);
      loaded = { id, blob, text: getMediaKind(path) ? undefined : await readText(path, blob) };
    } catch {
      loaded = { id, blob: null };
    }
    if (activeContentId.peek() === id) lastLoadedFile.value = loaded;
  }

  /** Moves a file, or every file in a directory. */
  function moveFile(oldPath: string, requestedPath: string): string {
    return batch(() => {
      const oldFilePaths = projectPaths
        .peek()
        .filter((path) => `${path}/`.startsWith(`${oldPath}/`));
      const newPath = projectFiles.renamePath(oldPath, requestedPath);
      const keys = editorKeys.peek();
      const movedKeys = oldFilePaths.map((path) => keys.get(path) ?? {});
      for (const path of oldFilePaths) keys.delete(path);
      for (const [index, oldFilePath] of oldFilePaths.entries()) {
        const newFilePath = newPath + oldFilePath.slice(oldPath.length);
        keys.set(newFilePath, movedKeys[index] ?? {});
        editor.notifyRename(oldFilePath, newFilePath);
      }
      return newPath;
    });
  }

  /** Throws `ProjectError` if `requestedPath` is refused. */
  function renameFile(oldPath: string, requestedPath: string): void {
    const newPath = moveFile(oldPath, requestedPath);
    const undoRename = () => {
      try {
        moveFile(newPath, oldPath);
        notices.dismissNotice();
      } catch (error) {
        notices.showWarning(expectProjectError(error).message);
      }
    };
    notices.showNotice({
      text: gettext("{oldPath} is now called {newPath}.", { oldPath, newPath }),
      action: { label: gettext("Undo"), onSelect: undoRename },
    });
  }

  /** Throws `ProjectError` if `requestedPath` is refused. */
  function createFile(requestedPath: string, text: string): void {
    batch(() => {
      const path = projectFiles.createFile(requestedPath, text);
      // The undo history of a deleted file with this path belongs to that file.
      editorKeys.peek().delete(path);
      editor.openFile(path);
    });
  }

  /** Its tab is selected again if Undo restores it. */
  let deletedPath: string | null = null;

  function deleteFile(path: string): void {
    const paths = projectPaths.peek();
    const index = paths.indexOf(path);
    batch(() => {
      projectFiles.deletePath(path);
      deletedPath = path;
      editor.openFile(paths[index + 1] ?? paths[index - 1] ?? MAIN_FILE);
    });
  }

  /** Adds uploaded, pasted or dropped files, and opens the first. A lone zip is a whole project. */
  async function addFiles(files: LocalFile[]): Promise<void> {
    const [first] = files;
    if (!first) return;
    if (files.length === 1 && getExtension(first.path) === "zip") {
      return session.files.openCode(first.content);
    }
    const [firstPath] = (await projectFiles.addFiles(files)).toSorted();
    if (firstPath) editor.openFile(firstPath);
  }

  let lastVisitCount = navigation.visitCount.peek();
  disposer.add(
    effect(() => {
      const isNewVisit = navigation.visitCount.value !== lastVisitCount;
      lastVisitCount = navigation.visitCount.value;
      if (isNewVisit) deletedPath = null;
      if (activePath.value !== editor.activeFile.value || isNewVisit) editor.openFile(MAIN_FILE);
    }),
    projectPaths.subscribe((paths) => {
      if (deletedPath === null || !paths.includes(deletedPath)) return;
      editor.openFile(deletedPath);
      deletedPath = null;
    }),
    effect(() => {
      const id = activeContentId.value;
      if (id !== null) untracked(() => loadContent(id, activePath.value));
    }),
  );

  return {
    session,
    projectPaths,
    /** The lab's `files` that the project does not replace. */
    labPaths,
    tabPaths,
    activePath,
    /** Null unless the active file is an asset or a lab's file, and its loading has ended. */
    loadedFile,
    /** Null unless the active file is text. */
    editorFile,
    editFile(path: string, text: string): void {
      if (!draft.editFile(path, text)) rejectedEditCount.value++;
    },
    /** Whether `path` can be renamed and deleted. */
    isRemovable: (path: string) => path !== MAIN_FILE && projectPaths.value.includes(path),
    createFile,
    renameFile,
    deleteFile,
    deleteDirectory: projectFiles.deletePath,
    addFiles,
    dispose: disposer.dispose,
  };
}
