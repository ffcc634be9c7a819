/** Selects the starter code to print. A starter often contains the solutions of earlier steps. */
import { gettext } from "../../i18n";
import type { Step } from "../../protocol/page-data";
import { getFile, listPaths, type Project } from "../../protocol/project";

export interface PrintedStarter {
  /** Omits the files that are as the previous exercise left them. */
  files: { path: string; code: string }[];
  /** The number of the step that has the omitted files, if there are any. */
  baseStepNumber?: number;
}

/** The number of the step whose solution added a line, by that line's trimmed text. */
type SolvedLines = Map<string, number>;

function listLines(project: Project): string[] {
  return Object.values(project)
    .flatMap((file) => (typeof file === "string" ? file.split("\n") : []))
    .map((line) => line.trim())
    .filter(Boolean);
}

/** A starter is a later version of `previous` if it retains at least half of its lines. */
function isContinuation(starter: Project, previous: Project): boolean {
  const starterLines = new Set(listLines(starter));
  const previousLines = listLines(previous);
  return previousLines.filter((line) => starterLines.has(line)).length * 2 >= previousLines.length;
}

function maskSolvedLines(code: string, solvedLines: SolvedLines): string {
  let previousNumber: number | undefined;
  const maskLine = (line: string) => {
    const number = solvedLines.get(line.trim());
    const isSameRun = number === previousNumber;
    previousNumber = number;
    if (number === undefined) return [line];
    const placeholder = `[${gettext("your code from step {number}", { number })}]`;
    return isSameRun ? [] : [line.slice(0, line.search(/\S/)) + placeholder];
  };
  return code.trimEnd().split("\n").flatMap(maskLine).join("\n");
}

/** Returns one item for each of `steps`, which is undefined if the step has no code. */
export function listPrintedStarters(steps: Step[]): (PrintedStarter | undefined)[] {
  const solvedLines: SolvedLines = new Map();
  let previous: { project: Project; stepNumber: number } | undefined;
  return steps.map(({ starter, solution, continues }, index) => {
    const base = previous;
    const project = solution ?? starter ?? (continues ? base?.project : undefined);
    if (!project) return undefined;
    previous = { project, stepNumber: index + 1 };
    if (!starter) return { files: [], baseStepNumber: base?.stepNumber };

    if (base && !isContinuation(starter, base.project)) solvedLines.clear();
    const paths = listPaths(starter);
    const files = paths
      .filter((path) => !base || starter[path] !== getFile(base.project, path))
      .map((path) => ({ path, code: maskSolvedLines(starter[path] as string, solvedLines) }));
    const starterLines = new Set(listLines(starter));
    for (const line of listLines(project)) {
      if (!starterLines.has(line)) solvedLines.set(line, index + 1);
    }
    return { files, baseStepNumber: files.length < paths.length ? base?.stepNumber : undefined };
  });
}
