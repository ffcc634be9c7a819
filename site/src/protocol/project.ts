/** The unit that is run, stored, shared and graded. py_src/framelab/core/project.py is its counterpart. */

export const MAIN_FILE = "main.py";
/** HTML that replaces the default canvas. */
export const STAGE_FILE = "stage.html";

/** A binary file, whose content is stored apart from the project. */
export interface AssetRef {
  /** The SHA-256 of the content, in hexadecimal. */
  hash: string;
  size: number;
}

export type ProjectFile = string | AssetRef;

/** Text or an asset, by path. Paths are relative and use `/`. `MAIN_FILE` is always present, as text. */
export type Project = Readonly<Record<string, ProjectFile>>;

export function getMainCode(project: Project): string {
  return project[MAIN_FILE] as string;
}

/** Unlike `project[path]`, this finds no inherited member, such as `constructor`. */
export function getFile(project: Project, path: string): ProjectFile | undefined {
  return Object.hasOwn(project, path) ? project[path] : undefined;
}

/** `MAIN_FILE` comes first, and the others are sorted. */
export function listPaths(project: Project): string[] {
  return [MAIN_FILE, ...Object.keys(omitFiles(project, [MAIN_FILE])).sort()];
}

export function omitFiles(project: Project, paths: string[]): Project {
  return Object.fromEntries(Object.entries(project).filter(([path]) => !paths.includes(path)));
}

export function listAssets(project: Project): AssetRef[] {
  return Object.values(project).filter((file) => typeof file !== "string");
}

/** In bytes. Text is measured in UTF-8. */
export function getFileSize(file: ProjectFile): number {
  return typeof file === "string" ? new TextEncoder().encode(file).length : file.size;
}

export function isSameFile(a: ProjectFile | undefined, b: ProjectFile | undefined): boolean {
  return typeof a === "object" && typeof b === "object" ? a.hash === b.hash : a === b;
}

export function isSameProject(
  a: Project | null | undefined,
  b: Project | null | undefined,
): boolean {
  if (a === b || !a || !b) return a === b;
  const paths = Object.keys(a);
  return (
    paths.length === Object.keys(b).length &&
    paths.every((path) => isSameFile(a[path], getFile(b, path)))
  );
}
