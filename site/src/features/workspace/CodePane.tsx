import { useLayoutEffect, useMemo } from "preact/hooks";
import { gettext } from "../../i18n";
import type { NextAction } from "../../session/next-action";
import { isExportReminderDue } from "../../storage/backup";
import { Button } from "../../ui/controls";
import { DropTarget } from "../files/DropTarget";
import { FileBar } from "../files/FileBar";
import { FilePanel } from "../files/FilePanel";
import { createFileState } from "../files/state";
import { useSession } from "./context";
import { openWorkDialog } from "./lazy-dialogs";

const EDITOR_HELP_ID = "fl-editor-help";

interface Props {
  /** Called on each `focusin` and `pointermove` in the mounted editor. */
  onEditorInteraction: () => void;
}

function SaveStatus() {
  const session = useSession();
  const { draft, store } = session;
  if (draft.sharedProject.value !== null) return <span class="tag">{gettext("Shared code")}</span>;
  if (!draft.hasDraft.value) return null;
  if (store.error.value) return <span class="tag bad">{gettext("Not saved")}</span>;
  if (!isExportReminderDue(store, draft.passedProject.value !== undefined)) {
    return <span class="faint">{gettext("Saved")}</span>;
  }
  return (
    <span class="faint export-reminder">
      {gettext("Saved only here.")}{" "}
      <button type="button" class="link" onClick={() => openWorkDialog(session)}>
        {gettext("Export")}
      </button>
    </span>
  );
}

function ActionBar() {
  const { draft, nextAction, runs, stage } = useSession();
  const getVariant = (action: NextAction) => (nextAction.value === action ? "primary" : "");
  const isActive =
    stage.status.value === "running" || stage.status.value === "paused" || runs.isChecking.value;
  const modifierKey = /Mac|iP/.test(navigator.platform) ? "⌘" : gettext("Ctrl");
  return (
    <div class="bar actions">
      <Button
        icon="play"
        variant={getVariant("run")}
        aria-keyshortcuts="Control+Enter Meta+Enter"
        onClick={runs.runCode}
      >
        {gettext("Run")}
        <span class="shortcut" aria-hidden="true">
          {gettext("{modifierKey}+Enter", { modifierKey })}
        </span>
      </Button>
      <Button icon="stop" isDisabled={!isActive} onClick={runs.stopRun}>
        {gettext("Stop")}
      </Button>
      <Button
        icon="reset"
        variant="quiet collapsible"
        isDisabled={!draft.canReset.value}
        onClick={draft.resetProject}
      >
        <span>{gettext("Reset")}</span>
      </Button>
      <span class="spacer" />
      {draft.step.value.check !== null && (
        <Button
          icon="check"
          variant={getVariant("check")}
          isDisabled={runs.isChecking.value}
          onClick={runs.checkCode}
        >
          {gettext("Check")}
        </Button>
      )}
    </div>
  );
}

export function CodePane({ onEditorInteraction }: Props) {
  const session = useSession();
  const files = useMemo(() => createFileState(session), [session]);
  useLayoutEffect(() => files.dispose, [files]);
  return (
    <>
      <FileBar files={files}>
        <SaveStatus />
        <span class="faint key-help" id={EDITOR_HELP_ID}>
          {gettext("Esc then Tab leaves the editor")}
        </span>
      </FileBar>
      <FilePanel
        files={files}
        descriptionId={EDITOR_HELP_ID}
        onEditorInteraction={onEditorInteraction}
      />
      <div id="fl-drawer" class="slot" />
      <ActionBar />
      <DropTarget files={files} />
    </>
  );
}
