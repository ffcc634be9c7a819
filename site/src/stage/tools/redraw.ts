/** Restores the canvases to their state before the paused frame, so that it can be redrawn. */
import { type DrawRecord, getVisibleDrawRecords, setDrawRecords } from "../canvas/trace";
import { clearOutline } from "./hit-testing";
import { getProgramCanvases } from "./overlay";

interface SavedCanvas {
  context: CanvasRenderingContext2D;
  pixels: HTMLCanvasElement;
  transform: DOMMatrix;
  records: DrawRecord[];
}

const COPY_STYLE = {
  globalAlpha: 1,
  globalCompositeOperation: "copy",
  filter: "none",
  shadowColor: "transparent",
};

let savedCanvases: SavedCanvas[] = [];

export function saveCanvases(): void {
  savedCanvases = getProgramCanvases().flatMap((canvas) => {
    const { width, height } = canvas;
    const context = width && height ? canvas.getContext("2d") : null;
    if (!context) return [];
    const pixels = Object.assign(document.createElement("canvas"), { width, height });
    pixels.getContext("2d")?.drawImage(canvas, 0, 0);
    return [
      {
        context,
        pixels,
        transform: context.getTransform(),
        records: getVisibleDrawRecords(canvas),
      },
    ];
  });
}

export function releaseSavedCanvases(): void {
  savedCanvases = [];
}

export function beginRedraw(): void {
  clearOutline();
  for (const { context, pixels, transform, records } of savedCanvases) {
    // `endRedraw` restores this state.
    context.save();
    context.save();
    context.resetTransform();
    Object.assign(context, COPY_STYLE).drawImage(pixels, 0, 0);
    context.restore();
    context.setTransform(transform);
    setDrawRecords(context.canvas, records);
  }
}

export function endRedraw(): void {
  for (const { context } of savedCanvases) context.restore();
}
