import { useEffect, useState } from "preact/hooks";
import { gettext } from "../../i18n";
import { createDisposer } from "../../ui/disposer";
import { getOpenDialog } from "../../ui/dom";
import type { FileState } from "./state";

/** Adds the files that are dropped or pasted anywhere in the window. */
export function DropTarget({ files }: { files: FileState }) {
  const [isDragging, setIsDragging] = useState(false);
  useEffect(() => {
    const { draft, notices } = files.session;
    const { listen, dispose } = createDisposer();
    // In the capture phase, or the editor would insert a text file's content.
    const options = { capture: true };
    /** An image that is dragged from the lesson also counts as a file. */
    let isInternalDrag = false;

    function claimEvent(event: Event, data: DataTransfer | null): data is DataTransfer {
      if (!data?.types.includes("Files") || draft.isReadingStep.value) return false;
      // The dialogs that have their own use for a file, such as My work, have a file input.
      if (getOpenDialog()?.querySelector("input[type=file]")) return false;
      event.preventDefault();
      event.stopPropagation();
      return true;
    }

    function handleDragOver(event: DragEvent): void {
      if (!isInternalDrag && claimEvent(event, event.dataTransfer)) setIsDragging(!getOpenDialog());
    }

    function handleDrop(event: DragEvent): void {
      const data = event.dataTransfer;
      setIsDragging(false);
      if (isInternalDrag || !claimEvent(event, data)) return;
      // `data` is empty once this handler returns.
      const items = [...data.items].flatMap((item) => {
        const entry = item.webkitGetAsEntry();
        return entry?.isDirectory ? entry : (item.getAsFile() ?? []);
      });
      getOpenDialog()?.close();
      notices.loadModule(import("./transfers"), (module) => module.addDroppedItems(files, items));
    }

    function handlePaste(event: ClipboardEvent): void {
      const data = event.clipboardData;
      // Word processors and spreadsheets add an image of the copied text.
      const isRichText = data?.types.includes("text/html") && data.types.includes("text/plain");
      if (isRichText || !claimEvent(event, data)) return;
      const pasted = [...data.files];
      getOpenDialog()?.close();
      notices.loadModule(import("./transfers"), (module) => module.addPastedFiles(files, pasted));
    }

    for (const type of ["dragstart", "dragend"]) {
      listen(window, type, () => {
        isInternalDrag = type === "dragstart";
      });
    }
    listen(window, "dragenter", handleDragOver, options);
    listen(window, "dragover", handleDragOver, options);
    listen(window, "drop", handleDrop, options);
    listen(window, "paste", handlePaste, options);
    return dispose;
  }, [files]);

  if (!isDragging) return null;
  const hide = () => setIsDragging(false);
  // It covers the stage, whose iframe would take the drop. No pointer event fires during a drag.
  return (
    <div class="drop-target" aria-hidden="true" onDragLeave={hide} onPointerMove={hide}>
      <p>{gettext("Drop files to add them to your project")}</p>
    </div>
  );
}
