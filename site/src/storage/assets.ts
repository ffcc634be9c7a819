/** The content of binary files, in IndexedDB by hash. garbage-collection.ts deletes it. */
import { type ReadonlySignal, signal } from "@preact/signals";
import { promisifyRequest } from "idb-keyval";
import { type AssetRef, listAssets, type Project } from "../protocol/project";
import type { Database } from "./database";
import { DATABASE_KEYS } from "./keys";

export interface AssetStore {
  /** Assets that IndexedDB has rejected. They are held in memory. */
  readonly unsavedHashes: ReadonlySignal<ReadonlySet<string>>;
  /** Resolves once the write has committed or failed. `knownHash` must have been verified. */
  put(bytes: Uint8Array, knownHash?: string): Promise<AssetRef>;
  /** Rejects if the asset is in neither memory nor IndexedDB. */
  load(hash: string): Promise<Blob>;
  /** Call it on storing a project that was only in memory, as its assets may have been collected. */
  retain(project: Project): Promise<void>;
  /** Stops the attempts to save an asset that nothing references. */
  discardUnsaved(hash: string): void;
  retryUnsaved(): Promise<void>;
}

interface Dependencies {
  keyPrefix: string;
  database: Database;
  isClosed(): boolean;
  onSave(): void;
}

export function createAssetStore(dependencies: Dependencies): AssetStore {
  const { keyPrefix, database, isClosed, onSave } = dependencies;
  /** The browser holds a blob's bytes outside the page's heap. */
  const blobs = new Map<string, Blob>();
  const unsavedHashes = signal<ReadonlySet<string>>(new Set());

  function setUnsaved(hash: string, isUnsaved: boolean): void {
    if (unsavedHashes.peek().has(hash) === isUnsaved) return;
    const others = [...unsavedHashes.peek()].filter((other) => other !== hash);
    unsavedHashes.value = new Set(isUnsaved ? [...others, hash] : others);
  }

  async function saveBlob(hash: string): Promise<void> {
    try {
      // Safari's private windows store an ArrayBuffer, but not a Blob.
      const buffer = await blobs.get(hash)?.arrayBuffer();
      if (!buffer || isClosed()) return;
      const key = keyPrefix + DATABASE_KEYS.asset(hash);
      await database.runTransaction(async (objectStore) => {
        objectStore.delete(keyPrefix + DATABASE_KEYS.assetMark(hash));
        if (!(await promisifyRequest(objectStore.count(key)))) objectStore.put(buffer, key);
      });
      setUnsaved(hash, false);
      onSave();
    } catch {
      setUnsaved(hash, true);
    }
  }

  async function saveBlobs(hashes: Iterable<string>): Promise<void> {
    for (const hash of hashes) await saveBlob(hash);
  }

  return {
    unsavedHashes,
    async put(bytes, knownHash) {
      const hash = knownHash ?? (await import("./hash")).hashBytes(bytes);
      if (!blobs.has(hash)) blobs.set(hash, new Blob([bytes as Uint8Array<ArrayBuffer>]));
      await saveBlob(hash);
      return { hash, size: bytes.length };
    },
    async load(hash) {
      const cached = blobs.get(hash);
      if (cached) return cached;
      const buffer = await database.get<ArrayBuffer>(keyPrefix + DATABASE_KEYS.asset(hash));
      if (!buffer) throw new Error(`IndexedDB has no asset with hash ${hash}`);
      const blob = new Blob([buffer]);
      blobs.set(hash, blob);
      return blob;
    },
    retain: (project) => saveBlobs(listAssets(project).map(({ hash }) => hash)),
    discardUnsaved: (hash) => setUnsaved(hash, false),
    retryUnsaved: () => saveBlobs(unsavedHashes.peek()),
  };
}
