import { gettext, pgettext } from "../../i18n";
import type { LabSession } from "../../session/lab-session";
import { useSession } from "./context";

const ACTIVITY_LABELS = {
  loading: pgettext("status", "Loading"),
  ready: pgettext("status", "Ready"),
  checking: pgettext("status", "Checking"),
  recording: pgettext("status", "Recording"),
  waiting: pgettext("status", "Waiting"),
  running: pgettext("status", "Running"),
  paused: pgettext("status", "Paused"),
  finished: pgettext("status", "Finished"),
  stopped: pgettext("status", "Stopped"),
};

function getActivity({ stage, runs, capture }: LabSession): keyof typeof ACTIVITY_LABELS {
  const loadingState = stage.loading.value.type;
  if (loadingState !== "ready") return loadingState === "loading" ? "loading" : "stopped";
  if (!runs.currentRun.value) return "ready";
  if (runs.isChecking.value) return "checking";
  if (capture.isRecording.value) return "recording";
  return runs.inputPrompt.value === null ? stage.status.value : "waiting";
}

export function StageStatus() {
  const session = useSession();
  const activity = getActivity(session);
  const hasFailed = activity === "finished" && session.log.hasError.value;
  return (
    <>
      <h2 class="visually-hidden">{gettext("Stage")}</h2>
      <span class={`status ${hasFailed ? "failed" : ""}`} data-status={activity}>
        {hasFailed ? gettext("Error") : ACTIVITY_LABELS[activity]}
      </span>
      <span class="spacer" />
    </>
  );
}
