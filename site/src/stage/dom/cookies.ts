/** `document.cookie`, after RFC 6265. A lab has one origin and path, so only expiry is honoured. */
import { readEpochMs } from "../platform/clock";
import type { ItemStore } from "./item-store";

/** A cookie is an item whose key is this and its name, and whose value is `<expiry>;<value>`. */
export const COOKIE_PREFIX = "\0cookie:";
const MAX_COOKIE_LENGTH = 4096;

function splitAtFirst(text: string, separator: string): [before: string, after: string] {
  const [before = "", ...rest] = text.split(separator);
  return [before.trim(), rest.join(separator).trim()];
}

export function readCookies(store: ItemStore): string {
  const pairs: string[] = [];
  for (const [key, item] of store.items) {
    if (!key.startsWith(COOKIE_PREFIX)) continue;
    const name = key.slice(COOKIE_PREFIX.length);
    const [expiry, value] = splitAtFirst(item, ";");
    if (Number(expiry) > readEpochMs()) pairs.push(name ? `${name}=${value}` : value);
    else store.removeItem(key);
  }
  return pairs.join("; ");
}

/** In Unix milliseconds. `max-age` takes precedence, and an invalid attribute is ignored. */
function getExpiry(attributes: Map<string, string>): number {
  const maxAge = attributes.get("max-age") ?? "";
  if (/^-?\d+$/.test(maxAge)) return readEpochMs() + Number(maxAge) * 1000;
  const date = Date.parse(attributes.get("expires") ?? "");
  return Number.isNaN(date) ? Number.POSITIVE_INFINITY : date;
}

/** As in a browser, a cookie that cannot be stored is dropped without an error. */
export function writeCookie(store: ItemStore, text: string): void {
  const [pair = "", ...rest] = text.split(";");
  const [name, value] = splitAtFirst(pair.includes("=") ? pair : `=${pair}`, "=");
  const attributes = new Map(rest.map((each) => splitAtFirst(each.toLowerCase(), "=")));
  const length = name.length + value.length;
  if (!length || length > MAX_COOKIE_LENGTH || attributes.has("httponly")) return;
  const expiry = getExpiry(attributes);
  if (expiry > readEpochMs()) store.setItem(COOKIE_PREFIX + name, `${expiry};${value}`);
  else store.removeItem(COOKIE_PREFIX + name);
}
