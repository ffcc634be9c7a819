/**
 * Captures a screenshot or a video of the largest canvas, composited over its background colors.
 */
import { now, setTimeout } from "../platform/natives";

const VIDEO_BITS_PER_SECOND = 5_000_000;

/** `copy` is scaled down until neither its width nor its height exceeds `maxLength`. */
function paintCopy(copy: HTMLCanvasElement, maxLength = Number.POSITIVE_INFINITY): boolean {
  const getArea = (canvas: HTMLCanvasElement) => canvas.width * canvas.height;
  const [canvas] = [...document.querySelectorAll("canvas")].sort((a, b) => getArea(b) - getArea(a));
  const context = copy.getContext("2d");
  if (!canvas || !getArea(canvas) || !context) return false;
  const scale = Math.min(maxLength / Math.max(canvas.width, canvas.height), 1);
  for (const dimension of ["width", "height"] as const) {
    const length = Math.max(Math.round(canvas[dimension] * scale), 1);
    if (copy[dimension] !== length) copy[dimension] = length;
  }
  const backgroundColors: string[] = [];
  for (let element: Element | null = canvas; element; element = element.parentElement) {
    backgroundColors.unshift(getComputedStyle(element).backgroundColor);
  }
  for (const color of ["white", ...backgroundColors]) {
    context.fillStyle = color;
    context.fillRect(0, 0, copy.width, copy.height);
  }
  context.imageSmoothingQuality = "high";
  context.drawImage(canvas, 0, 0, copy.width, copy.height);
  return true;
}

export async function captureScreenshot(maxLength?: number): Promise<Blob | null> {
  const copy = document.createElement("canvas");
  if (!paintCopy(copy, maxLength)) return null;
  // `toBlob` waits for idle time, which a busy or hidden stage may not have for seconds.
  return (await fetch(copy.toDataURL())).blob();
}

export async function recordVideo(seconds: number): Promise<Blob | null> {
  const copy = document.createElement("canvas");
  if (!paintCopy(copy)) return null;
  const recorder = new MediaRecorder(copy.captureStream(), {
    videoBitsPerSecond: VIDEO_BITS_PER_SECOND,
  });
  const video = new Promise<Blob>((resolve) => {
    recorder.ondataavailable = (event) => resolve(event.data);
  });
  recorder.start();
  const endMs = now() + seconds * 1000;
  // Uses timers, as animation frames stop in a hidden tab or after the run stops.
  while (now() < endMs) {
    paintCopy(copy);
    await new Promise((resolve) => setTimeout(resolve, 1000 / 60));
  }
  recorder.stop();
  return video;
}
