/** Marked lines, which move with the text as it is edited. */
import { type Line, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";

const PROBLEM_KINDS = ["error", "hint"];

const setMark = StateEffect.define<{ kind: string; offset: number | null }>();

export const markedLines = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(previous, { changes, effects, startState }) {
    // An edit may have fixed the problem, so it removes the line's problem mark.
    const isCurrent = (offset: number, _to: number, { spec }: Decoration) =>
      !PROBLEM_KINDS.includes(spec.kind) ||
      !changes.touchesRange(offset, startState.doc.lineAt(offset).to);
    let marks = previous.update({ filter: isCurrent }).map(changes);
    for (const effect of effects) {
      if (!effect.is(setMark)) continue;
      const { kind, offset } = effect.value;
      marks = marks.update({
        filter: (_from, _to, mark) => mark.spec.kind !== kind,
        add:
          offset === null
            ? []
            : [Decoration.line({ class: `cm-marked-${kind}`, kind }).range(offset)],
      });
    }
    return marks;
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** A line number from a run may exceed the line count after an edit. */
export function getClampedLine({ state: { doc } }: EditorView, line: number): Line {
  return doc.line(Math.max(1, Math.min(line, doc.lines)));
}

export function setLineMark(view: EditorView, kind: string, line: number | null): void {
  const offset = line ? getClampedLine(view, line).from : null;
  view.dispatch({ effects: setMark.of({ kind, offset }) });
}

/** CodeMirror's own scrolling would move the page too, and the stage out of the viewport. */
export function scrollToLine(view: EditorView, line: number): void {
  const { doc } = view.state;
  // After a change of file, its line heights and its scroll position are known at the next frame.
  requestAnimationFrame(() => {
    if (view.state.doc !== doc) return;
    const { top, bottom } = view.lineBlockAt(getClampedLine(view, line).from);
    const { scrollTop, clientHeight } = view.scrollDOM;
    if (top < scrollTop || bottom + view.defaultLineHeight > scrollTop + clientHeight) {
      view.scrollDOM.scrollTop = top - clientHeight / 2;
    }
  });
}
