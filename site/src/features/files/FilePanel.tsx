/** The active file: its text in the editor, or its preview. */
import { useComputed } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { createDisposer } from "../../ui/disposer";
import { hasFileTabs } from "./FileBar";
import { FILE_PANEL_ID } from "./FileTabs";
import { getExtension } from "./file-types";
import type { FileState } from "./state";

interface Props {
  files: FileState;
  /** The id of the editor's accessible description. */
  descriptionId: string;
  /** Called on each `focusin` and `pointermove` in the mounted editor. */
  onEditorInteraction: () => void;
}

/** Holds the text until the editor's chunk has loaded. */
function Placeholder({ files }: { files: FileState }) {
  return <pre class="editor-preview">{files.editorFile.value?.text}</pre>;
}

export function FilePanel({ files, descriptionId, onEditorInteraction }: Props) {
  const { editor, notices } = files.session;
  const parent = useRef<HTMLDivElement>(null);
  const [details, setDetails] = useState<typeof import("./details")>();
  const path = files.activePath.value;
  const isText = useComputed(() => files.editorFile.value !== null).value;
  const needsDetails = getExtension(path) !== "py" || (!isText && files.loadedFile.value !== null);

  useLayoutEffect(() => {
    const disposer = createDisposer();
    editor.container.value = parent.current;
    disposer.add(() => {
      editor.container.value = null;
    });
    notices.loadModule(import("../../editor/editor"), ({ createEditor }) => {
      if (disposer.isDisposed || !parent.current) return;
      const { view, dispose } = createEditor(parent.current, {
        descriptionId,
        file: files.editorFile,
        marks: editor.marks,
        extensions: editor.extensions,
        focusRequest: editor.focusRequest,
        onChange: files.editFile,
      });
      editor.view.value = view;
      disposer.add(dispose, () => {
        editor.view.value = null;
      });
    });
    return disposer.dispose;
  }, [files]);
  useEffect(() => {
    if (needsDetails) notices.loadModule(import("./details"), setDetails);
  }, [needsDetails]);

  const handleInteraction = () => {
    if (editor.view.value) onEditorInteraction();
  };
  return (
    <>
      {isText && needsDetails && details && <details.TextFileDetails files={files} />}
      <div
        class="editor"
        id={FILE_PANEL_ID}
        {...(hasFileTabs(files) && { role: "tabpanel", "aria-label": path })}
        tabIndex={-1}
        ref={parent}
        onFocusIn={handleInteraction}
        onPointerMove={handleInteraction}
      >
        {isText && !editor.view.value && <Placeholder files={files} />}
        {!isText && (
          // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, also by keyboard
          <div class="file-preview" tabIndex={0}>
            {details && <details.BinaryFileDetails files={files} />}
          </div>
        )}
      </div>
    </>
  );
}
