/**
 * Reads lists, tuples, numbers and strings directly from Python's memory, in CPython 3.14's layout
 * on wasm32, which self-test.ts verifies. Serializing them in Python first costs 1.5 times as much
 * as queueing them.
 *
 * An `object` or `item` is a word index: its address divided by 4.
 */
import { cApi } from "./c-api";
import { doubles, words } from "./memory";

// Field offsets, in 32-bit words.
const TYPE_OFFSET = 1;
const SIZE_OFFSET = 2;
const LIST_ITEMS_OFFSET = 3;
const TUPLE_ITEMS_OFFSET = 4;
const INT_DIGIT_OFFSET = 3;
const STR_FLAGS_OFFSET = 4;
const STR_DATA_OFFSET = 5;

/** An integer's tag is its digit count times 8, plus 0, 1 or 2 for positive, zero or negative. */
const TWO_DIGIT_TAG = 16;
const COMPACT_ASCII = 0b110_0000;

let floatType = 0;
let intType = 0;
let strType = 0;
let tupleType = 0;

export function setObjectAddresses(typeAddresses: Iterable<number>): void {
  [floatType = 0, intType = 0, strType = 0, tupleType = 0] = typeAddresses;
}

export const toWordIndex = (address: number): number => address >>> 2;
export const readPointer = (item: number): number => (words[item] as number) >>> 2;
export const getTypeAddress = (object: number): number => words[object + TYPE_OFFSET] as number;
/** `object` is a list, a string, or a set from which no item has been removed. */
export const getLength = (object: number): number => words[object + SIZE_OFFSET] as number;

/** The item array is reallocated as the list grows, which can happen whenever Python runs. */
export const getListItem = (list: number, index: number): number =>
  readPointer(readPointer(list + LIST_ITEMS_OFFSET) + index);

/** The word index of the first item, or 0 if `object` is not a tuple. */
export const getTupleItems = (object: number): number =>
  words[object + TYPE_OFFSET] === tupleType ? object + TUPLE_ITEMS_OFFSET : 0;

/** `object` is an `int` from 0 to 2 ** 30 - 1. */
export const readUnsignedInt = (object: number): number =>
  words[object + INT_DIGIT_OFFSET] as number;

/** Converts any object as the browser does for a numeric parameter. */
export function readNumber(object: number): number {
  const type = words[object + TYPE_OFFSET];
  if (type === floatType) return doubles[(object >>> 1) + 1] as number;
  const size = words[object + SIZE_OFFSET] as number;
  if (type === intType && size < TWO_DIGIT_TAG) return (1 - (size & 3)) * readUnsignedInt(object);
  return cApi.toNumber(object);
}

/** Converting an item may run Python and resize `list`, so its length is read each time. */
export function copyNumbers(list: number, target: Uint8ClampedArray): void {
  for (let index = 0; index < getLength(list); index++) {
    target[index] = readNumber(getListItem(list, index));
  }
}

export const isString = (object: number): boolean => words[object + TYPE_OFFSET] === strType;

/** The word index of a string's characters if they are all ASCII, otherwise 0. */
export const getAsciiData = (object: number): number =>
  isString(object) &&
  ((words[object + STR_FLAGS_OFFSET] as number) & COMPACT_ASCII) === COMPACT_ASCII
    ? object + STR_DATA_OFFSET
    : 0;
