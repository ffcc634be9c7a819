// @vitest-environment happy-dom
import { undo } from "@codemirror/commands";
import { language } from "@codemirror/language";
import { EditorState, type Extension } from "@codemirror/state";
import { signal } from "@preact/signals";
import { expect, onTestFinished, test, vi } from "vitest";
import { createEditor, type EditorFile } from "../src/editor/editor";
import { getFilePath } from "../src/editor/file-path";
import type { LineMarks, SourceLocation } from "../src/editor/handle";

const createFile = (path: string, text: string): EditorFile => ({ key: {}, path, text });

function mountEditor(initialText: string) {
  const parent = document.body.appendChild(document.createElement("div"));
  const file = signal<EditorFile | null>(createFile("main.py", initialText));
  const updateFile = (change: Partial<EditorFile>) => {
    file.value = { ...(file.value as EditorFile), ...change };
  };
  const options = {
    file,
    marks: signal<LineMarks>({}),
    extensions: signal<Extension[]>([]),
    focusRequest: signal<SourceLocation | null>(null),
    onChange: vi.fn((_path: string, text: string) => updateFile({ text })),
  };
  const { view, dispose } = createEditor(parent, options);
  onTestFinished(() => {
    dispose();
    parent.remove();
  });
  const getText = () => view.state.doc.toString();
  const appendText = (insert: string) =>
    view.dispatch({ changes: { from: view.state.doc.length, insert } });
  const getMarkedText = () => parent.querySelector(".cm-marked-error")?.textContent;
  return { ...options, parent, view, dispose, getText, getMarkedText, appendText, updateFile };
}

test("two editors share no text, undo history, marks or extensions", () => {
  const [first, second] = [mountEditor("a"), mountEditor("b")];
  first.appendText("1");
  first.marks.value = { error: { file: "main.py", line: 1 } };
  first.extensions.value = [EditorState.tabSize.of(7)];

  expect([first.getText(), second.getText()]).toEqual(["a1", "b"]);
  expect(second.onChange).not.toHaveBeenCalled();
  const countMarks = ({ parent }: typeof first) =>
    parent.querySelectorAll(".cm-marked-error").length;
  expect([first, second].map(countMarks)).toEqual([1, 0]);
  expect([first.view.state.tabSize, second.view.state.tabSize]).toEqual([7, 4]);
  expect([undo(second.view), undo(first.view)]).toEqual([false, true]);
});

test("a change of `text` keeps the cursor, and does not call `onChange`", () => {
  const editor = mountEditor("x = 1\ny = 2");
  editor.view.dispatch({ selection: { anchor: 2 } });
  editor.updateFile({ text: "x = 1\ny = 30" });
  expect([editor.getText(), editor.view.state.selection.main.head]).toEqual(["x = 1\ny = 30", 2]);
  expect(editor.onChange).not.toHaveBeenCalled();
});

test("a new `key` resets the undo history", () => {
  const editor = mountEditor("a");
  editor.appendText("1");
  editor.updateFile({ key: {} });
  expect(undo(editor.view)).toBe(false);
  expect(editor.getText()).toBe("a1");
});

test("dispose removes the view and its subscriptions, and leaves other editors", () => {
  const [disposed, other] = [mountEditor("a"), mountEditor("b")];
  disposed.dispose();
  disposed.updateFile({ text: "changed" });
  disposed.extensions.value = [EditorState.tabSize.of(7)];
  other.updateFile({ text: "changed" });

  expect(disposed.parent.children).toHaveLength(0);
  expect([disposed.getText(), disposed.view.state.tabSize]).toEqual(["a", 4]);
  expect(other.getText()).toBe("changed");
});

test("each file keeps its undo history and cursor, across a preview and a rename", () => {
  const editor = mountEditor("main");
  editor.appendText("1");
  editor.view.dispatch({ selection: { anchor: 2 } });
  const mainFile = editor.file.value;
  editor.file.value = createFile("ship.py", "ship");
  expect(undo(editor.view)).toBe(false);
  editor.appendText("2");
  expect(editor.onChange).toHaveBeenLastCalledWith("ship.py", "ship2");
  editor.updateFile({ path: "boat.py" });
  const boatFile = editor.file.value;
  editor.file.value = null;
  expect(editor.parent.children).toHaveLength(0);

  editor.file.value = mainFile;
  expect([editor.getText(), editor.view.state.selection.main.head]).toEqual(["main1", 2]);
  undo(editor.view);
  expect(editor.onChange).toHaveBeenLastCalledWith("main.py", "main");
  editor.file.value = boatFile;
  undo(editor.view);
  expect(editor.onChange).toHaveBeenLastCalledWith("boat.py", "ship");
  expect(getFilePath(editor.view.state)).toBe("boat.py");
});

test("a mark appears only in its file, and one that an edit removed stays removed", () => {
  const editor = mountEditor("a\nb");
  const mainFile = editor.file.value;
  editor.marks.value = { error: { file: "ship.py", line: 2 } };
  expect(editor.getMarkedText()).toBeUndefined();
  editor.file.value = createFile("ship.py", "c\nd");
  expect(editor.getMarkedText()).toBe("d");
  editor.appendText("1");
  const shipFile = editor.file.value;
  editor.file.value = mainFile;
  editor.file.value = shipFile;
  expect(editor.getMarkedText()).toBeUndefined();

  editor.file.value = mainFile;
  editor.marks.value = { error: { file: "ship.py", line: 2 } };
  editor.file.value = shipFile;
  expect(editor.getMarkedText()).toBe("d1");
});

test("a focus request waits for its file", () => {
  const editor = mountEditor("a\nb");
  editor.focusRequest.value = { file: "engine.py", line: 2 };
  expect(editor.view.state.selection.main.head).toBe(0);
  editor.file.value = createFile("engine.py", "one\ntwo\nthree");
  expect([editor.view.state.selection.main.head, editor.focusRequest.value]).toEqual([7, null]);
});

test("only a Python file gets the language and the added extensions", () => {
  const editor = mountEditor("a");
  const getConfiguration = () => [
    editor.view.state.facet(language)?.name,
    editor.view.state.tabSize,
  ];
  editor.extensions.value = [EditorState.tabSize.of(7)];
  expect(getConfiguration()).toEqual(["python", 7]);
  editor.updateFile({ path: "scores.csv" });
  editor.extensions.value = [EditorState.tabSize.of(8)];
  expect(getConfiguration()).toEqual([undefined, 4]);
  editor.updateFile({ path: "scores.py" });
  expect(getConfiguration()).toEqual(["python", 8]);
});

test("a read-only file rejects every edit", () => {
  const editor = mountEditor("a");
  editor.file.value = { ...createFile("engine.py", "fixed"), isReadOnly: true };
  editor.appendText("1");
  expect(editor.getText()).toBe("fixed");
  expect(editor.onChange).not.toHaveBeenCalled();
});

test("CRLF in `text` adds no line and no undo step", () => {
  const editor = mountEditor("a\r\nb\r\n");
  editor.marks.value = {};
  expect([editor.getText(), undo(editor.view)]).toEqual(["a\nb\n", false]);
});
