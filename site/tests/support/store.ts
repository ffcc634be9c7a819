import "fake-indexeddb/auto";
import { IDBFactory } from "fake-indexeddb";
import { beforeEach, vi } from "vitest";
import { createDatabase } from "../../src/storage/database";
import { createStore, type StorageBackend, type Store } from "../../src/storage/store";
import { exportWork } from "../../src/storage/transfer";

beforeEach(() => {
  vi.stubGlobal("indexedDB", new IDBFactory());
});

/** An in-memory localStorage. `quota` limits the total length of its values. */
export class FakeBackend implements StorageBackend {
  readonly items = new Map<string, string>();
  quota = Number.POSITIVE_INFINITY;

  getItem(key: string): string | null {
    return this.items.get(key) ?? null;
  }

  setItem(key: string, text: string): void {
    const values = [...new Map(this.items).set(key, text).values()];
    if (values.join("").length > this.quota) throw new DOMException("", "QuotaExceededError");
    this.items.set(key, text);
  }

  removeItem(key: string): void {
    this.items.delete(key);
  }

  listKeys(): string[] {
    return [...this.items.keys()];
  }
}

/** The same storage, as another tab or a later page sees it. Pending writes are not part of it. */
export function cloneBackend({ items, quota }: FakeBackend): FakeBackend {
  return Object.assign(new FakeBackend(), { items: new Map(items), quota });
}

/** Leaves `freeLength` characters of the quota. */
export function fillBackend(backend: FakeBackend, freeLength = 0): void {
  backend.quota = [...backend.items.values()].join("").length + freeLength;
}

/** Makes every write to IndexedDB fail, until the result is restored. */
export function fillDatabase() {
  return vi.spyOn(IDBObjectStore.prototype, "put").mockImplementation(() => {
    throw new DOMException("", "QuotaExceededError");
  });
}

/** Bytes that are not UTF-8. */
export const createBinary = (seed: number, size = 4) =>
  new Uint8Array(size).fill(seed).fill(255, 0, 1);

export async function readBytes(blob: Blob | Promise<Blob>): Promise<Uint8Array> {
  return new Uint8Array(await (await blob).arrayBuffer());
}

/** The stores of one test share an IndexedDB, as the sites of one origin do. */
export function createTestStore(backend: FakeBackend | null = new FakeBackend(), sitePath = "/") {
  return createStore(sitePath, backend, createDatabase());
}

export const createStepRef = (step: string) => ({ lab: "squares", step });

export async function exportToFile(store: Store, student = "Student A"): Promise<File> {
  const parts: Blob[] = [];
  const { fileName } = await exportWork(store, student, (_, content) => parts.push(content));
  return new File(parts, fileName);
}
