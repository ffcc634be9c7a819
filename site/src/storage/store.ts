/**
 * One site's reactive view of localStorage. It is synchronous, so a draft is stored before its code
 * runs. A write that the browser rejects stays pending in memory, and sets `error`.
 */
import { batch, computed, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import * as v from "valibot";
import type { Dispose } from "../ui/disposer";
import { type AssetStore, createAssetStore } from "./assets";
import type { Database } from "./database";
import { COLLECTION_KEY } from "./keys";

export interface StorageBackend extends Pick<Storage, "getItem" | "setItem" | "removeItem"> {
  listKeys(): string[];
}

/** A write reaches the backend only after the writes of its `group` that have a lower `phase`. */
interface WriteOrder {
  group: string;
  phase: number;
}

interface PendingWrite extends Partial<WriteOrder> {
  /** Null is a removal. */
  text: string | null;
}

/** Its methods take keys without `keyPrefix`, except for `handleExternalChange`. */
export interface Store {
  readonly keyPrefix: string;
  readonly database: Database;
  readonly assets: AssetStore;
  readonly error: ReadonlySignal<"blocked" | "full" | null>;
  /** True after `clearAndClose`. */
  readonly isClosed: boolean;
  /** Subscribes to changes of `key`, in this tab and in others. Invalid data reads as `undefined`. */
  read<T>(key: string, schema: v.GenericSchema<unknown, T>): T | undefined;
  /** `undefined` removes the key. Each write also retries the pending writes. */
  write(key: string, value: unknown, order?: WriteOrder): void;
  listKeys(prefix?: string): string[];
  /** The groups that have a value which is only in memory. Subscribes to every write. */
  listPendingGroups(): string[];
  flushPendingWrites(): void;
  /** `listener` gets the group of a pending write whose key another tab has changed since. */
  onConflict(listener: (group: string) => void): Dispose;
  discardPendingWrites(group: string): void;
  /** Notifies readers of a write by another tab. A null `backendKey` means any key. */
  handleExternalChange(backendKey: string | null, hasKeyListChanged: boolean): void;
  /** Later writes are ignored, so that a running program or `pagehide` stores nothing more. */
  clearAndClose(): void;
}

function incrementRevision(revision: Signal<number> | undefined): void {
  if (revision) revision.value = revision.peek() + 1;
}

/** `sitePath` separates the sites of one origin. `backend` is null if storage is blocked. */
export function createStore(
  sitePath: string,
  backend: StorageBackend | null,
  database: Database,
): Store {
  const keyPrefix = `framelab.v1 ${sitePath} `;
  const pendingWrites = new Map<string, PendingWrite>();
  const isQuotaExceeded = signal(false);
  /** One change counter for each key that was read, so that an edit notifies only its readers. */
  const revisions = new Map<string, Signal<number>>();
  /** Counts additions and removals of keys. */
  const keyListRevision = signal(0);
  const pendingWritesRevision = signal(0);
  const conflictListeners = new Set<(group: string) => void>();
  let isClosed = false;
  const assets = createAssetStore({
    keyPrefix,
    database,
    isClosed: () => isClosed,
    onSave() {
      if (readText(COLLECTION_KEY) === null) write(COLLECTION_KEY, Date.now());
    },
  });
  const error = computed(() => {
    if (!backend) return "blocked";
    return isQuotaExceeded.value || assets.unsavedHashes.value.size > 0 ? "full" : null;
  });

  function notifyReaders(changedKeys: Iterable<string>, hasKeyListChanged: boolean): void {
    batch(() => {
      for (const key of changedKeys) incrementRevision(revisions.get(key));
      if (hasKeyListChanged) incrementRevision(keyListRevision);
    });
  }

  function readText(key: string): string | null {
    const pending = pendingWrites.get(key);
    return pending ? pending.text : (backend?.getItem(keyPrefix + key) ?? null);
  }

  function read<T>(key: string, schema: v.GenericSchema<unknown, T>): T | undefined {
    if (!revisions.has(key)) revisions.set(key, signal(0));
    revisions.get(key)?.value;
    const text = readText(key);
    if (!text) return undefined;
    const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), schema), text);
    return parsed.success ? parsed.output : undefined;
  }

  /** Returns true if a write succeeded, which may have freed space for one that failed before it. */
  function attemptWrites(target: StorageBackend): boolean {
    const entries = [...pendingWrites].sort(([, a], [, b]) => (a.phase ?? 0) - (b.phase ?? 0));
    const failedPhases = new Map<string | undefined, number>();
    for (const [key, { text, group, phase = 0 }] of entries) {
      if (phase > (failedPhases.get(group) ?? phase)) continue;
      try {
        if (text === null) target.removeItem(keyPrefix + key);
        else target.setItem(keyPrefix + key, text);
        pendingWrites.delete(key);
      } catch {
        // The quota is exceeded, so the write stays pending.
        failedPhases.set(group, phase);
      }
    }
    return pendingWrites.size < entries.length;
  }

  function flushPendingWrites(): void {
    if (backend) {
      while (pendingWrites.size > 0 && attemptWrites(backend));
      isQuotaExceeded.value = pendingWrites.size > 0;
    }
    incrementRevision(pendingWritesRevision);
  }

  function write(key: string, value: unknown, order?: WriteOrder): void {
    if (isClosed) return;
    const hadKey = readText(key) !== null;
    pendingWrites.set(key, { ...order, text: value === undefined ? null : JSON.stringify(value) });
    batch(() => {
      flushPendingWrites();
      notifyReaders([key], hadKey !== (value !== undefined));
    });
  }

  function listKeys(prefix = ""): string[] {
    keyListRevision.value;
    const storedKeys = (backend?.listKeys() ?? [])
      .filter((key) => key.startsWith(keyPrefix))
      .map((key) => key.slice(keyPrefix.length));
    return [...new Set([...storedKeys, ...pendingWrites.keys()])]
      .filter((key) => key.startsWith(prefix) && pendingWrites.get(key)?.text !== null)
      .sort();
  }

  return {
    keyPrefix,
    database,
    assets,
    error,
    get isClosed() {
      return isClosed;
    },
    read,
    write,
    listKeys,
    flushPendingWrites,
    listPendingGroups() {
      pendingWritesRevision.value;
      const groups = [...pendingWrites.values()].flatMap(({ group, text }) =>
        group === undefined || text === null ? [] : group,
      );
      return [...new Set(groups)];
    },
    onConflict(listener) {
      conflictListeners.add(listener);
      return () => conflictListeners.delete(listener);
    },
    discardPendingWrites(group) {
      const keys = [...pendingWrites.keys()].filter(
        (key) => pendingWrites.get(key)?.group === group,
      );
      for (const key of keys) pendingWrites.delete(key);
      batch(() => {
        flushPendingWrites();
        notifyReaders(keys, true);
      });
    },
    handleExternalChange(backendKey, hasKeyListChanged) {
      if (backendKey === null) notifyReaders(revisions.keys(), true);
      else if (backendKey.startsWith(keyPrefix)) {
        const key = backendKey.slice(keyPrefix.length);
        const group = pendingWrites.get(key)?.group;
        if (group !== undefined) for (const listener of conflictListeners) listener(group);
        notifyReaders([key], hasKeyListChanged);
      }
    },
    clearAndClose() {
      batch(() => {
        // A pending removal's key is not listed, and would wait for its group.
        for (const key of [...listKeys(), ...pendingWrites.keys()]) write(key, undefined);
        for (const hash of assets.unsavedHashes.peek()) assets.discardUnsaved(hash);
      });
      isClosed = true;
    },
  };
}
