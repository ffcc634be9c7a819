/**
 * Limits Python's heap, so that unbounded allocation raises MemoryError before the system swaps.
 */
import { bytes } from "./memory";

const MB = 2 ** 20;
const MAX_HEAP_BYTES = 1024 * MB;
/** Additional heap for formatting the MemoryError. */
const RESERVE_BYTES = 256 * MB;
/** WebAssembly memory never shrinks, so a stage with a larger heap is replaced. */
const MAX_REUSABLE_HEAP_BYTES = 400 * MB;

let heapLimit = MAX_HEAP_BYTES;

export const canGrowHeap = (byteCount: number): boolean => byteCount <= heapLimit;
export const exceedsHeapLimit = (): boolean => bytes.length > MAX_REUSABLE_HEAP_BYTES;

export function raiseHeapLimit(): void {
  heapLimit = MAX_HEAP_BYTES + RESERVE_BYTES;
}
