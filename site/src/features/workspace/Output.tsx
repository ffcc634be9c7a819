import { gettext } from "../../i18n";
import type { Verdict } from "../../protocol/messages";
import { getFile, isSameProject } from "../../protocol/project";
import { Button, Icon, InlineCodeText } from "../../ui/controls";
import { getOpenDialog } from "../../ui/dom";
import { NextHintButton, NextStepButton } from "../lesson/Lesson";
import { useSession } from "./context";
import { Log } from "./Log";

function SourceLocation({ file, line }: { file: string; line: number }) {
  const { draft, editor, lab, navigation } = useSession();
  const label = gettext("{file}, line {line}", { file, line });
  const canOpen =
    getFile(draft.project.value, file) !== undefined ||
    lab.resources.files.some(({ name }) => name === file);
  if (!canOpen) return <span>{label}</span>;
  const goToLine = () => {
    navigation.leavePlayView();
    editor.focusLocation({ file, line });
  };
  return (
    <button type="button" class="link" title={gettext("Go to this line")} onClick={goToLine}>
      {label}
    </button>
  );
}

function SharedPassCard() {
  const { draft, editor } = useSession();
  const keepCode = () => {
    editor.focus();
    draft.keepSharedProject();
  };
  return (
    <div class="card-message verdict passed">
      <p class="headline">
        <Icon name="check" />
        <span>{gettext("This shared code works")}</span>
        <Button variant="small" onClick={keepCode}>
          {gettext("Keep it as my answer")}
        </Button>
      </p>
      <p class="advice">{gettext("It does not count for this step until you keep it.")}</p>
    </div>
  );
}

function VerdictCard({ verdict }: { verdict: Verdict }) {
  const { draft, isEmbedded } = useSession();
  const hasPassed = verdict.code === "passed";
  // A failure stays in view while the student fixes it. A pass holds only for the checked project.
  if (hasPassed) {
    if (!draft.isCheckCurrent.value) return null;
    if (draft.sharedProject.value !== null) return <SharedPassCard />;
    if (!isSameProject(draft.passedProject.value, draft.project.value)) return null;
  }
  return (
    <div class={`card-message verdict ${hasPassed ? "passed" : "failed"}`}>
      <p class="headline">
        <Icon name={hasPassed ? "check" : "alert"} />
        <span>{hasPassed ? gettext("Passed. Well done!") : gettext("Not yet")}</span>
        {!isEmbedded && (hasPassed ? <NextStepButton variant="small" /> : <NextHintButton />)}
      </p>
      {!hasPassed && (
        <p class="advice">
          <InlineCodeText text={verdict.message} />
        </p>
      )}
    </div>
  );
}

export function Output() {
  const { isStageUsed, log, runs, stage } = useSession();
  function canFocusInput(): boolean {
    const isInteractiveRun = runs.currentRun.value?.cause === "user" || stage.hasFocus.value;
    // With no stage to take it, the focus is still in the editor after Ctrl+Enter.
    const isInEditor = document.activeElement?.closest(".cm-editor");
    const isTyping = isInEditor && (isStageUsed.value || !runs.isRunCurrent());
    return isInteractiveRun && !isTyping && !getOpenDialog();
  }
  return (
    <>
      <h2 id="fl-output-title">{gettext("Output")}</h2>
      <Log
        log={log}
        prompt={runs.inputPrompt.value}
        runKey={runs.currentRun.value}
        attributes={{
          "aria-labelledby": "fl-output-title",
          "data-placeholder": gettext("What your program prints appears here."),
        }}
        Location={SourceLocation}
        renderVerdict={(verdict) => <VerdictCard verdict={verdict} />}
        canFocusInput={canFocusInput}
        onAnswer={runs.submitInput}
      />
    </>
  );
}
