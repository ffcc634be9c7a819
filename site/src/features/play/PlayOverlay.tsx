import { gettext } from "../../i18n";
import { Button } from "../../ui/controls";
import { useSession } from "../workspace/context";
import { StageOverlay } from "../workspace/StageOverlay";

const BLOCKER_MESSAGES = {
  shared: gettext("This program came from a link. Do not type a password into it."),
  hung: gettext("This program froze when it last ran."),
};

/** The stage's overlay. The play view has no code pane, so there it has the Run button. */
export function PlayOverlay() {
  const { navigation, runs, stage } = useSession();
  const blocker = runs.autorunBlocker.value;
  if (!navigation.isPlayView.value || !blocker || stage.loading.value.type === "load-failed") {
    return <StageOverlay />;
  }
  return (
    <div class="cover">
      <Button icon="play" variant="primary play-start" onClick={runs.runCode}>
        {gettext("Run")}
      </Button>
      <p>{BLOCKER_MESSAGES[blocker]}</p>
    </div>
  );
}
