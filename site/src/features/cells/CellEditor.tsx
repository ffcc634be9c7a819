/** A cell's code. Its editor is created only once the cell is near the viewport, or focused. */
import { computed, type Signal, signal, useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { SourceLocation } from "../../editor/handle";
import { gettext } from "../../i18n";
import { MAIN_FILE } from "../../protocol/project";
import { createDisposer } from "../../ui/disposer";
import { useSession } from "../workspace/context";
import type { CellState } from "./cell-runs";
import { useNotebook } from "./context";
import type { CellDraft } from "./edits";

const OBSERVER_OPTIONS = { rootMargin: "100px", scrollMargin: "100px" };

interface Props {
  index: number;
  /** The teacher's code, as the builder has highlighted it. */
  highlightedHtml: string;
  descriptionId: string;
}

export function CellEditor({ index, highlightedHtml, descriptionId }: Props) {
  const { editor, notices } = useSession();
  const { edits, runs, focusRequests } = useNotebook();
  const draft = edits.drafts[index] as CellDraft;
  const focusRequest = focusRequests[index] as Signal<SourceLocation | null>;
  const parent = useRef<HTMLDivElement>(null);
  const isNeeded = useSignal(false);
  const hasEditor = useSignal(false);

  useLayoutEffect(() => {
    const observer = new IntersectionObserver((entries) => {
      if (entries.some(({ isIntersecting }) => isIntersecting)) isNeeded.value = true;
    }, OBSERVER_OPTIONS);
    observer.observe(parent.current as HTMLElement);
    const unsubscribe = focusRequest.subscribe((request) => {
      if (request) isNeeded.value = true;
    });
    return () => {
      observer.disconnect();
      unsubscribe();
    };
  }, []);

  useLayoutEffect(() => {
    if (!isNeeded.value) return;
    const disposer = createDisposer();
    const rejectedEditCount = signal(0);
    // A fence's text ends with a newline, which the editor would show as an empty line.
    const file = computed(() => {
      void rejectedEditCount.value;
      const label = gettext("Python code in cell {number}", { number: index + 1 });
      return { key: draft, path: MAIN_FILE, label, text: draft.code.value.replace(/\n$/, "") };
    });
    notices.loadModule(import("../../editor/editor"), ({ createEditor }) => {
      if (disposer.isDisposed || !parent.current) return;
      const { dispose } = createEditor(parent.current, {
        descriptionId,
        file,
        marks: (runs.cells[index] as CellState).marks,
        extensions: editor.cellExtensions,
        focusRequest,
        getPrecedingCells: () => edits.drafts.slice(0, index).map(({ code }) => code.peek()),
        onChange(_path, text) {
          if (!draft.saveCode(text && `${text}\n`)) queueMicrotask(() => rejectedEditCount.value++);
        },
      });
      disposer.add(dispose);
      hasEditor.value = true;
    });
    return disposer.dispose;
  }, [isNeeded.value]);

  const requestFocus = () => {
    focusRequest.value = { file: MAIN_FILE, line: 1 };
  };
  return (
    <div class="editor" ref={parent}>
      {!hasEditor.value && (
        <pre
          class="editor-preview highlight"
          // biome-ignore lint/a11y/noNoninteractiveTabindex: it stands in for the editor
          tabIndex={0}
          onFocus={requestFocus}
          {...(draft.isEdited.value
            ? { children: draft.code.value }
            : { dangerouslySetInnerHTML: { __html: highlightedHtml } })}
        />
      )}
    </div>
  );
}
