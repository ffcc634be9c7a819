import { createHash } from "node:crypto";
import * as fc from "fast-check";
import { beforeEach, describe, expect, test, vi } from "vitest";
import type { AssetRef } from "../../src/protocol/project";
import { decodeBase64, encodeBase64 } from "../../src/storage/base64";
import { collectGarbageIfDue } from "../../src/storage/garbage-collection";
import { loadVersions, saveVersion } from "../../src/storage/history";
import {
  createProject,
  deleteProject,
  getProjectRef,
  saveThumbnail,
} from "../../src/storage/playground";
import { saveSharedEdit } from "../../src/storage/shared-edits";
import { hasUnsavedWork, saveStepWork } from "../../src/storage/step-work";
import type { Store } from "../../src/storage/store";
import {
  createBinary,
  createStepRef,
  createTestStore,
  FakeBackend,
  fillDatabase,
  readBytes,
} from "../support/store";

const STEP = createStepRef("play");
const DAY_MS = 24 * 60 * 60_000;

const createAssetProject = (asset: AssetRef) => ({ "main.py": "", "a.png": asset });
/** A new store has no asset in memory. */
const isStored = ({ hash }: AssetRef, sitePath = "/") =>
  createTestStore(null, sitePath)
    .assets.load(hash)
    .then(Boolean, () => false);

test("an asset is addressed by its SHA-256, and another page loads it", async () => {
  const bytes = createBinary(1);
  const asset = await createTestStore().assets.put(bytes);
  expect(asset).toEqual({ hash: createHash("sha256").update(bytes).digest("hex"), size: 4 });
  expect(await readBytes(createTestStore().assets.load(asset.hash))).toEqual(bytes);
});

test("an asset that IndexedDB rejects is held in memory and reported, until a retry succeeds", async () => {
  const store = createTestStore();
  const failure = fillDatabase();
  const asset = await store.assets.put(createBinary(1));
  expect([store.error.value, hasUnsavedWork(store), await isStored(asset)]).toEqual([
    "full",
    true,
    false,
  ]);
  expect(await readBytes(store.assets.load(asset.hash))).toEqual(createBinary(1));
  failure.mockRestore();
  await store.assets.retryUnsaved();
  expect([store.error.value, hasUnsavedWork(store), await isStored(asset)]).toEqual([
    null,
    false,
    true,
  ]);
});

test("base64 equals Node's, across chunks", () => {
  const sizes = fc.oneof(fc.nat(10), fc.integer({ min: 24_574, max: 24_579 }));
  fc.assert(
    fc.property(sizes, fc.nat(), (size, seed) => {
      const bytes = Buffer.from(Uint8Array.from({ length: size }, (_, index) => seed + index * 7));
      expect(encodeBase64(bytes)).toBe(bytes.toString("base64"));
      expect(bytes.equals(decodeBase64(encodeBase64(bytes)) as Uint8Array)).toBe(true);
    }),
    { numRuns: 20 },
  );
});

describe("garbage collection", () => {
  let backend: FakeBackend;
  let store: Store;
  beforeEach(() => {
    vi.useFakeTimers({ toFake: ["Date"] });
    backend = new FakeBackend();
    store = createTestStore(backend);
  });

  /** Each collection is in another tab. */
  async function collectDaily(dayCount: number): Promise<void> {
    for (let day = 0; day < dayCount; day++) {
      vi.setSystemTime(Date.now() + DAY_MS);
      await collectGarbageIfDue(createTestStore(backend));
    }
  }

  const REFERENCES: Record<string, (asset: AssetRef) => unknown> = {
    draft: (asset) => saveStepWork(store, STEP, { project: createAssetProject(asset) }),
    pass: (asset) => saveStepWork(store, STEP, { passed: createAssetProject(asset) }),
    history: (asset) => saveVersion(store, STEP, createAssetProject(asset), "run"),
    "shared edit": (asset) => saveSharedEdit(store, STEP, {}, createAssetProject(asset)),
    thumbnail: () =>
      saveThumbnail(
        store,
        createProject(store, "A", { "main.py": "" }),
        new Blob([createBinary(1)]),
      ),
  };

  test.for(Object.entries(REFERENCES))(
    "keeps the asset of a %s, and deletes another",
    async ([, reference]) => {
      const [used, unused] = [
        await store.assets.put(createBinary(1)),
        await store.assets.put(createBinary(2)),
      ];
      await reference(used);
      await collectDaily(1);
      expect(await isStored(unused)).toBe(true);
      await collectDaily(1);
      expect([await isStored(used), await isStored(unused)]).toEqual([true, false]);
    },
  );

  test("keeps a marked asset that a tab has put again and not referenced yet", async () => {
    const asset = await store.assets.put(createBinary(1));
    await collectDaily(1);
    await createTestStore(backend).assets.put(createBinary(1));
    await collectDaily(1);
    expect(await isStored(asset)).toBe(true);
  });

  test("keeps the assets of another site", async () => {
    await store.assets.put(createBinary(1));
    const asset = await createTestStore(backend, "/other/").assets.put(createBinary(1));
    await collectDaily(2);
    expect([await isStored(asset), await isStored(asset, "/other/")]).toEqual([false, true]);
  });

  test("is undone for a link's project that a long-open tab then keeps", async () => {
    const asset = await store.assets.put(createBinary(1));
    await collectDaily(2);
    expect(await isStored(asset)).toBe(false);
    createProject(store, "Kept", createAssetProject(asset));
    await expect.poll(() => isStored(asset)).toBe(true);
  });

  test.for([false, true])(
    "purges a deleted project unless it was restored: %s",
    async (isRestored) => {
      const asset = await store.assets.put(createBinary(1));
      const id = createProject(store, "Game", createAssetProject(asset));
      const storageKey = `${store.keyPrefix}/storage/playground/${id}`;
      await store.database.set(storageKey, { best: "1" });
      const undoDeletion = await deleteProject(store, id);
      if (isRestored) undoDeletion();
      await collectDaily(2);
      expect({
        hasAsset: await isStored(asset),
        hasHistory: (await loadVersions(store, getProjectRef(id))).length > 0,
        hasStorage: (await store.database.get(storageKey)) !== undefined,
        hasKeys: store.listKeys().some((key) => key.includes(id)),
      }).toEqual({
        hasAsset: isRestored,
        hasHistory: isRestored,
        hasStorage: isRestored,
        hasKeys: isRestored,
      });
    },
  );
});
