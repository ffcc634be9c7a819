/** Reads and writes a project's files as a zip. It is loaded on first use. */
import {
  BlobReader,
  BlobWriter,
  ERR_UNSUPPORTED_COMPRESSION,
  type FileEntry,
  ZipReader,
  ZipWriter,
} from "@zip.js/zip.js/lib/zip-core-native.js";
import { MAIN_FILE } from "../protocol/project";
import type { IncomingFile } from "./project-import";
import { assertWithinLimits, MAX_FILE_COUNT } from "./project-rules";
import { ZipError } from "./zip-errors";

/** What operating systems and tools add: any hidden directory, and these names. */
const METADATA_PATH =
  /(^|\/)((\.[^/]+|__MACOSX|__pycache__)\/|(\._[^/]*|\.DS_Store|Thumbs\.db|desktop\.ini)$)/i;
const ESCAPING_PATH = /^\/|^[a-z]:|(^|\/)\.\.(\/|$)/i;

export interface ZipContent {
  files: IncomingFile[];
  /** The name in the zip of the file that became `MAIN_FILE`. */
  mainPath: string;
}

interface Member {
  path: string;
  entry: FileEntry;
}

/** PowerShell writes backslashes, and `tar -a` starts each name with `./`. */
function normalizeSeparators(entryName: string): string {
  return entryName.replaceAll("\\", "/").replace(/^(\.\/)+/, "");
}

/** Stops after `MAX_FILE_COUNT + 1` members, which is enough to exceed the limit. */
async function listMembers(zip: File): Promise<Member[]> {
  const zipName = zip.name;
  const reader = new ZipReader(new BlobReader(zip), { useWebWorkers: false, checkCrc32: true });
  const members: Member[] = [];
  try {
    // `ESCAPING_PATH` takes the place of the library's validation, to name the entry.
    for await (const entry of reader.getEntriesGenerator({ filenameValidation: "tolerant" })) {
      const path = normalizeSeparators(entry.filename);
      if (entry.directory || path.endsWith("/")) continue;
      if (ESCAPING_PATH.test(path)) throw new ZipError("zip-path-outside", { zipName, path });
      if (METADATA_PATH.test(path)) continue;
      if (entry.symlink) throw new ZipError("zip-symlink", { zipName, path });
      if (entry.encrypted) throw new ZipError("zip-encrypted", { zipName, path });
      if (members.push({ path, entry }) > MAX_FILE_COUNT) break;
    }
  } catch (error) {
    throw error instanceof ZipError ? error : new ZipError("zip-corrupt", { zipName, path: "" });
  }
  return members;
}

/** Zipping a directory, and not its content, puts every path inside that directory. */
function stripWrappingDirectories(members: Member[]): Member[] {
  const prefix = /^[^/]+\//.exec(members[0]?.path ?? "")?.[0];
  if (!prefix || !members.every(({ path }) => path.startsWith(prefix))) return members;
  return stripWrappingDirectories(
    members.map(({ path, entry }) => ({ path: path.slice(prefix.length), entry })),
  );
}

/** `MAIN_FILE` in any letter case, or else the only Python file at the top level. */
function findMainPath(members: Member[], zipName: string): string {
  const scripts = members.map(({ path }) => path).filter((path) => /^[^/]+\.py$/i.test(path));
  const mainPath =
    scripts.length === 1 ? scripts[0] : scripts.find((path) => path.toLowerCase() === MAIN_FILE);
  if (!mainPath) throw new ZipError("zip-main-missing", { zipName, path: MAIN_FILE });
  return mainPath;
}

async function inflateMember({ path, entry }: Member, zipName: string): Promise<Blob> {
  try {
    return await entry.getData(new BlobWriter());
  } catch (error) {
    // The library exports its error codes as these messages.
    const isUnsupported = (error as Error).message === ERR_UNSUPPORTED_COMPRESSION;
    throw new ZipError(isUnsupported ? "zip-method-unsupported" : "zip-entry-corrupt", {
      zipName,
      path,
    });
  }
}

/** Throws `ZipError`, or `ProjectError` past a limit. `importProject` validates the paths. */
export async function readZip(zip: File): Promise<ZipContent> {
  const members = stripWrappingDirectories(await listMembers(zip));
  // The library stops inflating an entry that exceeds its stated size, so this bounds the real size.
  assertWithinLimits(members.map(({ path, entry }) => [path, entry.uncompressedSize]));
  const mainPath = findMainPath(members, zip.name);
  const files: IncomingFile[] = [];
  for (const member of members) {
    const path = member.path === mainPath ? MAIN_FILE : member.path;
    files.push({ path, content: await inflateMember(member, zip.name) });
  }
  return { files, mainPath };
}

/** The zip has no wrapping directory, as Windows and macOS add one when they unpack it. */
export async function writeZip(files: IncomingFile[]): Promise<Blob> {
  const writer = new ZipWriter(new BlobWriter("application/zip"), { useWebWorkers: false });
  for (const { path, content } of files) await writer.add(path, new BlobReader(content));
  return writer.close();
}
