/** Invalidates Python's cache of canvas sizes when a `width` or `height` attribute changes. */
import { python } from "../platform/python";
import { getWrappedObject } from "./objects";

// Captured at import, before a program can replace it.
const NativeMutationObserver = MutationObserver;
let resizeObserver: MutationObserver | undefined;

export function watchSize(wrapperAddress: number): void {
  resizeObserver ??= new NativeMutationObserver(() => python.invalidateSizes());
  resizeObserver.observe(getWrappedObject(wrapperAddress) as Element, {
    attributeFilter: ["width", "height"],
  });
}

/** Call this wherever Python may run before the observer's callback does. */
export function processPendingResizes(): void {
  if (resizeObserver?.takeRecords().length) python.invalidateSizes();
}
