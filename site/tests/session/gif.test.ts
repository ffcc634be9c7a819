import { expect, onTestFinished, test, vi } from "vitest";
import { captureFrames } from "../../src/session/gif";

test.for([
  [5, 50],
  [130, 130],
] as const)("captures of %i ms give frames of %i ms", async ([captureMs, expectedDelayMs]) => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const captureScreenshot = () =>
    new Promise<Blob>((resolve) => setTimeout(resolve, captureMs, new Blob()));
  const frames = captureFrames(captureScreenshot, 1);
  await vi.runAllTimersAsync();
  const expected = Array(Math.ceil(1000 / expectedDelayMs)).fill(expectedDelayMs);
  expect((await frames).map(({ delayMs }) => delayMs)).toEqual(expected);
});
