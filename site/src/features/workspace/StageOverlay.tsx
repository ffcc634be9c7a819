/** What is drawn over the stage: loading progress, a load error, or why the code has not run. */

import { gettext } from "../../i18n";
import type { LabSession } from "../../session/lab-session";
import { Button } from "../../ui/controls";
import { useSession } from "./context";

const BLOCKER_MESSAGES = {
  shared: [
    gettext("This code came from a link"),
    gettext("Read it first, then press Run to start it."),
  ],
  hung: [
    gettext("This code froze when it last ran"),
    gettext("Look for a huge calculation or an endless loop, then press Run."),
  ],
};

function LoadingProgress({ loaded, total }: { loaded: number; total: number }) {
  return (
    <div class="cover">
      <strong>{loaded >= total ? gettext("Starting Python…") : gettext("Loading Python…")}</strong>
      <progress aria-label={gettext("Loading Python")} value={loaded} max={total} />
      <p>{gettext("You can read and type while you wait.")}</p>
    </div>
  );
}

function getKeyboardHelp({ stage, runs }: LabSession): string {
  const isRunning = stage.status.value === "running";
  if (stage.hasFocus.value) {
    const isActive = isRunning || stage.status.value === "paused";
    return isActive
      ? gettext("Keys go to your program. Esc returns to the code.")
      : gettext("Esc returns to the code.");
  }
  return isRunning && runs.listensForKeys.value
    ? gettext("To use the keys, click the picture or press Run.")
    : "";
}

export function StageOverlay() {
  const session = useSession();
  const { stage, runs } = session;
  const loading = stage.loading.value;
  if (loading.type === "load-failed") {
    return (
      <div class="cover" role="alert">
        <strong>{gettext("Could not load {file}", { file: loading.file })}</strong>
        <p>
          {loading.reason.replace(/\.?$/, ".")} {loading.advice}
        </p>
        <Button variant="primary" onClick={stage.retryLoading}>
          {gettext("Retry")}
        </Button>
      </div>
    );
  }
  if (runs.autorunBlocker.value) {
    const [title, advice] = BLOCKER_MESSAGES[runs.autorunBlocker.value];
    return (
      <div class="cover">
        <strong>{title}</strong>
        <p>{advice}</p>
      </div>
    );
  }
  if (loading.type === "loading") return <LoadingProgress {...loading} />;
  if (runs.isPausedForReducedMotion.value && stage.status.value === "paused") {
    return (
      <Button icon="play" variant="primary over-stage" onClick={runs.resumeRun}>
        {gettext("Play")}
      </Button>
    );
  }
  return (
    <p class={`stage-note ${stage.hasFocus.value ? "focused" : ""}`}>
      <span class="key-help">{getKeyboardHelp(session)}</span>
    </p>
  );
}
