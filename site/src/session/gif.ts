/** Records screenshots of the stage, and encodes them as a GIF. It is loaded on first use. */
/// <reference path="./gifenc.d.ts" />
import { applyPalette, GIFEncoder, quantize } from "gifenc";

const FRAME_INTERVAL_MS = 50;
const MAX_LENGTH_PX = 600;
const MAX_COLOR_COUNT = 256;
/** A GIF stores a delay as a multiple of this. */
const DELAY_UNIT_MS = 10;
/** Browsers show a frame with a shorter delay for 100 ms. */
const MIN_DELAY_MS = 20;

type CaptureScreenshot = (maxLength: number) => Promise<Blob | null>;

interface Frame {
  image: Blob;
  /** As measured, so that the GIF has the program's speed even where captures are slow. */
  delayMs: number;
}

export async function captureFrames(
  captureScreenshot: CaptureScreenshot,
  seconds: number,
): Promise<Frame[]> {
  const startTime = performance.now();
  const getElapsedMs = () =>
    Math.round((performance.now() - startTime) / DELAY_UNIT_MS) * DELAY_UNIT_MS;
  const frames: Frame[] = [];
  for (let frameStartMs = 0; frameStartMs < seconds * 1000; ) {
    const [image] = await Promise.all([
      captureScreenshot(MAX_LENGTH_PX),
      new Promise((resolve) => setTimeout(resolve, FRAME_INTERVAL_MS)),
    ]);
    const delayMs = Math.max(getElapsedMs() - frameStartMs, MIN_DELAY_MS);
    if (image) frames.push({ image, delayMs });
    frameStartMs += delayMs;
  }
  return frames;
}

/** Every frame gets the size of the last, as a program may resize its canvas when it starts. */
async function encodeFrames(frames: Frame[]): Promise<Blob | null> {
  const lastFrame = frames.at(-1);
  const context = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  if (!lastFrame || !context) return null;
  const lastBitmap = await createImageBitmap(lastFrame.image);
  // The images are untrusted, and may be larger than requested.
  const width = Math.min(lastBitmap.width, MAX_LENGTH_PX);
  const height = Math.min(lastBitmap.height, MAX_LENGTH_PX);
  lastBitmap.close();
  Object.assign(context.canvas, { width, height });
  const encoder = GIFEncoder();
  for (const { image, delayMs } of frames) {
    // This `await` also keeps the page responsive between frames.
    const bitmap = await createImageBitmap(image);
    context.drawImage(bitmap, 0, 0, width, height);
    bitmap.close();
    const { data } = context.getImageData(0, 0, width, height);
    const palette = quantize(data, MAX_COLOR_COUNT);
    encoder.writeFrame(applyPalette(data, palette), width, height, { palette, delay: delayMs });
  }
  encoder.finish();
  return new Blob([encoder.bytes()], { type: "image/gif" });
}

/** Resolves to null if the stage had no canvas, or sent an image that cannot be decoded. */
export async function recordGif(
  captureScreenshot: CaptureScreenshot,
  seconds: number,
): Promise<Blob | null> {
  return encodeFrames(await captureFrames(captureScreenshot, seconds)).catch(() => null);
}
