/** The lazy chunk that turns a drop or a paste into files with paths. */

import { gettext } from "../../i18n";
import { MAX_FILE_COUNT } from "../../storage/project-rules";
import { removeExtension } from "./file-types";
import type { FileState, LocalFile } from "./state";

/** Operating systems and Python put these in a directory. */
const IGNORED_NAME = /^(\.|__pycache__$|Thumbs\.db$|desktop\.ini$)/i;

async function* readEntry(entry: FileSystemEntry): AsyncGenerator<LocalFile> {
  if (entry.isFile) {
    const content = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    yield { path: entry.fullPath.slice(1), content };
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  for (;;) {
    // Each call returns the next batch.
    const children = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (children.length === 0) return;
    for (const child of children) if (!IGNORED_NAME.test(child.name)) yield* readEntry(child);
  }
}

/** A dropped directory keeps its name and its sub-directories. */
export async function addDroppedItems(
  files: FileState,
  items: (File | FileSystemEntry)[],
): Promise<void> {
  const { showWarning } = files.session.notices;
  const localFiles: LocalFile[] = [];
  for (const item of items) {
    if (item instanceof File) {
      localFiles.push({ path: item.name, content: item });
      continue;
    }
    try {
      for await (const file of readEntry(item)) {
        if (localFiles.push(file) <= MAX_FILE_COUNT) continue;
        return showWarning(
          gettext("{name} was not added, as a project can have at most {maxCount} files.", {
            name: item.name,
            maxCount: MAX_FILE_COUNT,
          }),
        );
      }
    } catch {
      return showWarning(
        gettext("{name} could not be read, so nothing was added.", { name: item.name }),
      );
    }
  }
  if (localFiles.length === 0) return showWarning(gettext("There are no files in that folder."));
  await files.addFiles(localFiles);
}

/** Browsers name every pasted screenshot `image.png`, so a paste never replaces a file. */
export function addPastedFiles(files: FileState, pastedFiles: File[]): Promise<void> {
  const usedPaths = new Set(
    [...files.projectPaths.value, ...files.labPaths.value].map((path) => path.toLowerCase()),
  );
  const localFiles = pastedFiles.map((content) => {
    const name = content.name.normalize();
    const stem = removeExtension(name);
    let path = name;
    for (let number = 2; usedPaths.has(path.toLowerCase()); number++) {
      path = `${stem}_${number}${name.slice(stem.length)}`;
    }
    usedPaths.add(path.toLowerCase());
    return { path, content };
  });
  return files.addFiles(localFiles);
}
