/** Caches results on disk by a digest of their inputs, so that rebuilds are incremental. */
import { createHash, randomUUID } from "node:crypto";
import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { resolveFromRoot } from "./paths.ts";

const CACHE_DIRECTORY = resolveFromRoot("site/.build_cache");

export function computeDigest(...parts: (string | Uint8Array)[]): string {
  return parts.reduce((hash, part) => hash.update(part), createHash("sha256")).digest("hex");
}

export async function getOrCompute(
  key: string,
  compute: () => Promise<Uint8Array>,
): Promise<Uint8Array> {
  const path = join(CACHE_DIRECTORY, key);
  const cachedResult = await readFile(path).catch(() => null);
  if (cachedResult) return cachedResult;
  const result = await compute();
  const temporaryPath = join(CACHE_DIRECTORY, randomUUID());
  await mkdir(CACHE_DIRECTORY, { recursive: true });
  await writeFile(temporaryPath, result);
  await rename(temporaryPath, path);
  return result;
}
