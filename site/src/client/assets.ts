/** Answers an iframe's request for the content of assets. */

import { gettext } from "../i18n";
import type { Problem } from "../protocol/messages";
import { MAIN_FILE, type Project } from "../protocol/project";

/** Rejects if there is no asset with that hash. */
export type LoadAsset = (hash: string) => Promise<Blob>;

const createMissingAssetProblem = (name: string): Problem => ({
  ...{ kind: "error", file: MAIN_FILE, line: null, frames: [] },
  code: "missing-asset",
  parameters: { name },
  message: gettext("The file {name} could not be read, so the program runs without it.", { name }),
  advice: gettext("Add the file to your project again."),
});

/** Ignores any of `hashes` that `project` does not have, as the iframe's request is untrusted. */
export async function loadRequestedAssets(
  project: Project,
  hashes: string[],
  loadAsset: LoadAsset,
): Promise<{ contents: Map<string, Blob>; problems: Problem[] }> {
  const requested = Object.entries(project).flatMap(([name, entry]) =>
    typeof entry !== "string" && hashes.includes(entry.hash) ? [{ name, hash: entry.hash }] : [],
  );
  const contents = new Map<string, Blob>();
  await Promise.allSettled(
    [...new Set(requested.map(({ hash }) => hash))].map(async (hash) =>
      contents.set(hash, await loadAsset(hash)),
    ),
  );
  const lost = requested.filter(({ hash }) => !contents.has(hash));
  return { contents, problems: lost.map(({ name }) => createMissingAssetProblem(name)) };
}
