/** The code editor. It is a lazy chunk, which the first run does not wait for. */
import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import {
  defaultKeymap,
  history,
  historyKeymap,
  indentWithTab,
  isolateHistory,
} from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { searchKeymap } from "@codemirror/search";
import {
  Annotation,
  Compartment,
  EditorState,
  type Extension,
  type StateEffect,
} from "@codemirror/state";
import {
  EditorView,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
} from "@codemirror/view";
import { effect, type ReadonlySignal, type Signal, untracked } from "@preact/signals";
import { gettext } from "../i18n";
import { MAIN_FILE } from "../protocol/project";
import { filePath, getFilePath, precedingCells } from "./file-path";
import type { LineMarks, SourceLocation } from "./handle";
import { getClampedLine, markedLines, scrollToLine, setLineMark } from "./marks";
import { createCodeExtensions, isPythonPath } from "./theme";

export interface EditorFile {
  /** Each key has its own undo history, selection and scroll position, whatever its `path`. */
  key: object;
  path: string;
  text: string;
  isReadOnly?: boolean;
  /** The accessible name, if it is not derived from `path`. */
  label?: string;
}

export interface EditorOptions {
  /** The id of the element that holds the accessible description. */
  descriptionId?: string;
  /** The file to display. Null removes the view from the DOM. */
  file: ReadonlySignal<EditorFile | null>;
  marks?: ReadonlySignal<LineMarks>;
  /** Added to the built-in extensions of a Python file. */
  extensions?: ReadonlySignal<Extension[]>;
  /** Once its file is displayed, the editor focuses this location and resets it to null. */
  focusRequest?: Signal<SourceLocation | null>;
  /** For a cell: the code of the cells above it, whose names it can use. */
  getPrecedingCells?: () => string[];
  /** Called for an edit in the view, but not for a change of `file`. */
  onChange(path: string, text: string): void;
}

export interface Editor {
  readonly view: EditorView;
  /** Unsubscribes from the options' signals, and removes the view from the DOM. */
  dispose(): void;
}

/** What is retained of a file while another one is displayed. */
interface SavedFile {
  state: EditorState;
  scrollEffect: StateEffect<unknown>;
  marks: LineMarks;
}

/** Annotates a change that came from `EditorOptions.file`. */
const externalChange = Annotation.define<boolean>();
/** The extensions that depend on the file's path. */
const fileExtensions = new Compartment();
const addedExtensions = new Compartment();

const pythonEditing = [indentOnInput(), bracketMatching(), closeBrackets()];

/** `readOnly` alone is advisory: it does not reject an extension's own transactions. */
const readOnlyExtensions = [
  EditorState.readOnly.of(true),
  EditorState.changeFilter.of((transaction) => transaction.annotation(externalChange) ?? false),
  // Keeps a phone's keyboard closed.
  EditorView.contentAttributes.of({ inputmode: "none" }),
];

/** An observer receives Escape even if completion handles it, as it does before its list opens. */
const tabFocusOnEscape = EditorView.domEventObservers({
  keydown(event, view) {
    if (event.key === "Escape") view.setTabFocusMode(60_000);
  },
});

function createFileExtensions({ path, isReadOnly, label }: EditorFile): Extension {
  const isPython = isPythonPath(path);
  const otherLabel = isPython
    ? gettext("Python code in {path}", { path })
    : gettext("Text in {path}", { path });
  return [
    filePath.of(path),
    createCodeExtensions(label ?? (path === MAIN_FILE ? gettext("Python code") : otherLabel), path),
    isPython ? pythonEditing : [],
    isReadOnly ? readOnlyExtensions : [],
  ];
}

function createState(text: string, options: EditorOptions): EditorState {
  const { descriptionId, getPrecedingCells, onChange } = options;
  return EditorState.create({
    doc: text,
    extensions: [
      addedExtensions.of([]),
      fileExtensions.of([]),
      descriptionId ? EditorView.contentAttributes.of({ "aria-describedby": descriptionId }) : [],
      getPrecedingCells ? precedingCells.of(getPrecedingCells) : [],
      history(),
      indentUnit.of("    "),
      highlightActiveLineGutter(),
      highlightSpecialChars(),
      markedLines,
      tabFocusOnEscape,
      keymap.of([
        ...closeBracketsKeymap,
        ...searchKeymap,
        ...defaultKeymap,
        ...historyKeymap,
        indentWithTab,
      ]),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (
          docChanged &&
          !transactions.some((transaction) => transaction.annotation(externalChange))
        ) {
          onChange(getFilePath(state), state.doc.toString());
        }
      }),
    ],
  });
}

/** Replaces only the range that differs, so that the cursor and the scroll position stay. */
function setText(view: EditorView, rawText: string): void {
  const oldText = view.state.doc.toString();
  // CodeMirror's offsets count each line break as one character.
  const text = rawText.replace(/\r\n?/g, "\n");
  if (oldText === text) return;
  const maxCommonLength = Math.min(oldText.length, text.length);
  let from = 0;
  while (from < maxCommonLength && oldText[from] === text[from]) from++;
  let suffixLength = 0;
  while (
    suffixLength < maxCommonLength - from &&
    oldText.at(-1 - suffixLength) === text.at(-1 - suffixLength)
  )
    suffixLength++;
  view.dispatch({
    changes: {
      from,
      to: oldText.length - suffixLength,
      insert: text.slice(from, text.length - suffixLength),
    },
    annotations: [externalChange.of(true), isolateHistory.of("full")],
  });
}

function focusLine(view: EditorView, line: number): void {
  const anchor = getClampedLine(view, line).to;
  const yMargin = 3 * view.defaultLineHeight;
  view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { yMargin }) });
  view.focus();
}

export function createEditor(parent: HTMLElement, options: EditorOptions): Editor {
  const view = new EditorView({ parent });
  const savedFiles = new WeakMap<object, SavedFile>();
  let displayedFile: EditorFile | null = null;
  let appliedMarks: LineMarks = {};

  function reconfigureExtensions(path: string): StateEffect<unknown> {
    return addedExtensions.reconfigure((isPythonPath(path) && options.extensions?.peek()) || []);
  }

  /** Returns the effect that restores the scroll position of `file`, if it has one. */
  function switchFile(file: EditorFile | null): StateEffect<unknown> | undefined {
    if (displayedFile) {
      const scrollEffect = view.scrollSnapshot();
      savedFiles.set(displayedFile.key, { state: view.state, scrollEffect, marks: appliedMarks });
    }
    displayedFile = file;
    if (!file) return;
    const saved = savedFiles.get(file.key);
    const state = saved?.state ?? createState(file.text, options);
    const effects = [
      fileExtensions.reconfigure(createFileExtensions(file)),
      reconfigureExtensions(file.path),
    ];
    appliedMarks = saved?.marks ?? {};
    view.setState(state.update({ effects }).state);
    if (view.dom.parentNode !== parent) parent.append(view.dom);
    view.scrollDOM.scrollTop = 0;
    return saved?.scrollEffect;
  }

  /** Returns the last line that it marked. */
  function applyMarks(path: string, allMarks: LineMarks): number | undefined {
    const marks = Object.fromEntries(
      Object.entries(allMarks).filter(([, location]) => location?.file === path),
    );
    let markedLine: number | undefined;
    for (const kind of Object.keys({ ...appliedMarks, ...marks })) {
      if (marks[kind] === appliedMarks[kind]) continue;
      setLineMark(view, kind, marks[kind]?.line ?? null);
      markedLine = marks[kind]?.line ?? markedLine;
    }
    appliedMarks = marks;
    return markedLine;
  }

  const disposeEffect = effect(() => {
    const { focusRequest } = options;
    const [file, marks, request] = [options.file.value, options.marks?.value, focusRequest?.value];
    untracked(() => {
      const isSameFile = file?.key === displayedFile?.key && file?.path === displayedFile?.path;
      const scrollEffect = isSameFile ? undefined : switchFile(file);
      if (!file) return view.dom.remove();
      if (scrollEffect) view.dispatch({ effects: scrollEffect });
      setText(view, file.text);
      const markedLine = applyMarks(file.path, marks ?? {});
      if (focusRequest && request?.file === file.path) {
        focusRequest.value = null;
        focusLine(view, request.line);
      } else if (markedLine) scrollToLine(view, markedLine);
    });
  });
  const unsubscribe = options.extensions?.subscribe(() =>
    view.dispatch({ effects: reconfigureExtensions(getFilePath(view.state)) }),
  );

  return {
    view,
    dispose() {
      disposeEffect();
      unsubscribe?.();
      view.destroy();
    },
  };
}
