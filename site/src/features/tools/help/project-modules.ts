/** Finds the names in the project's modules from their text, so they need not have run. */
import type { Project } from "../../../protocol/project";
import type { Help } from "./card";
import { parseImports } from "./imports";
import { findDefinitions } from "./symbols";

const IDENTIFIER = /^[\p{L}_][\p{L}\d_]*$/u;

const toDirectory = (module: string) => (module ? `${module.replaceAll(".", "/")}/` : "");
const isPublic = ({ name }: Help) => !name.startsWith("_");

function findModuleFile(project: Project, module: string): string | undefined {
  const directory = toDirectory(module);
  const paths = [`${directory}__init__.py`, `${directory.slice(0, -1)}.py`];
  return paths.find((path) => typeof project[path] === "string");
}

/** The modules and packages directly inside `parentPackage`, which is empty for the top level. */
export function listProjectModules(project: Project, parentPackage: string): string[] {
  const directory = toDirectory(parentPackage);
  const names = Object.keys(project)
    .filter((path) => path.startsWith(directory) && path.endsWith(".py"))
    .map((path) => path.slice(directory.length, -".py".length).split("/")[0] as string);
  return [...new Set(names)].filter((name) => IDENTIFIER.test(name) && name !== "__init__");
}

export const isProjectModule = (project: Project, dottedName: string): boolean =>
  listProjectModules(project, "").includes(dottedName.split(".")[0] as string);

export function splitLastName(dottedName: string): [parent: string, name: string] {
  const index = dottedName.lastIndexOf(".");
  return [dottedName.slice(0, Math.max(index, 0)), dottedName.slice(index + 1)];
}

/** `visited` ends the search if modules import each other. */
function listModuleMembers(project: Project, module: string, visited: string[]): Help[] {
  const submodules = listProjectModules(project, module).map((name) => ({
    name,
    signature: "",
    help: "",
  }));
  const file = findModuleFile(project, module);
  if (!file || visited.includes(module)) return submodules;
  const source = project[file] as string;
  const { paths, starModules } = parseImports(source, file);
  const listImported = (other: string) =>
    other ? listModuleMembers(project, other, [...visited, module]) : [];
  const imported = [...paths].map(([name, path]): Help => {
    const [parent, originalName] = splitLastName(path);
    const original = listImported(parent).find((each) => each.name === originalName);
    return { signature: "", help: "", ...original, name };
  });
  const defined = findDefinitions(source, { file, scope: null }).variables;
  return [...defined, ...imported, ...starModules.flatMap(listImported), ...submodules];
}

function listClassMembers(project: Project, path: string, visited: string[]): Help[] {
  const [module, name] = splitLastName(path);
  const file = findModuleFile(project, module);
  if (!file || visited.includes(path)) return [];
  const source = project[file] as string;
  const originalPath = parseImports(source, file).paths.get(name);
  if (originalPath) return listClassMembers(project, originalPath, [...visited, path]);
  return findDefinitions(source, { file, scope: name }).members;
}

/** `path` is the dotted name of a module, or of a class in one. */
export function listProjectMembers(project: Project, path: string): Help[] {
  const members = listModuleMembers(project, path, []);
  return (members.length ? members : listClassMembers(project, path, [])).filter(isPublic);
}

/** The attributes and methods that any Python file but `excludedFile` defines. */
export function listOtherFilesMembers(project: Project, excludedFile: string): Help[] {
  return Object.entries(project).flatMap(([file, source]) =>
    file !== excludedFile && file.endsWith(".py") && typeof source === "string"
      ? findDefinitions(source, { file }).members.filter(isPublic)
      : [],
  );
}
