import type { Signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { SourceLocation } from "../../editor/handle";
import type { CellRuns } from "./cell-runs";
import type { CellEdits } from "./edits";

/** The state that the cells of one step share. */
export interface Notebook {
  edits: CellEdits;
  runs: CellRuns;
  /** By cell index. Setting one focuses that line, once the cell has an editor. */
  focusRequests: Signal<SourceLocation | null>[];
}

export const NotebookContext = createContext<Notebook | null>(null);

export const useNotebook = () => useContext(NotebookContext) as Notebook;
