/** Underlines a syntax error before Run. Python's compiler finds it, so the two always agree. */
import { type Diagnostic, linter } from "@codemirror/lint";
import type { EditorState, Extension } from "@codemirror/state";
import { getFilePath } from "../../../editor/file-path";
import { InlineCodeText } from "../../../ui/controls";
import type { ToolClient } from "../client";
import { renderCard } from "../help/card";

const DEBOUNCE_MS = 700;

async function fetchDiagnostics(client: ToolClient, state: EditorState): Promise<Diagnostic[]> {
  const { doc } = state;
  await client.ready;
  const error = (
    await client.sendRequest("syntax", { file: getFilePath(state), code: doc.toString() })
  )?.error;
  if (!error) return [];
  const line = doc.line(Math.min(Math.max(error.line, 1), doc.lines));
  // Python counts code points, and CodeMirror counts UTF-16 code units.
  const getOffset = (column: number) => line.from + [...line.text].slice(0, column).join("").length;
  const from = Math.max(Math.min(getOffset(error.from), line.to - 1), line.from);
  const to = Math.min(Math.max(getOffset(error.to), from + 1), line.to);
  const renderMessage = () =>
    renderCard(
      <>
        <samp>{error.message}</samp>
        {error.advice && (
          <p>
            <InlineCodeText text={error.advice} />
          </p>
        )}
      </>,
    );
  return [{ from, to, severity: "error", message: error.message, renderMessage }];
}

export function createSyntaxLinter(client: ToolClient): Extension {
  return linter(({ state }) => fetchDiagnostics(client, state), { delay: DEBOUNCE_MS });
}
