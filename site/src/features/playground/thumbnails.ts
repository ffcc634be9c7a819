/** Keeps the open playground project's thumbnail up to date. */
import { effect } from "@preact/signals";
import type { LabSession } from "../../session/lab-session";
import { saveThumbnail } from "../../storage/playground";
import type { Dispose } from "../../ui/disposer";

const THUMBNAIL_LENGTH_PX = 240;
/** An animation has drawn something by then, and a quick series of runs is captured once. */
const CAPTURE_DELAY_MS = 1500;

/** A run that failed leaves the last thumbnail, and shared code gets none. */
export async function updateThumbnail(session: LabSession): Promise<void> {
  const { store, stage, runs, log, capture, playground } = session;
  const [run, projectId] = [runs.currentRun.peek(), playground.projectId.peek()];
  // The stage answers captures in the order in which they end, so none may overlap a video.
  if (!run || projectId === null || log.hasError.peek() || capture.isRecording.peek()) return;
  const image = await stage.client.captureScreenshot(THUMBNAIL_LENGTH_PX);
  if (image && runs.currentRun.peek() === run) await saveThumbnail(store, projectId, image);
}

/** Captures shortly after each run starts, and again after it pauses or ends. */
export function installThumbnails(session: LabSession): Dispose {
  const { runs, stage } = session;
  return effect(() => {
    if (!runs.currentRun.value || stage.loading.value.type !== "ready") return;
    stage.status.value;
    const timer = setTimeout(updateThumbnail, CAPTURE_DELAY_MS, session);
    return () => clearTimeout(timer);
  });
}
