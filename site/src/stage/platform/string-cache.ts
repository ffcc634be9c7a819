/**
 * Converts Python strings through a direct-mapped cache. Conversion is slow, and the browser is
 * faster with a string object that it has already parsed.
 */

import { cApi } from "./c-api";
import { getAsciiData, getLength } from "./cpython";
import { bytes, words } from "./memory";

const SLOT_BITS = 12;
const SLOT_COUNT = 2 ** SLOT_BITS;
const MAX_STRING_LENGTH = 64;
const WORDS_PER_SLOT = MAX_STRING_LENGTH / 4;

export const cachedStrings: string[] = Array(SLOT_COUNT).fill("");
const cachedWords = new Int32Array(SLOT_COUNT * WORDS_PER_SLOT);
const charCodesByLength = Array.from({ length: MAX_STRING_LENGTH + 1 }, (_, length) =>
  Array<number>(length).fill(0),
);

/** Returns the slot of a short ASCII string in `cachedStrings`, or -1 for any other object. */
export function cacheString(object: number): number {
  const start = getAsciiData(object);
  const length = getLength(object);
  if (!start || length > MAX_STRING_LENGTH) return -1;
  let hash = length;
  for (let index = 0; 4 * index < length; index++) {
    hash = Math.imul(hash ^ (hash >>> 15) ^ readWord(start, index, length), 0x9e3779b1);
  }
  const slot = hash >>> (32 - SLOT_BITS);
  let difference = (cachedStrings[slot] as string).length ^ length;
  for (
    let index = 0, cacheIndex = slot * WORDS_PER_SLOT;
    4 * index < length;
    index++, cacheIndex++
  ) {
    const word = readWord(start, index, length);
    difference |= word ^ (cachedWords[cacheIndex] as number);
    cachedWords[cacheIndex] = word;
  }
  if (difference) {
    const charCodes = charCodesByLength[length] as number[];
    for (let index = 0; index < length; index++)
      charCodes[index] = bytes[4 * start + index] as number;
    cachedStrings[slot] = String.fromCharCode(...charCodes);
  }
  return slot;
}

/** Reads four characters as one word, shifting out any bytes past the end of the string. */
const readWord = (start: number, index: number, length: number): number =>
  (words[start + index] as number) << (8 * Math.max(4 * index + 4 - length, 0));

/** `object` is a Python string or number. */
export function readString(object: number): string {
  const slot = cacheString(object);
  return slot < 0 ? String(cApi.toJs(object)) : (cachedStrings[slot] as string);
}
