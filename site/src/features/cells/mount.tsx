/** The lazy chunk that replaces the placeholders in a step's prose with its cells. */
import { signal } from "@preact/signals";
import { render, type VNode } from "preact";
import type { SourceLocation } from "../../editor/handle";
import type { LabSession } from "../../session/lab-session";
import { createDisposer, type Dispose } from "../../ui/disposer";
import { type Workspace, WorkspaceContext } from "../workspace/context";
import { Cell } from "./Cell";
import { createCellRuns } from "./cell-runs";
import css from "./cells.css" with { type: "text" };
import { type Notebook, NotebookContext } from "./context";
import { createCellEdits } from "./edits";
import { OrphanedEdits } from "./OrphanedEdits";

/** A long step is painted and usable before its later cells replace their static code. */
const CELLS_PER_BATCH = 6;
const BATCH_DELAY_MS = 50;

/** While a cell's program has the stage, its shortcuts apply to that cell. */
function connectStage(session: LabSession, { runs }: Notebook, prose: HTMLElement): Dispose {
  const { stage } = session;
  return stage.onEvent((event) => {
    if (session.runs.currentRun.value?.cause !== "cell") return;
    const index = runs.targetIndex.value;
    // A step without an editor always has its stage in view.
    if (event.type === "draws" && !session.draft.isReadingStep.value) session.runs.revealStage();
    if (event.type === "listens-for-keys" && runs.isRunCurrent()) queueMicrotask(stage.focus);
    if (event.type !== "shortcut" || !stage.hasFocus.value) return;
    if (event.action === "run") runs.runCell(index);
    else prose.querySelector<HTMLElement>(`[data-cell="${index}"] .editor [tabindex="0"]`)?.focus();
  });
}

export function mount(prose: HTMLElement, workspace: Workspace): Dispose {
  const { session } = workspace;
  const disposer = createDisposer();
  const edits = createCellEdits(session);
  const codes = edits.drafts.map(({ code }) => code);
  const notebook: Notebook = {
    edits,
    runs: createCellRuns(session, codes, disposer),
    focusRequests: codes.map(() => signal<SourceLocation | null>(null)),
  };

  function renderInto(container: Element, content: VNode): void {
    container.replaceChildren();
    render(
      <WorkspaceContext.Provider value={workspace}>
        <NotebookContext.Provider value={notebook}>{content}</NotebookContext.Provider>
      </WorkspaceContext.Provider>,
      container,
    );
    disposer.add(() => render(null, container));
  }

  function renderNextBatch(placeholders: HTMLElement[]): void {
    for (const placeholder of placeholders.splice(0, CELLS_PER_BATCH)) {
      const index = Number(placeholder.dataset.cell);
      const html = placeholder.querySelector("code")?.innerHTML ?? "";
      if (codes[index]) renderInto(placeholder, <Cell index={index} highlightedHtml={html} />);
    }
    if (placeholders.length)
      disposer.setTimeout(() => renderNextBatch(placeholders), BATCH_DELAY_MS);
  }

  const style = Object.assign(document.createElement("style"), { textContent: css });
  document.head.append(style);
  renderNextBatch([...prose.querySelectorAll<HTMLElement>("[data-cell]")]);
  renderInto(prose.appendChild(document.createElement("div")), <OrphanedEdits />);
  disposer.add(() => style.remove(), connectStage(session, notebook, prose));
  if (codes.length) session.stage.client.prefetchCellRunner();
  return disposer.dispose;
}
