/** Turns files from outside the page into a project's text and assets. */
import type { AssetRef, Project, ProjectFile } from "../protocol/project";
import { expectProjectError, ProjectError } from "./project-errors";
import {
  assertValidFiles,
  assertValidProject,
  isSourcePath,
  listFileSizes,
  normalizePath,
} from "./project-rules";
import type { Store } from "./store";

export interface IncomingFile {
  path: string;
  content: Blob;
}

/** Text data above either size is stored as an asset, as all drafts share 5 MB of localStorage. */
const MAX_INLINE_FILE_LENGTH = 200_000;
const MAX_INLINE_PROJECT_LENGTH = 1_000_000;

/** These formats can be valid UTF-8, and a change of line endings corrupts them. */
const BINARY_EXTENSION = /\.(bin|dat|pdf|p[bgp]m|pickle|pkl|raw)$/i;
// biome-ignore lint/suspicious/noControlCharactersInRegex: They distinguish binary data from text.
const BINARY_CHARACTER = /[\x00-\x08\x0e-\x19\x1c-\x1f]/;

/** The text without a BOM and with LF line endings, or `undefined` unless `bytes` is UTF-8 text. */
export function decodeText(path: string, bytes: Uint8Array): string | undefined {
  if (BINARY_EXTENSION.test(path)) return;
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    const isBinary = isSourcePath(path) ? text.includes("\0") : BINARY_CHARACTER.test(text);
    return isBinary ? undefined : text.replace(/\r\n?/g, "\n");
  } catch {
    return;
  }
}

function getTextLength(project: Project): number {
  return Object.values(project).reduce(
    (sum, file) => sum + (typeof file === "string" ? file.length : 0),
    0,
  );
}

/** Reads a file that is to join `project`. An asset's content is put in `store.assets`. */
async function importFile(
  store: Store,
  project: Project,
  { path, content }: IncomingFile,
): Promise<ProjectFile> {
  // A dropped directory is unreadable, as is a file that has changed since it was chosen.
  const buffer = await content.arrayBuffer().catch(() => {
    throw new ProjectError("file-unreadable", { path });
  });
  const bytes = new Uint8Array(buffer);
  const text = decodeText(path, bytes);
  if (text === undefined) {
    if (isSourcePath(path)) throw new ProjectError("invalid-encoding", { path });
    return store.assets.put(bytes);
  }
  const fitsInline =
    text.length <= MAX_INLINE_FILE_LENGTH &&
    getTextLength(project) + text.length <= MAX_INLINE_PROJECT_LENGTH;
  return isSourcePath(path) || fitsInline ? text : store.assets.put(new TextEncoder().encode(text));
}

/** Returns `base` with all of `files` added, or throws. Sizes are checked before anything is read. */
export async function importProject(
  store: Store,
  files: IncomingFile[],
  base: Project = {},
): Promise<Project> {
  assertValidFiles([
    ...listFileSizes(base),
    ...files.map(({ path, content }): [string, number] => [path, content.size]),
  ]);
  let project = base;
  for (const file of files) {
    const path = normalizePath(file.path);
    project = { ...project, [path]: await importFile(store, project, { ...file, path }) };
  }
  assertValidProject(project);
  return project;
}

/** Reads those of `files` that fit into `project`, where each replaces any file with its path. */
export async function importUploads(
  store: Store,
  project: Project,
  files: IncomingFile[],
): Promise<{ added: Project; errors: ProjectError[] }> {
  let added: Project = {};
  const errors: ProjectError[] = [];
  const sizes = new Map(listFileSizes(project));
  for (const { path: givenPath, content } of files) {
    const path = normalizePath(givenPath);
    try {
      if (Object.hasOwn(added, path)) {
        throw new ProjectError("path-conflict", { path, otherPath: path });
      }
      assertValidFiles([...[...sizes].filter(([other]) => other !== path), [path, content.size]]);
      const file = await importFile(store, { ...project, ...added }, { path, content });
      // Where storage is blocked, all work is held in memory, under a warning.
      if (typeof file !== "string" && store.error.peek() === "full") assertSaved(store, path, file);
      added = { ...added, [path]: file };
      sizes.set(path, content.size);
    } catch (error) {
      errors.push(expectProjectError(error));
    }
  }
  return { added, errors };
}

function assertSaved({ assets }: Store, path: string, { hash }: AssetRef): void {
  if (!assets.unsavedHashes.peek().has(hash)) return;
  assets.discardUnsaved(hash);
  throw new ProjectError("storage-full", { path });
}
