/** Maps Python's canvas wrappers to the native objects that they wrap. */
import { copyNumbers, toWordIndex } from "../platform/cpython";

/** Keyed by the wrapper's word offset in Python's memory. */
export const wrappedObjects = new Map<number, unknown>();

export const getWrappedObject = (wrapperAddress: number): unknown =>
  wrappedObjects.get(toWordIndex(wrapperAddress));

/** Whether `drawImage(source)` cannot throw. */
export function isDrawable(source: unknown): boolean {
  if (source instanceof HTMLImageElement) return source.complete && source.naturalWidth > 0;
  if (source instanceof ImageBitmap) return source.width > 0;
  return source instanceof OffscreenCanvas && source.width > 0 && source.height > 0;
}

/** Copies the items of a `list`-based wrapper into its native array. */
export function fillClampedArray(wrapperAddress: number): void {
  copyNumbers(toWordIndex(wrapperAddress), getWrappedObject(wrapperAddress) as Uint8ClampedArray);
}
