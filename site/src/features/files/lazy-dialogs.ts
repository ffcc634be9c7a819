/** The dialogs about files are chunks that are loaded on first use. */
import type { LabSession } from "../../session/lab-session";
import type { FilePickers } from "./dialogs";
import type { FileState } from "./state";

type Dialogs = typeof import("./dialogs");

function loadDialogs({ session }: FileState, onLoad: (dialogs: Dialogs) => void): void {
  session.notices.loadModule(import("./dialogs"), onLoad);
}

export function openNewFileDialog(files: FileState, pickers: FilePickers): void {
  loadDialogs(files, (dialogs) => dialogs.showNewFileDialog(files, pickers));
}

export function openUploadDialog(files: FileState, pickers: FilePickers): void {
  loadDialogs(files, (dialogs) => dialogs.showUploadDialog(pickers));
}

export function openRenameDialog(files: FileState, path: string): void {
  loadDialogs(files, (dialogs) => dialogs.showRenameDialog(files, path));
}

export function openFileListDialog(files: FileState): void {
  loadDialogs(files, (dialogs) => dialogs.showFileListDialog(files));
}

export function openWrittenFilesDialog(session: LabSession): void {
  session.notices.loadModule(import("./written-files-dialog"), (module) =>
    module.showWrittenFilesDialog(session),
  );
}
