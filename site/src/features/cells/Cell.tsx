import { useComputed } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { SourceLocation } from "../../editor/handle";
import { gettext } from "../../i18n";
import { parseCellPath } from "../../protocol/cells";
import { MAIN_FILE } from "../../protocol/project";
import { Button } from "../../ui/controls";
import { getOpenDialog } from "../../ui/dom";
import { useSession } from "../workspace/context";
import { Log } from "../workspace/Log";
import { CellEditor } from "./CellEditor";
import type { CellState } from "./cell-runs";
import { useNotebook } from "./context";
import type { CellDraft } from "./edits";

function CellLocation({ file, line }: SourceLocation) {
  const { focusRequests } = useNotebook();
  const index = parseCellPath(file) ?? -1;
  const focusRequest = focusRequests[index];
  if (!focusRequest) return <span>{gettext("{file}, line {line}", { file, line })}</span>;
  const goToLine = () => {
    focusRequest.value = { file: MAIN_FILE, line };
  };
  return (
    <button type="button" class="link" title={gettext("Go to this line")} onClick={goToLine}>
      {gettext("cell {number}, line {line}", { number: index + 1, line })}
    </button>
  );
}

/** Why the cell at `index` has no current output, or what it is doing. */
function useStatusText(index: number): string {
  const { stage } = useSession();
  const { runs } = useNotebook();
  const { status, displayed, prompt } = runs.cells[index] as CellState;
  return useComputed(() => {
    switch (status.value) {
      case "queued": {
        if (stage.loading.value.type !== "ready") return gettext("Loading Python…");
        const number = runs.activeIndex.value + 1;
        return number > index ? "" : gettext("Waiting for cell {number}…", { number });
      }
      case "running":
        return prompt.value === null ? gettext("Running…") : "";
      case "stopped":
        return gettext("Stopped");
      case "blocked":
        return "";
      default:
        if (!displayed.value) return "";
        if (runs.isOutdated(index)) return gettext("Out of date: run it again");
        if (runs.isActive.value && runs.activeIndex.value === index) return "";
        return displayed.value.log.entries.value.length ? "" : gettext("Done");
    }
  }).value;
}

function BlockedMessage() {
  const { runs, focusRequests } = useNotebook();
  const index = runs.activeIndex.value;
  const line = runs.cells[index]?.marks.value.error?.line ?? 1;
  const goToError = () => {
    const focusRequest = focusRequests[index];
    if (focusRequest) focusRequest.value = { file: MAIN_FILE, line };
  };
  return (
    <p class="cell-note blocked">
      {gettext("This cell has not run, because cell {number} has an error.", { number: index + 1 })}{" "}
      <button type="button" class="link" onClick={goToError}>
        {gettext("Go to the error")}
      </button>
    </p>
  );
}

export function Cell({ index, highlightedHtml }: { index: number; highlightedHtml: string }) {
  const session = useSession();
  const { edits, runs } = useNotebook();
  const draft = edits.drafts[index] as CellDraft;
  const cell = runs.cells[index] as CellState;
  const status = cell.status.value;
  const execution = cell.displayed.value;
  const statusText = useStatusText(index);
  const isBusy = status === "queued" || status === "running";
  const isTarget = useComputed(() => runs.targetIndex.value === index).value;
  const isOutdated = useComputed(() => runs.isOutdated(index)).value;
  const hasCallbacks = useComputed(
    () => runs.isActive.value && runs.activeIndex.value === index,
  ).value;
  const element = useRef<HTMLFieldSetElement>(null);
  const helpId = `fl-cell-help-${index}`;
  const number = index + 1;

  // The output of the cells above may have moved this one out of the viewport.
  useLayoutEffect(() => {
    const { current } = element;
    if (!current || !isTarget || isBusy || !(execution || status === "blocked")) return;
    // An answer to their `input()` has left the focus in the log of one of them.
    if (document.activeElement?.matches(".cell .log")) {
      current.querySelector<HTMLElement>(".log")?.focus({ preventScroll: true });
    }
    if (current.contains(document.activeElement)) {
      current.lastElementChild?.scrollIntoView({ block: "nearest" });
    }
  }, [isBusy]);

  function handleShortcut(event: KeyboardEvent): void {
    if (event.key !== "Enter" || !(event.shiftKey || event.ctrlKey || event.metaKey)) return;
    if (event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) runs.runCell(index);
  }

  /** For a button that its own action removes. */
  const withFocusOnRun = (action: () => void) => () => {
    element.current?.querySelector<HTMLElement>(".run-cell")?.focus();
    action();
  };

  return (
    <fieldset
      class={`cell ${isOutdated ? "outdated" : ""}`}
      aria-label={gettext("Cell {number}", { number })}
      data-status={status}
      ref={element}
      onKeyDownCapture={handleShortcut}
    >
      <CellEditor index={index} highlightedHtml={highlightedHtml} descriptionId={helpId} />
      <div class="cell-bar">
        <Button
          icon="play"
          variant="small run-cell"
          aria-keyshortcuts="Shift+Enter"
          onClick={() => runs.runCell(index)}
        >
          {gettext("Run cell")}
        </Button>
        {(hasCallbacks || (isTarget && isBusy)) && (
          <Button icon="stop" variant="small quiet" onClick={withFocusOnRun(session.runs.stopRun)}>
            {gettext("Stop")}
          </Button>
        )}
        <span class="cell-status">{statusText}</span>
        <span class="key-help" id={helpId}>
          {gettext("Shift+Enter runs the cell. Esc then Tab leaves it.")}
        </span>
        {draft.isEdited.value && (
          <Button icon="reset" variant="small quiet" onClick={withFocusOnRun(draft.resetCode)}>
            {gettext("Reset")}
          </Button>
        )}
        <span class="cell-number" aria-hidden="true">
          {gettext("Cell {number}", { number })}
        </span>
      </div>
      {draft.hasOriginalChanged.value && (
        <p class="cell-note">
          {gettext("Your teacher has changed this cell. Press Reset to get the new code.")}
        </p>
      )}
      <Log
        defersScrolling
        log={execution?.log}
        prompt={cell.prompt.value}
        runKey={execution}
        attributes={{
          "aria-label": gettext("Output of cell {number}", { number }),
          tabIndex: execution?.log.entries.value.length ? 0 : -1,
        }}
        Location={CellLocation}
        canFocusInput={() => runs.isRunCurrent() && !getOpenDialog()}
        onAnswer={runs.submitAnswer}
      />
      {status === "blocked" && <BlockedMessage />}
    </fieldset>
  );
}
