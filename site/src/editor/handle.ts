/** An editor's state and commands, which are usable before CodeMirror's chunk has loaded. */
import type { Extension } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import { batch, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import { MAIN_FILE } from "../protocol/project";
import type { Dispose } from "../ui/disposer";

export interface SourceLocation {
  /** Relative to the project. */
  file: string;
  /** Counted from 1. */
  line: number;
}

/** One location for each kind of mark. Its line gets the class `cm-marked-<kind>`. */
export type LineMarks = Record<string, SourceLocation | null>;

type RenameListener = (oldPath: string, newPath: string) => void;

export interface EditorHandle {
  /** Null unless an editor is mounted. The component that mounts it sets this. */
  readonly view: Signal<EditorView | null>;
  /** The view's parent, which takes the focus while a preview replaces the view. */
  readonly container: Signal<HTMLElement | null>;
  /** The path of the selected tab. */
  readonly activeFile: ReadonlySignal<string>;
  /** Set by `focusLocation`. The editor resets it to null once it displays that file. */
  readonly focusRequest: Signal<SourceLocation | null>;
  readonly extensions: ReadonlySignal<Extension[]>;
  /** The extensions of the editors in the lesson's cells. */
  readonly cellExtensions: Signal<Extension[]>;
  readonly marks: ReadonlySignal<LineMarks>;
  /** Adds `extension` to every Python file. Returns the function that removes it. */
  addExtension(extension: Extension): Dispose;
  /** Selects the tab of `file`. Moves neither the focus nor the cursor. */
  openFile(file: string): void;
  /** Marks the line and its tab, but does not select the tab. Null removes the mark. */
  setMark(kind: string, location: SourceLocation | null): void;
  clearMarks(): void;
  focus(): void;
  /** Selects the tab, focuses the editor, and moves the cursor to the end of the line. */
  focusLocation(location: SourceLocation): void;
  /** Call it in the same batch as the change to the project. */
  notifyRename: RenameListener;
  onRename(listener: RenameListener): Dispose;
}

export function createEditorHandle(): EditorHandle {
  const view = signal<EditorView | null>(null);
  const container = signal<HTMLElement | null>(null);
  const activeFile = signal(MAIN_FILE);
  const focusRequest = signal<SourceLocation | null>(null);
  const extensions = signal<Extension[]>([]);
  const marks = signal<LineMarks>({});
  const renameListeners = new Set<RenameListener>();

  function openFile(file: string, request: SourceLocation | null = null): void {
    batch(() => {
      activeFile.value = file;
      focusRequest.value = request;
    });
  }

  function setMark(kind: string, location: SourceLocation | null): void {
    const current = marks.peek()[kind];
    if (current?.file === location?.file && current?.line === location?.line) return;
    marks.value = { ...marks.peek(), [kind]: location };
  }

  return {
    view,
    container,
    activeFile,
    focusRequest,
    extensions,
    cellExtensions: signal([]),
    marks,
    addExtension(extension) {
      extensions.value = [...extensions.peek(), extension];
      return () => {
        extensions.value = extensions.peek().filter((other) => other !== extension);
      };
    },
    openFile: (file) => openFile(file),
    setMark,
    clearMarks() {
      marks.value = {};
    },
    focus() {
      if (!view.peek()?.dom.isConnected) return container.peek()?.focus();
      view.peek()?.focus();
      view.peek()?.dispatch({ scrollIntoView: true });
    },
    focusLocation: (location) => openFile(location.file, location),
    notifyRename(oldPath, newPath) {
      if (activeFile.peek() === oldPath) activeFile.value = newPath;
      for (const listener of renameListeners) listener(oldPath, newPath);
    },
    onRename(listener) {
      renameListeners.add(listener);
      return () => void renameListeners.delete(listener);
    },
  };
}
