/** Writes assets into the program's working directory, and reports the files that it writes there. */
import type { PyodideAPI } from "pyodide";
import { MAX_WRITTEN_FILE_COUNT, type WrittenFile } from "../../protocol/messages";
import { sendReport } from "../platform/channel";
import { clearTimeout, setTimeout } from "../platform/natives";
import { getAsset } from "./assets";
import { getContent } from "./files";

/** `LAB_DIRECTORY` in py_src/framelab/stage/platform/student_code.py. */
const DIRECTORY = "/lab";
const POLL_INTERVAL_MS = 500;
/** The limits of a project. A file beyond them is listed without its content. */
const MAX_FILE_BYTES = 10 * 2 ** 20;
const MAX_TOTAL_BYTES = 50 * 2 ** 20;
/** A search ends after this many entries, so that a program that writes thousands stays smooth. */
const MAX_SEARCHED_ENTRIES = 2000;

interface FileStatus {
  name: string;
  size: number;
  modifiedMs: number;
}

let fileSystem: PyodideAPI["FS"];
let areReportsAllowed = false;
let isReporting = false;
let pollTimer: number | undefined;
/** By name, as last reported. */
let reportedFiles = new Map<string, FileStatus & WrittenFile>();

export function setFileSystem(pyodide: PyodideAPI): void {
  fileSystem = pyodide.FS;
}

/** The file system copies the content, so a program that modifies the file leaves the asset intact. */
export function writeAsset(hash: string, destination: string): void {
  fileSystem.writeFile(destination, getAsset(hash));
}

/** Each file that the run started with has a modification time of 0, which truncation leaves. */
function isWritten(name: string, size: number, modifiedMs: number): boolean {
  const original = getContent(name);
  return modifiedMs > 0 || original === undefined || (size === 0 && original.length > 0);
}

function findWrittenFiles(): FileStatus[] {
  const files: FileStatus[] = [];
  const names = [""];
  for (const [index, name] of names.entries()) {
    if (index > MAX_SEARCHED_ENTRIES || files.length === MAX_WRITTEN_FILE_COUNT) break;
    try {
      const path = name ? `${DIRECTORY}/${name}` : DIRECTORY;
      const { mode, size, mtime } = fileSystem.lstat(path);
      if (fileSystem.isDir(mode)) {
        for (const child of fileSystem.readdir(path)) {
          if (child !== "." && child !== "..") names.push(name ? `${name}/${child}` : child);
        }
      } else if (fileSystem.isFile(mode) && isWritten(name, size, Number(mtime))) {
        files.push({ name, size, modifiedMs: Number(mtime) });
      }
    } catch {
      // The program has removed the directory, or the permission to list it.
    }
  }
  return files;
}

function readContent(name: string): Blob | null {
  try {
    return new Blob([fileSystem.readFile(`${DIRECTORY}/${name}`) as Uint8Array<ArrayBuffer>]);
  } catch {
    return null; // The program has removed the permission to read it.
  }
}

export const hasWrittenFiles = (): boolean => isReporting && findWrittenFiles().length > 0;

/** Sends the whole list, if it differs from the last one. */
export function reportWrittenFiles(): void {
  if (!isReporting) return;
  const previousFiles = reportedFiles;
  let remainingBytes = MAX_TOTAL_BYTES;
  const files = findWrittenFiles().map((status) => {
    const fits = status.size <= Math.min(MAX_FILE_BYTES, remainingBytes);
    if (fits) remainingBytes -= status.size;
    const previous = previousFiles.get(status.name);
    const isSame = previous?.size === status.size && previous.modifiedMs === status.modifiedMs;
    if (isSame && fits === Boolean(previous.content)) return previous;
    return { ...status, content: fits ? readContent(status.name) : null };
  });
  reportedFiles = new Map(files.map((file) => [file.name, file]));
  const isChanged = files.some((file) => file !== previousFiles.get(file.name));
  if (isChanged || files.length !== previousFiles.size) sendReport({ type: "files", files });
}

function pollWrittenFiles(): void {
  pollTimer = setTimeout(() => {
    reportWrittenFiles();
    pollWrittenFiles();
  }, POLL_INTERVAL_MS);
}

/** Applies to the runs of the next job, and ends the reports of the current one. */
export function allowFileReports(isAllowed: boolean): void {
  areReportsAllowed = isAllowed;
  stopFileReports();
}

/** Call once the working directory has been restored. */
export function startFileReports(): void {
  isReporting = areReportsAllowed;
  reportedFiles = new Map();
  if (isReporting) pollWrittenFiles();
}

export function stopFileReports(): void {
  isReporting = false;
  clearTimeout(pollTimer);
}
