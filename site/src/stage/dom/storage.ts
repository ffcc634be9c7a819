/** Emulates Web Storage and cookies, which throw in a sandbox. The page persists the items. */
import { saveStorage } from "../platform/channel";
import { python } from "../platform/python";
import { COOKIE_PREFIX, readCookies, writeCookie } from "./cookies";
import { ItemStore, MAX_STORAGE_CHARACTERS } from "./item-store";

function requireArguments(method: string, args: unknown[], count: number): string[] {
  if (args.length >= count) return args.map(String);
  throw new TypeError(
    `Failed to execute '${method}' on 'Storage': ${count} argument${count > 1 ? "s" : ""} ` +
      `required, but only ${args.length} present.`,
  );
}

/** As in a browser, each item is also an enumerable property. */
function createStorage(store: ItemStore): Storage {
  const listKeys = () => [...store.items.keys()].filter((key) => !key.startsWith(COOKIE_PREFIX));
  const members = {
    get length() {
      return listKeys().length;
    },
    key: (...args: unknown[]) =>
      listKeys()[Number(requireArguments("key", args, 1)[0]) >>> 0] ?? null,
    getItem(...args: unknown[]) {
      const [key = ""] = requireArguments("getItem", args, 1);
      return store.items.get(key) ?? null;
    },
    setItem(...args: unknown[]) {
      const [key = "", value = ""] = requireArguments("setItem", args, 2);
      if (!store.setItem(key, value)) python.raiseQuotaError(MAX_STORAGE_CHARACTERS);
    },
    removeItem(...args: unknown[]) {
      const [key = ""] = requireArguments("removeItem", args, 1);
      store.removeItem(key);
    },
    clear() {
      for (const key of listKeys()) store.removeItem(key);
    },
  };
  const prototype = Object.setPrototypeOf(members, Storage.prototype);
  const getProperty = (key: string | symbol) =>
    typeof key === "string" && !(key in prototype) ? store.items.get(key) : undefined;
  return new Proxy(Object.create(prototype), {
    get: (target, key) => getProperty(key) ?? target[key],
    has: (target, key) => getProperty(key) !== undefined || key in target,
    ownKeys: listKeys,
    getOwnPropertyDescriptor(_target, key) {
      const value = getProperty(key);
      if (value === undefined) return undefined;
      return { value, writable: true, enumerable: true, configurable: true };
    },
    set(_target, key, value) {
      members.setItem(key, value);
      return true;
    },
    deleteProperty(_target, key) {
      members.removeItem(key);
      return true;
    },
  });
}

let localStore: ItemStore | undefined;

export function openStorage(items: Record<string, string>): void {
  const store = new ItemStore();
  for (const [key, value] of Object.entries(items)) store.setItem(key, value);
  store.onChange = () => saveStorage(() => Object.fromEntries(store.items));
  localStore = store;
  const stores = { localStorage: store, sessionStorage: new ItemStore() };
  for (const [name, each] of Object.entries(stores)) {
    const storage = createStorage(each);
    Object.defineProperty(window, name, { get: () => storage, configurable: true });
  }
  Object.defineProperty(document, "cookie", {
    get: () => readCookies(store),
    set: (text) => writeCookie(store, String(text)),
    configurable: true,
  });
}

/** Later changes are not saved. Undoing a run's assignments would otherwise erase its items. */
export function closeStorage(): void {
  if (localStore) localStore.onChange = undefined;
}
