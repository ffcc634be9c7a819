import { expect, onTestFinished, test, vi } from "vitest";
import { completeDirectoryName } from "../../../src/features/files/file-names";
import { listDirectories } from "../../../src/features/files/file-types";
import { createFileState } from "../../../src/features/files/state";
import { addPastedFiles } from "../../../src/features/files/transfers";
import { ProjectError } from "../../../src/storage/project-errors";
import { MAX_FILE_BYTES } from "../../../src/storage/project-rules";
import { STARTER, startTestSession } from "../../support/session";

async function startFileState() {
  const context = await startTestSession();
  const files = createFileState(context.session);
  onTestFinished(files.dispose);
  const selectUndo = () => context.session.notices.currentNotice.value?.action?.onSelect();
  return { ...context, files, selectUndo };
}

const PNG_BYTES = new Uint8Array([0x89, 0x50, 0x4e, 0x47, 0, 0xff]);

test("a rename and its undo keep the editor's key and the selection, and notify listeners", async () => {
  const { files, session, selectUndo } = await startFileState();
  const onRename = vi.fn();
  session.editor.onRename(onRename);
  files.createFile("ship.py", "speed = 1");
  const key = files.editorFile.value?.key;
  files.renameFile("ship.py", "game/boat.py");
  expect(files.editorFile.value).toMatchObject({ path: "game/boat.py", text: "speed = 1" });
  expect(files.editorFile.value?.key).toBe(key);
  selectUndo();
  expect([files.activePath.value, files.tabPaths.value]).toEqual([
    "ship.py",
    ["main.py", "ship.py"],
  ]);
  expect(files.editorFile.value?.key).toBe(key);
  expect(onRename.mock.calls).toEqual([
    ["ship.py", "game/boat.py"],
    ["game/boat.py", "ship.py"],
  ]);
});

test("a directory is renamed and deleted whole, with undo, and its files keep their keys", async () => {
  const { files, selectUndo } = await startFileState();
  const paths = ["foes.py", "foes/big/boss.py", "foes/bat.py"];
  for (const path of paths) files.createFile(path, "");
  const key = files.editorFile.value?.key;
  const expectPaths = (...expected: string[]) =>
    expect(files.tabPaths.value.toSorted()).toEqual([...expected, "main.py"].sort());
  expect(listDirectories(files.projectPaths.value)).toEqual(["foes", "foes/big"]);
  files.renameFile("foes", completeDirectoryName(" enemies/ "));
  expectPaths("foes.py", "enemies/big/boss.py", "enemies/bat.py");
  expect(files.activePath.value).toBe("enemies/bat.py");
  expect(files.editorFile.value?.key).toBe(key);
  selectUndo();
  expectPaths(...paths);
  expect(() => files.renameFile("foes", "")).toThrow(ProjectError);
  expect(() => files.renameFile("foes", "foes.py")).toThrow(ProjectError);
  files.deleteDirectory("foes");
  expectPaths("foes.py");
  expect(files.activePath.value).toBe("main.py");
  selectUndo();
  expectPaths(...paths);
});

test("a restored file keeps its key, and a new file with a deleted one's path does not", async () => {
  const { files, selectUndo } = await startFileState();
  files.createFile("b.py", "");
  files.createFile("a.py", "");
  const key = files.editorFile.value?.key;
  files.deleteFile("a.py");
  expect(files.activePath.value).toBe("b.py");
  selectUndo();
  expect(files.activePath.value).toBe("a.py");
  expect(files.editorFile.value?.key).toBe(key);
  files.deleteFile("a.py");
  files.createFile("a.py", "");
  expect(files.editorFile.value?.key).not.toBe(key);
});

test("another step, or the loss of the active file, selects main.py", async () => {
  const { files, session, page } = await startFileState();
  const mainKey = files.editorFile.value?.key;
  files.createFile("ship.py", "");
  await page.navigateTo("#paint-it");
  expect(session.editor.activeFile.value).toBe("main.py");
  expect(files.editorFile.value?.key).not.toBe(mainKey);
  session.editor.openFile("ship.py");
  session.draft.resetProject();
  expect(session.editor.activeFile.value).toBe("main.py");
});

test("an edit does not change the list of tabs, and a rejected edit resends the text", async () => {
  const { files } = await startFileState();
  const [tabPaths, editorFile] = [files.tabPaths.value, files.editorFile.value];
  files.editFile("main.py", "#".repeat(MAX_FILE_BYTES + 1));
  expect(files.editorFile.value).not.toBe(editorFile);
  expect(files.editorFile.value?.text).toBe(STARTER);
  files.editFile("main.py", "x = 1");
  expect(files.tabPaths.value).toBe(tabPaths);
});

test("a paste replaces no file, and an image is not given to the editor", async () => {
  const { files } = await startFileState();
  const screenshot = new File([PNG_BYTES], "image.png");
  await addPastedFiles(files, [screenshot]);
  await addPastedFiles(files, [screenshot, screenshot]);
  expect(files.tabPaths.value.toSorted()).toEqual([
    "image.png",
    "image_2.png",
    "image_3.png",
    "main.py",
  ]);
  await vi.waitFor(() => expect(files.loadedFile.value?.blob?.size).toBe(PNG_BYTES.length));
  expect([files.activePath.value, files.editorFile.value]).toEqual(["image_2.png", null]);
});

test("the tabs of modules precede the others", async () => {
  const { files } = await startFileState();
  for (const path of ["z.py", "a.txt", "b/c.py"]) files.createFile(path, "");
  expect(files.tabPaths.value).toEqual(["main.py", "b/c.py", "z.py", "a.txt"]);
});

test("text that is stored as an asset opens read-only", async () => {
  const { files } = await startFileState();
  const text = "1,2\n".repeat(100_000);
  await files.addFiles([{ path: "big.csv", content: new File([text], "big.csv") }]);
  await vi.waitFor(() => expect(files.editorFile.value?.isReadOnly).toBe(true));
  expect(files.editorFile.value?.text).toBe(text);
});
