import { type AssetRef, getFile, isSameFile, listPaths, type Project } from "../protocol/project";

export interface FileComparison {
  path: string;
  /** What replacing the student's project with the other one does to the file. */
  status: "changed" | "added" | "removed" | "same";
  /** Null if either version is an asset. An absent file has empty text. */
  texts: { student: string; other: string } | null;
}

const STATUS_ORDER = ["changed", "added", "removed", "same"];

/** Trailing whitespace is not a difference. */
function normalizeEntry(entry: string | AssetRef | undefined) {
  return typeof entry === "string" ? `${entry.trimEnd()}\n` : entry;
}

/** Every file of either project, with those that differ first. */
export function compareProjects(studentProject: Project, otherProject: Project): FileComparison[] {
  const compareFile = (path: string): FileComparison => {
    const student = normalizeEntry(getFile(studentProject, path));
    const other = normalizeEntry(getFile(otherProject, path));
    const hasAsset = typeof student === "object" || typeof other === "object";
    const texts = hasAsset ? null : { student: student ?? "", other: other ?? "" };
    if (student === undefined) return { path, status: "added", texts };
    if (other === undefined) return { path, status: "removed", texts };
    return { path, status: isSameFile(student, other) ? "same" : "changed", texts };
  };
  return listPaths({ ...studentProject, ...otherProject })
    .map(compareFile)
    .sort((a, b) => STATUS_ORDER.indexOf(a.status) - STATUS_ORDER.indexOf(b.status));
}
