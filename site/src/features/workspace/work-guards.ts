import { effect } from "@preact/signals";
import { gettext } from "../../i18n";
import type { LabSession } from "../../session/lab-session";
import { hasUnsavedWork } from "../../storage/step-work";
import { createDisposer, type Dispose } from "../../ui/disposer";
import { loadWorkDialog } from "./lazy-dialogs";

const PREFETCH_DELAY_MS = 5000;

/** Prevents the loss of work to an unload, a live reload or a lost connection. */
export function installWorkGuards({ draft, notices, store }: LabSession): Dispose {
  const disposer = createDisposer();
  disposer.listen(window, "beforeunload", (event) => {
    if (hasUnsavedWork(store)) event.preventDefault();
  });
  disposer.listen(window, "framelab:updated", (event) => {
    if (hasUnsavedWork(store)) event.preventDefault();
    notices.showNotice({
      text: gettext("This lab has been updated. Reload when you are ready."),
      action: { label: gettext("Reload"), onSelect: () => location.reload() },
    });
  });
  // Export must work even if the teacher's server is offline by then.
  const disposePrefetchEffect = effect(() => {
    if (!draft.hasDraft.value && draft.sharedProject.value === null) return;
    disposer.setTimeout(() => loadWorkDialog().catch(() => {}), PREFETCH_DELAY_MS);
    queueMicrotask(() => disposePrefetchEffect());
  });
  disposer.add(disposePrefetchEffect);
  return disposer.dispose;
}
