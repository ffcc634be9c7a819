/**
 * The `localStorage` that programs see: one for each lab and each playground project. It is stored in
 * IndexedDB, so that it takes none of the drafts' quota, and cached here, so that a run starts synchronously.
 */
import { effect, untracked } from "@preact/signals";
import * as v from "valibot";
import { DATABASE_KEYS, getProgramRevisionKey, PROGRAM_FALLBACK_PREFIX } from "../storage/keys";
import type { StepRef } from "../storage/model";
import { getProgramScope } from "../storage/playground";
import type { Store } from "../storage/store";
import type { Disposer } from "../ui/disposer";

/** Code points in all keys and values, as the stage counts them. */
const MAX_STORAGE_CHARACTERS = 1_000_000;
/** The longest JSON that `pagehide` writes to localStorage, where no transaction is needed. */
const MAX_FALLBACK_LENGTH = 100_000;

const Items = v.record(v.string(), v.string());
type Items = v.InferOutput<typeof Items>;

const getDatabaseKey = (store: Store, scope: string) =>
  store.keyPrefix + DATABASE_KEYS.programStorage(scope);

function exceedsLimit(items: Items): boolean {
  const strings = Object.entries(items).flat();
  const unitCount = strings.reduce((sum, text) => sum + text.length, 0);
  // A code point is one or two UTF-16 code units.
  if (unitCount <= MAX_STORAGE_CHARACTERS) return false;
  if (unitCount > 2 * MAX_STORAGE_CHARACTERS) return true;
  return strings.reduce((sum, text) => sum + [...text].length, 0) > MAX_STORAGE_CHARACTERS;
}

function createScopedStorage(store: Store, scope: string, disposer: Disposer) {
  let cachedItems: Items = {};
  let cachedRevision: number | undefined;
  /** `cachedItems` has changes that IndexedDB has not committed. */
  let isDirty = false;
  let pendingWrite: Promise<boolean> | undefined;
  let pendingLoad: Promise<void> | undefined;

  function getItems(): Items {
    return isDirty
      ? cachedItems
      : (store.read(PROGRAM_FALLBACK_PREFIX + scope, Items) ?? cachedItems);
  }

  async function commitItems(targetScope: string, items: Items): Promise<void> {
    if (store.isClosed) return;
    await store.database.set(getDatabaseKey(store, targetScope), items);
    const revision = Math.random();
    if (targetScope === scope) {
      cachedRevision = revision;
      if (!isDirty) cachedItems = items;
    }
    store.write(PROGRAM_FALLBACK_PREFIX + targetScope, undefined);
    store.write(getProgramRevisionKey(targetScope), revision);
  }

  /** One transaction at a time, however often the program writes. */
  async function flushItems(): Promise<boolean> {
    try {
      while (isDirty) {
        const items = cachedItems;
        await commitItems(scope, items);
        isDirty = cachedItems !== items;
      }
      return true;
    } catch {
      return false;
    }
  }

  /** Resolves to false if `items` were not persisted. Above the size limit, they are dropped. */
  async function saveItems(items: Items): Promise<boolean> {
    if (exceedsLimit(items)) return false;
    cachedItems = items;
    isDirty = true;
    pendingWrite ??= flushItems().finally(() => {
      pendingWrite = undefined;
    });
    return pendingWrite;
  }

  async function loadItems(revision: number | undefined): Promise<void> {
    cachedRevision = revision;
    try {
      const key = getDatabaseKey(store, scope);
      const stored = revision === undefined ? {} : await store.database.get<Items>(key);
      if (!isDirty && cachedRevision === revision) cachedItems = stored ?? {};
    } catch {
      // IndexedDB is unavailable, which the program's next write reports.
    }
  }

  /** Frees localStorage for the drafts, by moving every scope's items to IndexedDB. */
  async function migrateFallbacks(): Promise<void> {
    for (const key of store.listKeys(PROGRAM_FALLBACK_PREFIX)) {
      const [targetScope, items] = [
        key.slice(PROGRAM_FALLBACK_PREFIX.length),
        store.read(key, Items),
      ];
      // While `isDirty`, this scope's newer items are being committed already.
      if (items && !(targetScope === scope && isDirty)) await commitItems(targetScope, items);
    }
  }

  /** Writes uncommitted items synchronously, as a transaction may not outlive the page. */
  function writeFallback(): void {
    if (isDirty && JSON.stringify(cachedItems).length <= MAX_FALLBACK_LENGTH) {
      store.write(PROGRAM_FALLBACK_PREFIX + scope, cachedItems);
    }
  }

  // IndexedDB is opened only if the scope has items there.
  disposer.add(
    effect(() => {
      const revision = store.read(getProgramRevisionKey(scope), v.number());
      if (revision === cachedRevision) return;
      const load = loadItems(revision).then(() => {
        if (pendingLoad === load) pendingLoad = undefined;
      });
      pendingLoad = load;
    }),
    effect(() => {
      if (store.error.value === "full") untracked(migrateFallbacks).catch(() => {});
    }),
  );

  return {
    /** `undefined` once `getItems` is ready. */
    getPendingLoad: () => pendingLoad,
    getItems,
    saveItems,
    writeFallback,
  };
}

export type ProgramStorage = ReturnType<typeof createProgramStorage>;

export function createProgramStorage(store: Store, disposer: Disposer) {
  const storages = new Map<string, ReturnType<typeof createScopedStorage>>();
  return {
    /** The first call for a scope starts to load its items. */
    openStorage(stepRef: StepRef) {
      const scope = getProgramScope(stepRef);
      const storage = storages.get(scope) ?? createScopedStorage(store, scope, disposer);
      storages.set(scope, storage);
      return storage;
    },
    writeFallbacks(): void {
      for (const storage of storages.values()) storage.writeFallback();
    },
  };
}
