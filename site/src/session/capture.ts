/** Downloads a screenshot, a video or a GIF of the stage. */
import { signal } from "@preact/signals";
import { gettext } from "../i18n";
import type { SessionEnvironment } from "./environment";
import type { CodeFiles } from "./files";
import type { Notices } from "./notices";
import type { Runs } from "./runs";
import type { SessionStage } from "./stage";

export const VIDEO_SECONDS = 5;

interface Dependencies {
  files: CodeFiles;
  stage: SessionStage;
  runs: Runs;
  notices: Notices;
  environment: SessionEnvironment;
}

export function createCapture({ files, stage, runs, notices, environment }: Dependencies) {
  const isRecording = signal(false);

  /** The blob is untrusted, so its type must not select an executable file extension. */
  async function downloadCapture(blobPromise: Promise<Blob | null>): Promise<void> {
    const stem = files.getFileStem();
    const blob = await blobPromise;
    const extension = /^(?:image|video)\/(png|gif|webm|mp4)\b/.exec(blob?.type ?? "")?.[1];
    if (blob && extension) environment.downloadFile(`${stem}.${extension}`, blob);
    else
      notices.showWarning(
        gettext("There is nothing to save yet. Run a program that draws on a canvas."),
      );
  }

  async function recordStage(startRecording: () => Promise<Blob | null>): Promise<void> {
    if (isRecording.value) return;
    isRecording.value = true;
    notices.announce(gettext("Recording for {seconds} seconds.", { seconds: VIDEO_SECONDS }));
    if (stage.status.value === "paused") stage.send({ type: "resume" });
    else if (stage.status.value !== "running") runs.runCode();
    // A game needs keyboard input while it is recorded.
    stage.focus();
    await downloadCapture(startRecording());
    isRecording.value = false;
  }

  function recordGif(): void {
    const captureFrame = (maxLength: number) => stage.client.captureScreenshot(maxLength);
    notices.loadModule(import("./gif"), (module) =>
      recordStage(() => module.recordGif(captureFrame, VIDEO_SECONDS)),
    );
  }

  return {
    isRecording,
    recordVideo: () => recordStage(() => stage.client.recordVideo(VIDEO_SECONDS)),
    recordGif,
    saveScreenshot: () => downloadCapture(stage.client.captureScreenshot()),
  };
}
