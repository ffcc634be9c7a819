/** Reads pixels and CSS colors as RGBA bytes, through a 1 by 1 offscreen canvas. */

// Captured at import, before a program can replace it.
const { getContext } = OffscreenCanvas.prototype;
let sampleContext: OffscreenCanvasRenderingContext2D | undefined;

/** Reading a pixel back costs more than the rest of serializing a record. */
const channelCache = new Map<string, number[]>();

/** Returns the RGBA bytes that `paint` produces on one transparent pixel. */
export function samplePixel(paint: (ctx: OffscreenCanvasRenderingContext2D) => void): number[] {
  sampleContext ??= Reflect.apply(getContext, new OffscreenCanvas(1, 1), [
    "2d",
    { willReadFrequently: true },
  ]) as OffscreenCanvasRenderingContext2D;
  sampleContext.clearRect(0, 0, 1, 1);
  paint(sampleContext);
  return [...sampleContext.getImageData(0, 0, 1, 1).data];
}

export function getChannels(color: string): number[] {
  const channels =
    channelCache.get(color) ??
    samplePixel((ctx) => {
      ctx.fillStyle = color;
      ctx.fillRect(0, 0, 1, 1);
    });
  channelCache.set(color, channels);
  return channels;
}

export function clearChannelCache(): void {
  channelCache.clear();
}
