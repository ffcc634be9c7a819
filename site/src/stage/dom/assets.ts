/** Keeps the content of the project's assets, and asks the page only for those that it lacks. */
import type { Project } from "../../protocol/project";
import { sendMessage } from "../platform/channel";
import { type FileContent, registerProjectFiles } from "./files";

/** Past this, the assets that the current project does not use are released. */
const MAX_RETAINED_BYTES = 50 * 2 ** 20;

const assets = new Map<string, Uint8Array<ArrayBuffer>>();
let response: PromiseWithResolvers<Map<string, Blob>> | undefined;

export const getAsset = (hash: string) => assets.get(hash) as Uint8Array<ArrayBuffer>;

export function receiveAssets(contents: Map<string, Blob>): void {
  response?.resolve(contents);
}

async function requestAssets(run: number, hashes: string[]): Promise<void> {
  response = Promise.withResolvers();
  sendMessage({ type: "needs-assets", run, hashes });
  for (const [hash, content] of await response.promise) {
    assets.set(hash, new Uint8Array(await content.arrayBuffer()));
  }
}

function releaseUnusedAssets(usedHashes: Set<string>): void {
  const byteCount = [...assets.values()].reduce((total, { length }) => total + length, 0);
  if (byteCount <= MAX_RETAINED_BYTES) return;
  for (const hash of assets.keys()) if (!usedHashes.has(hash)) assets.delete(hash);
}

/** Makes the files of `project` loadable by name. Returns it without the assets that are lost. */
export async function loadProject(run: number, project: Project): Promise<Project> {
  const hashes = new Set(
    Object.values(project).flatMap((entry) => (typeof entry === "string" ? [] : entry.hash)),
  );
  const missingHashes = [...hashes].filter((hash) => !assets.has(hash));
  if (missingHashes.length) await requestAssets(run, missingHashes);
  releaseUnusedAssets(hashes);
  const entries = Object.entries(project).filter(
    ([, entry]) => typeof entry === "string" || assets.has(entry.hash),
  );
  registerProjectFiles(
    entries.map(([name, entry]): [string, FileContent] => [
      name,
      typeof entry === "string" ? entry : getAsset(entry.hash),
    ]),
  );
  return Object.fromEntries(entries);
}
