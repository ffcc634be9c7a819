/** Typed views of Python's memory. */
import { emscripten } from "./emscripten";

export let words: Uint32Array;
export let doubles: Float64Array;
export let bytes: Uint8Array;

/** Growing the memory detaches the previous views. */
export function refreshMemoryViews(): void {
  ({ HEAPU32: words, HEAPF64: doubles, HEAPU8: bytes } = emscripten);
}
