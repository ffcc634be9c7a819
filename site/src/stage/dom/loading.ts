/** The `load` event, and the asynchronous work that it and the virtual clock wait for. */

import { clearTimeout, setTimeout } from "../platform/natives";
import { canSwitchStacks } from "../platform/stack-switching";
import { waitForNextTask } from "../platform/tasks";

/** A promise may depend on the program itself, so the virtual clock's wait needs a timeout. */
const DEFAULT_TIMEOUT_MS = 2000;
/** For work that the browser finishes without the program's help, such as a download. */
const BROWSER_WORK_TIMEOUT_MS = 20_000;

const BROWSER_WORK_FUNCTIONS = new Set<unknown>([
  fetch,
  createImageBitmap,
  HTMLImageElement.prototype.decode,
]);
const BROWSER_WORK_CLASSES = [Response, Blob, FontFace];
/** Each calls its first argument once. */
const CALLBACK_FUNCTIONS = new Set<unknown>([
  HTMLCanvasElement.prototype.toBlob,
  window.requestIdleCallback,
]);
/** Each starts work that ends with a `loadend` event on its receiver. */
const LOADEND_FUNCTIONS = new Set<unknown>([
  XMLHttpRequest.prototype.send,
  FileReader.prototype.readAsArrayBuffer,
  FileReader.prototype.readAsBinaryString,
  FileReader.prototype.readAsDataURL,
  FileReader.prototype.readAsText,
]);
const MEDIA_LOAD_EVENTS = new Set(["loadedmetadata", "loadeddata", "canplay", "canplaythrough"]);

/** Each promise, with its timeout in milliseconds. */
let pendingLoads = new Map<Promise<unknown>, number>();
let cancelWait: (() => void) | undefined;
/** Images whose `load` is dispatched synchronously, as a check cannot wait without JSPI. */
let synchronousImages: Set<HTMLImageElement> | undefined;
let awaitsPromises = false;
let isLoadAwaited = false;
let hasLoadFired = false;

function addPendingLoad(promise: Promise<unknown>, timeoutMs = DEFAULT_TIMEOUT_MS): void {
  const runLoads = pendingLoads;
  const removeLoad = () => runLoads.delete(tracked);
  const tracked: Promise<unknown> = promise.then(removeLoad, removeLoad);
  runLoads.set(tracked, timeoutMs);
}

const waitForEvent = (target: EventTarget, ...types: string[]) =>
  new Promise((resolve) => {
    for (const type of types) target.addEventListener(type, resolve, { once: true });
  });

/** Discards a stopped program's pending loads. */
export function cancelLoading(): void {
  pendingLoads = new Map();
  cancelWait?.();
}

export function beginLoading(isVirtual: boolean): void {
  pendingLoads = new Map();
  awaitsPromises = isVirtual;
  synchronousImages = isVirtual && !canSwitchStacks ? new Set() : undefined;
  isLoadAwaited = hasLoadFired = false;
  for (const image of document.images) if (!image.complete) trackImage(image);
}

export function trackImage(image: HTMLImageElement): void {
  if (synchronousImages) {
    synchronousImages.add(image);
    return;
  }
  addPendingLoad(waitForEvent(image, "load", "error"));
}

export function trackPromise(promise: Promise<unknown>, callee: unknown, self: unknown): void {
  if (!awaitsPromises) return;
  const isBrowserWork =
    BROWSER_WORK_FUNCTIONS.has(callee) || BROWSER_WORK_CLASSES.some((kind) => self instanceof kind);
  addPendingLoad(promise, isBrowserWork ? BROWSER_WORK_TIMEOUT_MS : DEFAULT_TIMEOUT_MS);
}

/** Tracks a call, about to be made, whose result comes by a callback or an event. */
export function trackAsyncCall(callee: unknown, self: unknown, args: unknown[]): void {
  if (!awaitsPromises) return;
  const [callback] = args;
  if (CALLBACK_FUNCTIONS.has(callee) && typeof callback === "function") {
    const called = Promise.withResolvers<void>();
    args[0] = (...values: unknown[]) => {
      called.resolve();
      callback(...values);
    };
    // An idle callback may be cancelled, and then never comes.
    addPendingLoad(
      called.promise,
      self instanceof Element ? BROWSER_WORK_TIMEOUT_MS : DEFAULT_TIMEOUT_MS,
    );
  } else if (LOADEND_FUNCTIONS.has(callee) && self instanceof EventTarget) {
    addPendingLoad(waitForEvent(self, "loadend"), BROWSER_WORK_TIMEOUT_MS);
  } else if (callee === window.postMessage) {
    addPendingLoad(waitForEvent(window, "message"));
  } else if (callee === MessagePort.prototype.postMessage) {
    addPendingLoad(waitForNextTask());
  }
}

async function waitForMedia(media: HTMLMediaElement, type: string): Promise<void> {
  const loaded = waitForEvent(media, type, "error");
  // The program may set the source after it has added the listener.
  await waitForNextTask();
  if (media.src && !media.error && media.readyState < media.HAVE_ENOUGH_DATA) await loaded;
}

export function trackLoadListener(target: unknown, type: string): void {
  const isPage = target === window || target === document || target === document.body;
  if (isPage && (type === "load" || type === "DOMContentLoaded")) isLoadAwaited = true;
  if (awaitsPromises && target instanceof HTMLMediaElement && MEDIA_LOAD_EVENTS.has(type)) {
    addPendingLoad(waitForMedia(target, type));
  }
}

function waitWithTimeout(promise: Promise<unknown>, timeoutMs: number): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, timeoutMs);
    promise.then(() => resolve(clearTimeout(timer)));
  });
}

/** Returns whether any load was pending. */
export async function waitForPendingLoads(): Promise<boolean> {
  if (!pendingLoads.size) return false;
  const awaited = [...pendingLoads];
  await new Promise<void>((resolve) => {
    cancelWait = resolve;
    Promise.all(awaited.map((entry) => waitWithTimeout(...entry))).then(() => resolve());
  });
  for (const [promise] of awaited) pendingLoads.delete(promise);
  await waitForNextTask();
  return true;
}

/** An image cached by `preloadImages` is complete immediately. Only its event is asynchronous. */
export function dispatchImageLoads(): void {
  if (!synchronousImages?.size) return;
  const images = [...synchronousImages];
  synchronousImages.clear();
  for (const image of images) if (image.naturalWidth) image.dispatchEvent(new Event("load"));
}

/**
 * Tutorials start from `load`, so it fires when a program that listens for it first becomes idle.
 */
export function dispatchLoadIfAwaited(): void {
  if (!isLoadAwaited || hasLoadFired) return;
  hasLoadFired = true;
  const runLoads = pendingLoads;
  const dispatchLoad = () => {
    if (runLoads !== pendingLoads) return;
    document.dispatchEvent(new Event("DOMContentLoaded", { bubbles: true }));
    window.dispatchEvent(new Event("load"));
  };
  if (pendingLoads.size) addPendingLoad(Promise.all(pendingLoads.keys()).then(dispatchLoad));
  else dispatchLoad();
}
