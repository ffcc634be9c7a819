/** A step's cells as a project: an empty script, and a file for each cell. */
import { MAIN_FILE, type Project } from "./project";

/** The top-level module that runs cells, which is a download of its own. */
export const CELLS_MODULE = "_cells";

/** No path of a student's project contains a colon. */
const getCellPath = (index: number): string => `cell:${index + 1}.py`;

/** Returns undefined for a file that is not a cell. */
export function parseCellPath(path: string): number | undefined {
  const number = /^cell:(\d+)\.py$/.exec(path)?.[1];
  return number === undefined ? undefined : Number(number) - 1;
}

export function createCellProject(codes: string[]): Project {
  const files = codes.map((code, index) => [getCellPath(index), code]);
  return { [MAIN_FILE]: "", ...Object.fromEntries(files) };
}
