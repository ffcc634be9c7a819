/**
 * The paths and sizes that a project may have. py_src/framelab/core/project_rules.py has the same
 * rules, and both are tested on tests/fixtures/project-paths.json.
 */
import { getFileSize, MAIN_FILE, type Project, STAGE_FILE } from "../protocol/project";
import { ProjectError } from "./project-errors";

export const MAX_FILE_COUNT = 200;
export const MAX_FILE_BYTES = 10_000_000;
export const MAX_PROJECT_BYTES = 50_000_000;
export const MAX_PATH_BYTES = 200;

// biome-ignore lint/suspicious/noControlCharactersInRegex: File systems reject them.
const INVALID_CHARACTER = /[\\:*?"<>|\x00-\x1f\x7f\p{Cs}]/u;
const WINDOWS_DEVICE = /^(con|prn|aux|nul|com[1-9]|lpt[1-9])(\.|$)/i;

/** macOS gives file names in NFD, and keyboards type NFC. */
export function normalizePath(path: string): string {
  return path.normalize("NFC");
}

/** Whether the file at `path` must be text, and never an asset. */
export function isSourcePath(path: string): boolean {
  return /\.py$/i.test(path) || path === STAGE_FILE;
}

export function assertValidPath(path: string): void {
  const names = path.split("/");
  if (path.startsWith("/") || names.includes(".") || names.includes("..")) {
    throw new ProjectError("outside-project", { path });
  }
  if (names.includes("")) throw new ProjectError("empty-name", { path });
  if (INVALID_CHARACTER.test(path)) throw new ProjectError("invalid-character", { path });
  if (names.some((name) => /^ |[ .]$/.test(name))) throw new ProjectError("invalid-edge", { path });
  if (names.some((name) => WINDOWS_DEVICE.test(name))) {
    throw new ProjectError("reserved-name", { path });
  }
  if (getFileSize(normalizePath(path)) > MAX_PATH_BYTES) {
    throw new ProjectError("path-too-long", { path, maxBytes: MAX_PATH_BYTES });
  }
}

/** Throws for the first of `paths` that is invalid, or that conflicts with an earlier one. */
export function assertValidPaths(paths: string[]): void {
  /** Files and directories, by lowercase path. */
  const entries = new Map<string, { spelling: string; isFile: boolean }>();
  for (const path of paths.map(normalizePath)) {
    assertValidPath(path);
    const names = path.split("/");
    for (let depth = 1; depth <= names.length; depth++) {
      const [spelling, isFile] = [names.slice(0, depth).join("/"), depth === names.length];
      const other = entries.get(spelling.toLowerCase());
      if (other && (isFile || other.isFile || other.spelling !== spelling)) {
        throw new ProjectError("path-conflict", { path, otherPath: other.spelling });
      }
      entries.set(spelling.toLowerCase(), { spelling, isFile });
    }
  }
}

export type FileSizes = [path: string, size: number][];

/** Throws for the first of `sizes` that exceeds a limit. */
export function assertWithinLimits(sizes: FileSizes): void {
  let totalBytes = 0;
  for (const [index, [path, size]] of sizes.entries()) {
    totalBytes += size;
    if (index >= MAX_FILE_COUNT) {
      throw new ProjectError("too-many-files", { path, maxCount: MAX_FILE_COUNT });
    }
    if (size > MAX_FILE_BYTES) {
      throw new ProjectError("file-too-large", { path, maxBytes: MAX_FILE_BYTES });
    }
    if (totalBytes > MAX_PROJECT_BYTES) {
      throw new ProjectError("project-too-large", { path, maxBytes: MAX_PROJECT_BYTES });
    }
  }
}

export function listFileSizes(project: Project): FileSizes {
  return Object.entries(project).map(([path, file]) => [path, getFileSize(file)]);
}

/** Applies the limits and the rules for paths to files that need not have been read yet. */
export function assertValidFiles(sizes: FileSizes): void {
  assertWithinLimits(sizes);
  assertValidPaths(sizes.map(([path]) => path));
}

export function assertValidProject(project: Project): void {
  if (typeof project[MAIN_FILE] !== "string") {
    throw new ProjectError("main-file-required", { path: MAIN_FILE });
  }
  assertValidFiles(listFileSizes(project));
}

/** Throws if `text` as the content of `path` exceeds a limit. Far below them, nothing is encoded. */
export function assertEditWithinLimits(project: Project, path: string, text: string): void {
  const others = Object.entries(project).filter(([otherPath]) => otherPath !== path);
  // A UTF-16 code unit takes at most three bytes of UTF-8.
  const maxBytes = others.reduce(
    (sum, [, file]) => sum + (typeof file === "string" ? 3 * file.length : file.size),
    3 * text.length,
  );
  if (3 * text.length <= MAX_FILE_BYTES && maxBytes <= MAX_PROJECT_BYTES) return;
  assertWithinLimits([...listFileSizes(Object.fromEntries(others)), [path, getFileSize(text)]]);
}
