/** Connects a `Store` to the browser's localStorage, IndexedDB and page lifecycle. */
import * as v from "valibot";
import { createDisposer, type Dispose } from "../ui/disposer";
import { createDatabase } from "./database";
import { COLLECTION_KEY } from "./keys";
import { startRecovery } from "./recovery";
import { createStore, type StorageBackend, type Store } from "./store";

/** Keeps garbage collection out of start-up. */
const COLLECTION_DELAY_MS = 30_000;

function openLocalStorage(): StorageBackend | null {
  let storage: Storage | null;
  try {
    storage = window.localStorage;
  } catch {
    return null;
  }
  return (
    storage && {
      getItem: (key) => storage.getItem(key),
      setItem: (key, text) => storage.setItem(key, text),
      removeItem: (key) => storage.removeItem(key),
      listKeys: () => Object.keys(storage),
    }
  );
}

/** A document's sessions share one store, as a document gets no `storage` event for its own writes. */
export function createBrowserStore(sitePath: string): Store & { dispose: Dispose } {
  const store = createStore(sitePath, openLocalStorage(), createDatabase());
  const { add, listen, setTimeout, dispose } = createDisposer();
  listen(window, "storage", ({ key, oldValue, newValue }) =>
    store.handleExternalChange(key, oldValue === null || newValue === null),
  );
  // A page that is restored from the back/forward cache has missed its storage events.
  listen(
    window,
    "pageshow",
    ({ persisted }) => persisted && store.handleExternalChange(null, true),
  );
  // iOS fires no `beforeunload`, and may discard a hidden tab without `pagehide`.
  listen(window, "pagehide", store.flushPendingWrites);
  listen(window, "visibilitychange", () => {
    store.flushPendingWrites();
    store.assets.retryUnsaved();
  });
  add(startRecovery(store).dispose);
  setTimeout(() => {
    if (store.read(COLLECTION_KEY, v.number()) === undefined) return;
    import("./garbage-collection")
      .then(({ collectGarbageIfDue }) => collectGarbageIfDue(store))
      // The next page load tries again.
      .catch(() => {});
  }, COLLECTION_DELAY_MS);
  return Object.assign(store, { dispose });
}
