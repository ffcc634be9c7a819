/** The canvas images of history entries. Python's `History` decides which are retained. */

import { type DrawRecord, getDrawRecords, getVisibleDrawRecords } from "../canvas/trace";
import { clearOutline } from "./hit-testing";
import { getProgramCanvases, positionOverlay } from "./overlay";

/** 96 MB: 66 images of the default canvas. */
const MAX_TOTAL_PIXELS = 24_000_000;
const COPIED_CSS_PROPERTIES = ["background", "image-rendering", "filter", "border-radius"];

interface FrameImage {
  source: HTMLCanvasElement;
  pixels: HTMLCanvasElement;
  /** The values of `COPIED_CSS_PROPERTIES` on `source` when it was copied. */
  css: string;
  records: DrawRecord[];
}

const imagesByEntryId = new Map<number, FrameImage[]>();
/** The canvases of the last evicted entry. Reusing them avoids garbage in every frame. */
let canvasPool: HTMLCanvasElement[] = [];
let displayedEntry: { entryId: number; disposers: (() => void)[] } | undefined;

const getPixelCount = ({ width, height }: HTMLCanvasElement) => width * height;

function copyCanvas(canvas: HTMLCanvasElement): FrameImage {
  const pixels = canvasPool.shift() ?? document.createElement("canvas");
  if (pixels.width !== canvas.width) pixels.width = canvas.width;
  if (pixels.height !== canvas.height) pixels.height = canvas.height;
  const context = pixels.getContext("2d") as CanvasRenderingContext2D;
  context.globalCompositeOperation = "copy";
  context.drawImage(canvas, 0, 0);
  const style = getComputedStyle(canvas);
  const rules = COPIED_CSS_PROPERTIES.map((name) => `${name}: ${style.getPropertyValue(name)}`);
  return { source: canvas, pixels, css: rules.join("; "), records: getVisibleDrawRecords(canvas) };
}

export function getFrameImageCapacity(): number {
  const pixelCount = getProgramCanvases().reduce((sum, canvas) => sum + getPixelCount(canvas), 1);
  return Math.floor(MAX_TOTAL_PIXELS / pixelCount);
}

/** Also removes all overlays, as the program has advanced. */
export function saveFrameImage(entryId: number): void {
  showFrameImage();
  clearOutline();
  imagesByEntryId.set(entryId, getProgramCanvases().filter(getPixelCount).map(copyCanvas));
}

export function deleteFrameImage(entryId: number): void {
  canvasPool = imagesByEntryId.get(entryId)?.map((image) => image.pixels) ?? [];
  imagesByEntryId.delete(entryId);
}

/** Without `entryId`, shows the program's own canvases. */
export function showFrameImage(entryId?: number): void {
  if (entryId === displayedEntry?.entryId) return;
  for (const dispose of displayedEntry?.disposers ?? []) dispose();
  clearOutline();
  displayedEntry =
    entryId === undefined
      ? entryId
      : { entryId, disposers: (imagesByEntryId.get(entryId) ?? []).map(showOverlay) };
}

export function getDisplayedRecords(canvas: HTMLCanvasElement): DrawRecord[] {
  if (!displayedEntry) return getDrawRecords(canvas);
  const images = imagesByEntryId.get(displayedEntry.entryId);
  return images?.find((image) => image.source === canvas)?.records ?? [];
}

function showOverlay({ source, pixels, css }: FrameImage): () => void {
  positionOverlay(source, pixels, `${css}; pointer-events: none`);
  // Placed before the body, it is the canvas that "Save a picture" finds.
  document.body.before(pixels);
  // An animation hides the canvas without a change to its style.
  const hideAnimation = source.animate({ opacity: 0 }, { fill: "forwards" });
  return () => {
    pixels.remove();
    hideAnimation.cancel();
  };
}

export function clearFrameImages(): void {
  showFrameImage();
  imagesByEntryId.clear();
  canvasPool = [];
}
