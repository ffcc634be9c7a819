/** Lets the student drag a number or pick a color in the code, and reruns after each change. */
import { invertedEffects } from "@codemirror/commands";
import { syntaxTree } from "@codemirror/language";
import { type Extension, Prec, StateEffect, Transaction } from "@codemirror/state";
import { Decoration, EditorView, keymap, ViewPlugin, WidgetType } from "@codemirror/view";
import { gettext } from "../../../i18n";
import { convertToHex, findLiterals, incrementNumber, type Literal } from "./literals";

const PIXELS_PER_STEP = 4;
const STEPS_WITH_SHIFT = 10;

/** Marks a tweak. The history gives it to Undo and Redo of that tweak as well. */
const tweakEffect = StateEffect.define<null>();
const getTweakEffects = ({ effects }: Transaction) => effects.filter((e) => e.is(tweakEffect));

function findLiteralAt(view: EditorView, position: number): Literal | undefined {
  if (view.state.readOnly) return undefined;
  return findLiterals(view.state, position, position + 1).find(
    ({ from, to }) => from - 1 <= position && position <= to,
  );
}

/** Returns a function that replaces the literal's text. All its changes form one undo step. */
function createRewriter(view: EditorView, { from, text }: Literal): (insert: string) => void {
  let currentText = text;
  let time: number | undefined;
  return (insert) => {
    const to = from + currentText.length;
    if (insert === currentText || view.state.sliceDoc(from, to) !== currentText) return;
    currentText = insert;
    // The history merges input events that have the same time.
    time ??= Date.now();
    const annotations = [Transaction.time.of(time), Transaction.userEvent.of("input.type")];
    view.dispatch({ changes: { from, to, insert }, annotations, effects: tweakEffect.of(null) });
  };
}

function startDrag(view: EditorView, downEvent: MouseEvent, literal: Literal): void {
  const rewrite = createRewriter(view, literal);
  const dragController = new AbortController();
  const options = { signal: dragController.signal };
  const head = view.posAtCoords(downEvent) ?? literal.to;
  const previousAnchor = view.state.selection.main.anchor;
  view.dispatch({ selection: { anchor: head } });
  view.focus();
  let hasMoved = false;
  let previousOffset = 0;
  let steps = 0;
  const onMouseMove = ({ clientX, shiftKey }: MouseEvent) => {
    const offset = Math.trunc((clientX - downEvent.clientX) / PIXELS_PER_STEP);
    steps += (offset - previousOffset) * (shiftKey ? STEPS_WITH_SHIFT : 1);
    previousOffset = offset;
    hasMoved ||= offset !== 0;
    if (hasMoved) rewrite(incrementNumber(literal.text, steps));
  };
  const onMouseUp = () => {
    dragController.abort();
    // A click with Shift still extends the selection.
    if (downEvent.shiftKey && !hasMoved)
      view.dispatch({ selection: { anchor: previousAnchor, head } });
  };
  addEventListener("mousemove", onMouseMove, options);
  addEventListener("mouseup", onMouseUp, options);
  // Otherwise the stage's iframe would receive the mouse events while the pointer is over it.
  document.body.classList.add("tweaking");
  dragController.signal.onabort = () => document.body.classList.remove("tweaking");
}

function openColorPicker(view: EditorView, literal: Literal): void {
  // Outside the editor's text, which is redrawn as the color changes.
  view.dom.querySelector(".color-picker")?.remove();
  const { rgb, alpha } = convertToHex(literal.text);
  const input = document.createElement("input");
  Object.assign(input, { type: "color", value: rgb, className: "color-picker", tabIndex: -1 });
  input.ariaLabel = gettext("Colour");
  const [literalRect, editorRect] = [
    view.coordsAtPos(literal.from),
    view.dom.getBoundingClientRect(),
  ];
  input.style.left = `${(literalRect?.left ?? 0) - editorRect.left}px`;
  input.style.top = `${(literalRect?.bottom ?? 0) - editorRect.top}px`;
  const rewrite = createRewriter(view, literal);
  input.oninput = () => rewrite(input.value + alpha);
  input.onchange = () => view.focus();
  view.dom.append(input);
  // The browser opens its picker at the input's position, so force a layout first.
  input.getBoundingClientRect();
  input.click();
}

class Swatch extends WidgetType {
  constructor(private readonly color: string) {
    super();
  }

  eq(other: Swatch): boolean {
    return other.color === this.color;
  }

  toDOM(view: EditorView): HTMLElement {
    const swatch = document.createElement("span");
    swatch.className = "cm-swatch";
    swatch.title = gettext("Pick a colour (Alt+↓)");
    swatch.style.backgroundColor = this.color;
    swatch.onclick = () => {
      const literal = findLiteralAt(view, view.posAtDOM(swatch));
      if (literal) openColorPicker(view, literal);
    };
    return swatch;
  }
}

const draggableMark = Decoration.mark({
  class: "cm-draggable",
  attributes: { title: gettext("Drag to change (Alt+↑, Alt+↓)") },
});

function buildDecorations({ state, viewport }: EditorView) {
  if (state.readOnly) return Decoration.none;
  const ranges = findLiterals(state, viewport.from, viewport.to).map(({ kind, from, to, text }) =>
    kind === "number"
      ? draggableMark.range(from, to)
      : Decoration.widget({ widget: new Swatch(text) }).range(from - 1),
  );
  return Decoration.set(ranges, true);
}

const literalDecorations = ViewPlugin.define(
  (view) => ({
    decorations: buildDecorations(view),
    update({ docChanged, viewportChanged, startState, state }) {
      if (docChanged || viewportChanged || syntaxTree(startState) !== syntaxTree(state)) {
        this.decorations = buildDecorations(view);
      }
    },
    destroy: () => view.dom.querySelector(".color-picker")?.remove(),
  }),
  { decorations: (plugin) => plugin.decorations },
);

const mouseHandlers = EditorView.domEventHandlers({
  mousedown(event, view) {
    const handle = (event.target as Element).closest(".cm-draggable");
    // A double click still selects the number.
    const isSingleClick = event.button === 0 && event.detail === 1;
    const literal =
      handle && isSingleClick ? findLiteralAt(view, view.posAtDOM(handle)) : undefined;
    if (literal) startDrag(view, event, literal);
    return Boolean(literal);
  },
});

const createStepCommand = (steps: number) => (view: EditorView) => {
  const literal = findLiteralAt(view, view.state.selection.main.head);
  if (literal?.kind === "color") openColorPicker(view, literal);
  else if (literal) createRewriter(view, literal)(incrementNumber(literal.text, steps));
  return Boolean(literal);
};

const stepKeymap = keymap.of([
  { key: "Alt-ArrowUp", run: createStepCommand(1), shift: createStepCommand(STEPS_WITH_SHIFT) },
  { key: "Alt-ArrowDown", run: createStepCommand(-1), shift: createStepCommand(-STEPS_WITH_SHIFT) },
]);

export function createTweaks(rerun: () => void): Extension {
  return [
    literalDecorations,
    mouseHandlers,
    invertedEffects.of(getTweakEffects),
    EditorView.updateListener.of(({ transactions }) => {
      // Deferred, as another listener copies the new code to the draft.
      if (transactions.flatMap(getTweakEffects).length) queueMicrotask(rerun);
    }),
    Prec.high(stepKeymap),
  ];
}
