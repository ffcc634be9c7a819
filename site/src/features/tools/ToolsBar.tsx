/** The buttons above the stage: Pause, Step and Tools. */

import { gettext } from "../../i18n";
import { Button } from "../../ui/controls";
import type { Tools } from "./state";

export function ToolsBar({ tools }: { tools: Tools }) {
  const { isOpen, resumeDebugger, selectedEntryId } = tools;
  const { runs, stage } = tools.session;
  const { status } = stage;

  function resumeProgram(): void {
    selectedEntryId.value = null;
    runs.isPausedForReducedMotion.value = false;
    if (resumeDebugger.value) resumeDebugger.value("continue");
    else stage.send({ type: "resume" });
    if (runs.listensForKeys.value) stage.focus();
  }

  function stepFrame(): void {
    selectedEntryId.value = null;
    if (resumeDebugger.value) resumeDebugger.value("finish");
    else stage.send({ type: "step" });
  }

  function toggleDrawer(): void {
    if (isOpen.value) isOpen.value = false;
    else tools.openDrawer();
  }

  const hasProgram =
    stage.loading.value.type === "ready" &&
    runs.currentRun.value !== null &&
    !runs.isChecking.value;
  const isPaused = hasProgram && status.value === "paused";
  const isDisabled = !(isPaused || (hasProgram && status.value === "running"));
  return (
    <div class="tools-bar">
      <Button
        icon={isPaused ? "play" : "pause"}
        variant="small quiet pause"
        isDisabled={isDisabled}
        onClick={isPaused ? resumeProgram : () => stage.send({ type: "pause" })}
      >
        <span>{isPaused ? gettext("Resume") : gettext("Pause")}</span>
      </Button>
      <Button
        icon="step"
        variant="small quiet"
        title={gettext("Step one frame")}
        isDisabled={isDisabled}
        onClick={stepFrame}
      >
        <span>{gettext("Step")}</span>
      </Button>
      <Button
        id="fl-tools-button"
        icon="tools"
        variant="small quiet"
        aria-expanded={isOpen.value}
        onClick={toggleDrawer}
      >
        <span>{gettext("Tools")}</span>
      </Button>
    </div>
  );
}
