/** Finds the cell of each stored edit, after the teacher has inserted, moved or changed cells. */
import type { Cell } from "../../protocol/page-data";
import { hashBytes } from "../../storage/hash";
import type { CellEdit } from "../../storage/model";

/** Added to the similarity of a cell that has the index which the edit's cell had. */
const SAME_INDEX_BONUS = 0.25;
const MIN_SCORE = 0.65;

/** An id depends on the cell's code, and on its position only among cells with the same code. */
export function createEditIds(cells: Cell[]): string[] {
  const groups = Map.groupBy(cells, ({ code }) => code);
  return cells.map((cell) => {
    const duplicates = groups.get(cell.code) as Cell[];
    const hash = hashBytes(new TextEncoder().encode(cell.code)).slice(0, 16);
    return `${hash}-${duplicates.indexOf(cell)}-${duplicates.length}`;
  });
}

function getBigrams(code: string): Set<string> {
  const text = ` ${code.trim().replace(/\s+/g, " ")} `;
  return new Set(
    Array.from({ length: text.length - 1 }, (_, index) => text.slice(index, index + 2)),
  );
}

/** The Dice coefficient, from 0 to 1. */
function computeSimilarity(first: Set<string>, second: Set<string>): number {
  const commonCount = [...first].filter((bigram) => second.has(bigram)).length;
  return (2 * commonCount) / (first.size + second.size);
}

/** Returns, for each of `cells`, the id of its edit or undefined. `ids` is from `createEditIds`. */
export function matchEdits(
  cells: Cell[],
  ids: string[],
  edits: Map<string, CellEdit>,
): (string | undefined)[] {
  const matches = ids.map((id) => (edits.has(id) ? id : undefined));
  const unmatchedEdits = [...edits].filter(([id]) => !matches.includes(id));
  if (!unmatchedEdits.length) return matches;
  const cellBigrams = cells.map(({ code }) => getBigrams(code));
  const candidates = unmatchedEdits.flatMap(([id, edit]) => {
    const editBigrams = getBigrams(edit.original);
    return cellBigrams.map((bigrams, index) => {
      const bonus = index === edit.index ? SAME_INDEX_BONUS : 0;
      return { id, index, score: computeSimilarity(editBigrams, bigrams) + bonus };
    });
  });
  for (const { id, index, score } of candidates.sort((a, b) => b.score - a.score)) {
    if (score >= MIN_SCORE && !matches.includes(id)) matches[index] ??= id;
  }
  return matches;
}
