import { type EditorState, Facet } from "@codemirror/state";
import { MAIN_FILE } from "../protocol/project";

export const filePath = Facet.define<string, string>({ combine: ([path]) => path ?? MAIN_FILE });

export const precedingCells = Facet.define<() => string[]>();

/** The code of each cell above the one that `state` holds. It is empty for a file. */
export function getPrecedingCells(state: EditorState): string[] {
  return state.facet(precedingCells).flatMap((getCodes) => getCodes());
}

/** The path, relative to the project, of the file that `state` holds. */
export function getFilePath(state: EditorState): string {
  return state.facet(filePath);
}
