/** The console's input: a small editor with the same highlighting as the main one. */
import {
  defaultKeymap,
  history,
  historyKeymap,
  insertNewlineAndIndent,
} from "@codemirror/commands";
import { indentUnit } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { createCodeExtensions } from "../../../editor/theme";
import { gettext } from "../../../i18n";

function replaceText(view: EditorView, insert: string): void {
  const changes = { from: 0, to: view.state.doc.length, insert };
  view.dispatch({ changes, selection: { anchor: insert.length }, scrollIntoView: true });
}

/** As at Python's own prompt, a block continues until an empty line. */
const isIncompleteBlock = (code: string) => /:\s*$|\n[ \t]+\S.*$/.test(code);

export function createPrompt(
  parent: HTMLElement,
  completion: Extension,
  getInputHistory: () => string[],
  onSubmit: (code: string) => void,
): EditorView {
  /** The number of entries back in the input history. At 0, the text is `draft`. */
  let historyOffset = 0;
  let draft = "";

  const handleEnter = (view: EditorView) => {
    const code = view.state.doc.toString();
    if (isIncompleteBlock(code) && !/\n\s*$/.test(code)) return insertNewlineAndIndent(view);
    if (code.trim()) onSubmit(code.trim());
    historyOffset = 0;
    replaceText(view, "");
    return true;
  };
  const createHistoryCommand = (direction: 1 | -1) => (view: EditorView) => {
    const { doc, selection } = view.state;
    if (doc.lineAt(selection.main.head).number !== (direction > 0 ? 1 : doc.lines)) return false;
    if (historyOffset === 0) draft = doc.toString();
    const entries = [draft, ...getInputHistory().toReversed()];
    historyOffset = Math.min(Math.max(historyOffset + direction, 0), entries.length - 1);
    replaceText(view, entries[historyOffset] ?? "");
    return true;
  };

  return new EditorView({
    parent,
    extensions: [
      createCodeExtensions(gettext("Console")),
      history(),
      indentUnit.of("    "),
      completion,
      keymap.of([
        { key: "Enter", run: handleEnter, shift: insertNewlineAndIndent },
        { key: "ArrowUp", run: createHistoryCommand(1) },
        { key: "ArrowDown", run: createHistoryCommand(-1) },
        ...defaultKeymap,
        ...historyKeymap,
      ]),
    ],
  });
}
