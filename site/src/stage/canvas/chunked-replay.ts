/**
 * Replays a long task's queue in chunks. Python can queue in seconds what takes the browser minutes
 * to paint, and a Stop command is handled only between chunks.
 */
import { createImageBitmap, now } from "../platform/natives";
import { flushQueue, getQueueLength, isReplaying, lastContext } from "./replay";

const TARGET_CHUNK_MS = 30;
const MIN_CHUNK_SIZE = 500;
const MAX_GROWTH_FACTOR = 4;

let chunkSize = MIN_CHUNK_SIZE;

/** Returns whether another chunk can be flushed. It is false when called during a replay. */
export function flushChunk(): boolean {
  const [startTime, callCount] = [now(), Math.min(chunkSize, getQueueLength())];
  if (!callCount || isReplaying) return false;
  flushQueue(callCount);
  // The browser defers painting until pixels are read, which would hide the chunk's cost.
  if (lastContext)
    createImageBitmap(lastContext.canvas, 0, 0, 1, 1).then(
      (bitmap) => bitmap.close(),
      () => {},
    );
  const targetSize = (callCount * TARGET_CHUNK_MS) / Math.max(now() - startTime, 1);
  chunkSize = Math.max(
    Math.floor(Math.min(targetSize, MAX_GROWTH_FACTOR * chunkSize)),
    MIN_CHUNK_SIZE,
  );
  return getQueueLength() > 0;
}

/** Resets the chunk size, because the next task's calls may be more expensive. */
export function resetChunkSize(): void {
  chunkSize = MIN_CHUNK_SIZE;
}
