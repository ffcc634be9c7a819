/**
 * A project as a link's payload. A lone `main.py` is version 1: its text. Any other project is
 * version 2: a line of JSON, `[[path, size], …]`, and then the bytes of each file in that order.
 */
import * as v from "valibot";
import { getFileSize, getMainCode, listPaths, MAIN_FILE, type Project } from "../protocol/project";
import type { AssetStore } from "./assets";
import { SerializationError } from "./errors";
import {
  decodeBytes,
  decodePayload,
  encodeBytes,
  encodePayload,
  getPayloadVersion,
  type SizeLimit,
} from "./link-encoding";
import { MAX_CODE_BYTES } from "./model";
import { readProjectFiles } from "./project-export";
import type { IncomingFile } from "./project-import";
import type { Store } from "./store";

const FILES_VERSION = 2;
/** More than version 1 can produce, and far less than browsers accept. */
const MAX_PAYLOAD_LENGTH = 300_000;
const CONTENT_LIMIT: SizeLimit = { maxBytes: 2_000_000, errorCode: "project-too-large" };
const NEWLINE = 0x0a;

const Manifest = v.pipe(
  v.string(),
  v.parseJson(),
  v.array(v.strictTuple([v.string(), v.pipe(v.number(), v.integer(), v.minValue(0))])),
);

function packFiles(files: IncomingFile[]): Blob {
  const manifest = JSON.stringify(files.map(({ path, content }) => [path, content.size]));
  return new Blob([`${manifest}\n`, ...files.map(({ content }) => content)]);
}

function unpackFiles(bytes: Uint8Array<ArrayBuffer>): IncomingFile[] {
  let offset = bytes.indexOf(NEWLINE) + 1;
  const manifest = v.parse(Manifest, new TextDecoder().decode(bytes.subarray(0, offset)));
  const totalSize = manifest.reduce((total, [, size]) => total + size, offset);
  if (totalSize !== bytes.length) throw new SerializationError("link-corrupt", {});
  const packed = new Blob([bytes]);
  return manifest.map(([path, size]) => {
    offset += size;
    return { path, content: packed.slice(offset - size, offset) };
  });
}

/** Throws `SerializationError` with the code `project-too-large` if no link can hold `project`. */
export async function encodeProject(
  project: Project,
  loadAsset: AssetStore["load"],
): Promise<string> {
  const totalSize = Object.values(project).reduce((total, file) => total + getFileSize(file), 0);
  if (listPaths(project).length === 1 && totalSize <= MAX_CODE_BYTES) {
    return encodePayload(getMainCode(project));
  }
  // The first comparison avoids reading assets that cannot fit.
  if (totalSize <= CONTENT_LIMIT.maxBytes) {
    const packed = packFiles(await readProjectFiles(project, loadAsset));
    const payload = await encodeBytes(FILES_VERSION, packed);
    if (packed.size <= CONTENT_LIMIT.maxBytes && payload.length <= MAX_PAYLOAD_LENGTH)
      return payload;
  }
  throw new SerializationError("project-too-large", { maxBytes: CONTENT_LIMIT.maxBytes });
}

/** Stores the project's assets. Throws `SerializationError`, or `ProjectError` for an invalid file. */
export async function decodeProject(store: Store, payload: string): Promise<Project> {
  if (getPayloadVersion(payload) !== FILES_VERSION) {
    return { [MAIN_FILE]: (await decodePayload(payload)).replace(/\r\n?/g, "\n") };
  }
  const files = await decodeBytes(payload, CONTENT_LIMIT, unpackFiles);
  const { importProject } = await import("./project-import");
  return importProject(store, files);
}
