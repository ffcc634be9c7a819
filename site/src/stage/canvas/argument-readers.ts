/** Converts each type of queued argument from a Python object to a JavaScript value. */

import { cApi } from "../platform/c-api";
import { isString, readNumber } from "../platform/cpython";
import { cachedStrings, cacheString, readString } from "../platform/string-cache";
import { wrappedObjects } from "./objects";

/** A color that recurs within this many uses is likely to be in Chromium's 8-entry cache. */
const RECENT_COLOR_WINDOW = 24;

/** The current replay's unwrapped images. Their proxies live as long as their queued calls. */
export const imageSources = new Map<number, unknown>();

const lastUseBySlot = new Float64Array(cachedStrings.length);
let useCount = RECENT_COLOR_WINDOW;

/**
 * Bypasses Chromium's cache of color strings, where an insertion costs twice as much as parsing.
 */
export const uncachedColor = {
  text: "",
  [Symbol.toPrimitive]() {
    return this.text;
  },
};

function readStyle(object: number): unknown {
  if (!isString(object)) return readObject(object);
  const slot = cacheString(object);
  if (slot < 0) return readString(object);
  const isRecent = ++useCount - (lastUseBySlot[slot] as number) <= RECENT_COLOR_WINDOW;
  lastUseBySlot[slot] = useCount;
  uncachedColor.text = cachedStrings[slot] as string;
  return isRecent ? uncachedColor.text : uncachedColor;
}

function readObject(object: number): unknown {
  const cached = wrappedObjects.get(object) ?? imageSources.get(object);
  return cached ?? imageSources.set(object, cApi.toJs(object)).get(object);
}

export const argumentReaders = {
  number: readNumber,
  boolean: (object: number) => Boolean(readNumber(object)),
  string: readString,
  list: (object: number) =>
    readString(object)
      .match(/[^[\], ]+/g)
      ?.map(Number) ?? [],
  style: readStyle,
  object: readObject,
};
