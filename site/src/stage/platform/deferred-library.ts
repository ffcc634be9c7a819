/** Load state of the part of the standard library that start-up does not import. */

import { sendMessage } from "./channel";
import { setTimeout } from "./natives";

/** Keeps the download from competing with the first frame for the network and the CPU. */
const PREFETCH_DELAY_MS = 250;

const libraryLoad = Promise.withResolvers<void>();
let isLibraryLoaded = false;

export const hasLibrary = (): boolean => isLibraryLoaded;

export function loadLibrary(): Promise<void> {
  if (!isLibraryLoaded) sendMessage({ type: "needs-library" });
  return libraryLoad.promise;
}

const sourceLoad = Promise.withResolvers<void>();

/** The library runs from bytecode, so its source is downloaded only for a program that reads it. */
export function loadLibrarySource(): Promise<void> {
  sendMessage({ type: "needs-library-source" });
  return sourceLoad.promise;
}

export const markLibrarySourceLoaded = sourceLoad.resolve;

export function scheduleLibraryPrefetch(): void {
  setTimeout(loadLibrary, PREFETCH_DELAY_MS);
}

export function markLibraryLoaded(): void {
  isLibraryLoaded = true;
  libraryLoad.resolve();
}
