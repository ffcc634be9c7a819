/** The controls of the play view, which shows only the stage. */
import { useEffect, useState } from "preact/hooks";
import { gettext } from "../../i18n";
import type { LabSession } from "../../session/lab-session";
import { Button, Icon } from "../../ui/controls";
import { useSession } from "../workspace/context";

/** A game's debug prints stay hidden. A dialogue, an error or a final result has to be read. */
function needsOutput({ log, runs, stage }: LabSession): boolean {
  if (log.hasError.value || runs.inputPrompt.value !== null) return true;
  const hasFinished = stage.status.value === "finished";
  return log.entries.value.some((entry) =>
    entry.type === "text" ? hasFinished || entry.stream === "typed" : hasFinished,
  );
}

function FullscreenButton() {
  const { stage } = useSession();
  const [isFullscreen, setIsFullscreen] = useState(Boolean(document.fullscreenElement));
  useEffect(() => {
    const updateState = () => setIsFullscreen(Boolean(document.fullscreenElement));
    document.addEventListener("fullscreenchange", updateState);
    return () => {
      document.removeEventListener("fullscreenchange", updateState);
      if (document.fullscreenElement) document.exitFullscreen();
    };
  }, []);
  const toggleFullscreen = () => {
    // The whole page, and not the iframe, so that the stage is scaled and the keys stay in view.
    if (isFullscreen) document.exitFullscreen();
    else document.documentElement.requestFullscreen();
    stage.focus();
  };
  return (
    <Button icon="fullscreen" variant="quiet" onClick={toggleFullscreen}>
      <span>{isFullscreen ? gettext("Exit full screen") : gettext("Full screen")}</span>
    </Button>
  );
}

export function PlayBar() {
  const session = useSession();
  const { navigation, playground, runs, stage } = session;
  const isPlayView = navigation.isPlayView.value;
  // A game needs the keys, and no Run has been pressed if it is the student's own.
  useEffect(() => {
    if (isPlayView && !runs.autorunBlocker.value) stage.focus();
  }, [isPlayView]);
  if (!isPlayView) return null;
  return (
    <div class={`play-bar ${needsOutput(session) ? "with-output" : ""}`}>
      <h1>{playground.title.value}</h1>
      {!runs.autorunBlocker.value && (
        <Button icon="reset" variant="quiet" onClick={runs.runCode}>
          <span>{gettext("Run again")}</span>
        </Button>
      )}
      {/* An iPhone has no full screen for a page. */}
      {document.fullscreenEnabled && <FullscreenButton />}
      <a class="button quiet" href={navigation.getViewHref({ play: false })}>
        <Icon name="code" />
        <span>{gettext("See the code")}</span>
      </a>
    </div>
  );
}
