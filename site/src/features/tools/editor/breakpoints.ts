/** A click on a line's number, or F9, sets a breakpoint there. It moves with the text. */
import {
  type EditorState,
  type Extension,
  RangeSet,
  StateEffect,
  StateField,
} from "@codemirror/state";
import {
  type BlockInfo,
  type EditorView,
  GutterMarker,
  keymap,
  lineNumberMarkers,
  lineNumbers,
  ViewPlugin,
} from "@codemirror/view";
import type { Signal } from "@preact/signals";
import { getFilePath } from "../../../editor/file-path";
import { gettext } from "../../../i18n";
import type { Breakpoints } from "../../../protocol/tool-messages";
import { createDisposer } from "../../../ui/disposer";
import type { Tools } from "../state";

const marker = new (class extends GutterMarker {
  elementClass = "cm-breakpoint";
})();

const setLinesEffect = StateEffect.define<number[]>();

/** The start offsets of the lines that have a breakpoint. */
const breakpointField = StateField.define<number[]>({
  create: () => [],
  update(positions, { changes, effects, newDoc, docChanged }) {
    const lines = effects.findLast((each) => each.is(setLinesEffect))?.value as
      | number[]
      | undefined;
    if (lines) return lines.map((line) => newDoc.line(Math.min(line, newDoc.lines)).from);
    if (!docChanged) return positions;
    const retained = positions.filter(
      (position) => changes.touchesRange(position, position) !== "cover",
    );
    return [
      ...new Set(retained.map((position) => newDoc.lineAt(changes.mapPos(position, 1)).from)),
    ];
  },
  provide: (field) =>
    lineNumberMarkers.from(field, (positions) =>
      RangeSet.of(positions.map((position) => marker.range(position))),
    ),
});

const getBreakpointLines = (state: EditorState) =>
  state.field(breakpointField).map((position) => state.doc.lineAt(position).number);

const getFileLines = (breakpoints: Signal<Breakpoints>, file: string) =>
  breakpoints.peek()[file] ?? [];

function setFileLines(breakpoints: Signal<Breakpoints>, file: string, lines: number[]): void {
  const { [file]: _, ...others } = breakpoints.peek();
  breakpoints.value = lines.length ? { ...others, [file]: lines } : others;
}

/** Breakpoints follow a renamed file, and go with a deleted one. Returns the disposer. */
export function followFileChanges({ session, settings: { breakpoints } }: Tools): () => void {
  const disposer = createDisposer();
  disposer.add(
    session.editor.onRename((oldPath, newPath) => {
      setFileLines(breakpoints, newPath, getFileLines(breakpoints, oldPath));
      setFileLines(breakpoints, oldPath, []);
    }),
    session.draft.project.subscribe((project) => {
      for (const file of Object.keys(breakpoints.peek())) {
        if (!(file in project)) setFileLines(breakpoints, file, []);
      }
    }),
  );
  return () => disposer.dispose();
}

/** Synchronizes `breakpointField` and `breakpoints` in both directions. */
const createSyncPlugin = (breakpoints: Signal<Breakpoints>) =>
  ViewPlugin.define((view) => {
    const getExpectedLines = () => getFileLines(breakpoints, getFilePath(view.state));
    const isInSync = (state: EditorState) =>
      !state.field(breakpointField, false) ||
      String(getBreakpointLines(state)) === String(getExpectedLines());
    const updateEditor = () => {
      if (!isInSync(view.state)) view.dispatch({ effects: setLinesEffect.of(getExpectedLines()) });
    };
    const unsubscribe = breakpoints.subscribe(() => queueMicrotask(updateEditor));
    return {
      update({ docChanged, startState, state }) {
        // The field of a file that has just been selected may still be out of date.
        if (docChanged && isInSync(startState) && !isInSync(state)) {
          setFileLines(breakpoints, getFilePath(state), getBreakpointLines(state));
        }
      },
      destroy: unsubscribe,
    };
  });

export function toggleBreakpoint(
  tools: Tools,
  view: EditorView,
  position = view.state.selection.main.head,
): boolean {
  const { breakpoints } = tools.settings;
  const file = getFilePath(view.state);
  // The debugger pauses only in the project's own Python files.
  if (view.state.readOnly || !view.state.field(breakpointField, false)) return false;
  const line = view.state.doc.lineAt(position).number;
  const lines = getFileLines(breakpoints, file);
  const isNew = !lines.includes(line);
  setFileLines(
    breakpoints,
    file,
    isNew ? [...lines, line].sort((a, b) => a - b) : lines.filter((each) => each !== line),
  );
  tools.session.notices.announce(
    isNew
      ? gettext("Breakpoint set on line {line}.", { line })
      : gettext("Breakpoint taken off line {line}.", { line }),
  );
  if (isNew) tools.openDrawer("Debugger");
  return true;
}

export function createBreakpointGutter(tools: Tools): Extension {
  return [
    breakpointField,
    createSyncPlugin(tools.settings.breakpoints),
    lineNumbers({
      domEventHandlers: {
        click: (view: EditorView, line: BlockInfo) => toggleBreakpoint(tools, view, line.from),
      },
    }),
    keymap.of([{ key: "F9", run: (view) => toggleBreakpoint(tools, view) }]),
  ];
}
