/** The bars above the editor: the tabs, the active file's commands, and the project's. */
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { gettext } from "../../i18n";
import { PLAYGROUND_SLUG } from "../../storage/playground";
import { Button, FileInput } from "../../ui/controls";
import { openHistoryDialog } from "../workspace/lazy-dialogs";
import { FileTabs } from "./FileTabs";
import {
  openFileListDialog,
  openNewFileDialog,
  openRenameDialog,
  openUploadDialog,
} from "./lazy-dialogs";
import type { FileState } from "./state";

/** A lab's step that has only main.py has a heading instead. */
export function hasFileTabs({ session, tabPaths }: FileState): boolean {
  return tabPaths.value.length > 1 || session.lab.slug === PLAYGROUND_SLUG;
}

function ReadOnlyTag({ files }: { files: FileState }) {
  if (!files.editorFile.value?.isReadOnly) return null;
  const isLabFile = files.labPaths.value.includes(files.activePath.value);
  return <span class="tag">{isLabFile ? gettext("Read-only") : gettext("Too large to edit")}</span>;
}

function FileCommands({ files }: { files: FileState }) {
  const path = files.activePath.value;
  if (!files.isRemovable(path)) return null;
  const deleteFile = () => {
    files.deleteFile(path);
    // This button is about to be removed.
    if (!files.isRemovable(files.activePath.value)) files.session.editor.focus();
  };
  return (
    <>
      <Button
        icon="pencil"
        label={gettext("Rename {path}", { path })}
        onClick={() => openRenameDialog(files, path)}
      />
      <Button icon="trash" label={gettext("Delete {path}", { path })} onClick={deleteFile} />
    </>
  );
}

/** `children` go between the file's commands and the project's. */
export function FileBar({ files, children }: { files: FileState; children: ComponentChildren }) {
  const { session } = files;
  const codeInput = useRef<HTMLInputElement>(null);
  const uploadInput = useRef<HTMLInputElement>(null);
  const pickers = {
    pickCodeToOpen: () => codeInput.current?.click(),
    pickFilesToAdd: () => uploadInput.current?.click(),
  };
  const hasTabRow = files.tabPaths.value.length > 1;
  const newFileButton = (
    <Button
      icon="plus"
      label={gettext("New file")}
      onClick={() => openNewFileDialog(files, pickers)}
    />
  );
  return (
    <>
      {hasTabRow && (
        <div class="file-row">
          <FileTabs files={files} />
          {newFileButton}
          <span class="spacer" />
          <Button
            icon="list"
            label={gettext("All files")}
            onClick={() => openFileListDialog(files)}
          />
        </div>
      )}
      <div class="bar file-bar">
        {!hasTabRow && hasFileTabs(files) ? (
          <FileTabs files={files} />
        ) : (
          <h2 class="file-path">{files.activePath.value}</h2>
        )}
        <FileCommands files={files} />
        <ReadOnlyTag files={files} />
        {children}
        {!hasTabRow && newFileButton}
        <Button
          icon="history"
          label={gettext("History")}
          onClick={() => openHistoryDialog(session)}
        />
        <Button
          icon="upload"
          label={gettext("Upload")}
          onClick={() => openUploadDialog(files, pickers)}
        />
        <Button
          icon="download"
          label={
            files.projectPaths.value.length > 1
              ? gettext("Download as a zip")
              : gettext("Download as a .py file")
          }
          onClick={() => session.files.downloadCode()}
        />
        <FileInput
          inputRef={codeInput}
          accept=".py,.txt,.zip"
          onFiles={([file]) => session.files.openCode(file)}
        />
        <FileInput
          inputRef={uploadInput}
          aria-label={gettext("Upload")}
          multiple
          onFiles={(picked) =>
            files.addFiles(picked.map((content) => ({ path: content.name, content })))
          }
        />
      </div>
    </>
  );
}
