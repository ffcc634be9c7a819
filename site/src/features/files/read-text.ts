import { decodeText } from "../../storage/project-import";

/** Undefined if `blob` is binary. */
export async function readText(path: string, blob: Blob): Promise<string | undefined> {
  return decodeText(path, new Uint8Array(await blob.arrayBuffer()));
}
