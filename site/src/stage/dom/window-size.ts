/**
 * `innerWidth`, `innerHeight` and `resize`. The iframe grows around content that overflows the
 * window. That is not a resize: a canvas sized from `innerHeight` would grow without limit.
 */
import { DEFAULT_WINDOW_SIZE, isSameSize, type Size } from "../../protocol/window-size";
import { now, setTimeout } from "../platform/natives";

/** A hidden tab does not lay out its iframes, so the new size may never arrive. */
const IFRAME_RESIZE_TIMEOUT_MS = 500;
const POLL_INTERVAL_MS = 4;
/** Browser zoom rounds the iframe to device pixels. */
const SIZE_TOLERANCE_PX = 2;

const [getNativeWidth, getNativeHeight] = ["innerWidth", "innerHeight"].map((name) =>
  Object.getOwnPropertyDescriptor(window, name)?.get?.bind(window),
);

const getIframeSize = (): Size => ({ width: getNativeWidth?.(), height: getNativeHeight?.() });

/** The size that the page gives the current job. */
let assignedSize = DEFAULT_WINDOW_SIZE;
let initialIframeSize = DEFAULT_WINDOW_SIZE;
let exposedSize = DEFAULT_WINDOW_SIZE;

/** Returns whether the size has changed. */
export function exposeWindowSize(): boolean {
  const previousSize = exposedSize;
  exposedSize = document.fullscreenElement ? getIframeSize() : assignedSize;
  const { width, height } = exposedSize;
  Object.assign(window, { innerWidth: width, innerHeight: height });
  Object.defineProperties(document.documentElement ?? {}, {
    clientWidth: { value: width, configurable: true },
    clientHeight: { value: height, configurable: true },
  });
  return !isSameSize(previousSize, exposedSize);
}

function dispatchResizeIfChanged(): void {
  if (exposeWindowSize()) window.dispatchEvent(new Event("resize"));
}

export function setWindowSize(windowSize: Size, minIframeSize: Size): void {
  assignedSize = windowSize;
  initialIframeSize = minIframeSize;
  dispatchResizeIfChanged();
}

function hasInitialSize(): boolean {
  const { width, height } = getIframeSize();
  const error = Math.max(
    Math.abs(width - initialIframeSize.width),
    Math.abs(height - initialIframeSize.height),
  );
  const isRendered = width > 0;
  return !isRendered || error <= SIZE_TOLERANCE_PX;
}

/** The page resets the iframe's size for each job. CSS lengths such as `100vw` depend on it. */
export async function waitForIframeResize(): Promise<void> {
  const deadline = now() + IFRAME_RESIZE_TIMEOUT_MS;
  while (!hasInitialSize() && !document.fullscreenElement && now() < deadline) {
    await new Promise((resolve) => setTimeout(resolve, POLL_INTERVAL_MS));
  }
}

export function watchWindowSize(): void {
  const onResize = (event: Event) => {
    if (event.isTrusted && !exposeWindowSize()) event.stopImmediatePropagation();
  };
  addEventListener("resize", onResize, true);
  addEventListener("fullscreenchange", dispatchResizeIfChanged, true);
}
