/** IndexedDB, for data that must not use up the quota of localStorage. */
import { createStore, delMany, get, keys, promisifyRequest, set, update } from "idb-keyval";

/** Sites on one origin share it, so every key starts with `Store.keyPrefix`. */
export interface Database {
  get<T>(key: string): Promise<T | undefined>;
  set(key: string, value: unknown): Promise<void>;
  /** Reads and writes in one transaction. */
  update<T>(key: string, updateValue: (value: T | undefined) => T): Promise<void>;
  /** Resolves on commit. `action` may await only requests of `objectStore`, or the transaction ends. */
  runTransaction(action: (objectStore: IDBObjectStore) => Promise<void>): Promise<void>;
  deleteByPrefix(prefix: string): Promise<void>;
}

/** The connection opens on first use. */
export function createDatabase(): Database {
  // One object store holds everything: a second would need an upgrade, which open tabs block.
  const objectStore = createStore("framelab", "history");
  return {
    get: (key) => get(key, objectStore),
    set: (key, value) => set(key, value, objectStore),
    update: (key, updateValue) => update(key, updateValue, objectStore),
    async runTransaction(action) {
      await objectStore("readwrite", (store) =>
        Promise.all([promisifyRequest(store.transaction), action(store)]),
      );
    },
    async deleteByPrefix(prefix) {
      const matchingKeys = (await keys<string>(objectStore)).filter((key) =>
        key.startsWith(prefix),
      );
      await delMany(matchingKeys, objectStore);
    },
  };
}
