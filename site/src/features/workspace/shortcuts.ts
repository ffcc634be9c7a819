import { gettext } from "../../i18n";
import type { LabSession } from "../../session/lab-session";
import { createDisposer, type Dispose } from "../../ui/disposer";
import { getOpenDialog } from "../../ui/dom";

/** Handles Ctrl/Cmd+Enter and Ctrl/Cmd+S anywhere in the window. */
export function installShortcuts({ draft, files, notices, runs, store }: LabSession): Dispose {
  function handleRunShortcut(event: KeyboardEvent): void {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || getOpenDialog()) return;
    // A cell handles the shortcut itself.
    if (event.target instanceof Element && event.target.closest("[data-cell]")) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) runs.runCode();
  }

  function handleSaveShortcut(event: KeyboardEvent): void {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey) || draft.isReadingStep.value) return;
    // The browser's default action saves the page without the code.
    event.preventDefault();
    const savedMessage =
      draft.sharedProject.value === null
        ? gettext("Your code is saved in this browser as you type.")
        : gettext("Your changes to this shared code are saved in History as you type.");
    notices.showNotice({
      text: store.error.value ? gettext("This code is not saved in this browser.") : savedMessage,
      action: { label: gettext("Download it"), onSelect: files.downloadCode },
    });
  }

  const { listen, dispose } = createDisposer();
  // In the capture phase, or the editor would insert a line.
  listen(window, "keydown", handleRunShortcut, { capture: true });
  listen(window, "keydown", handleSaveShortcut);
  return dispose;
}
