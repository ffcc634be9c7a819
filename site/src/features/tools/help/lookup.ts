/** Looks up names in the canvas reference, in the project, in libraries and in the running program. */
import type { EditorState } from "@codemirror/state";
import { getFilePath, getPrecedingCells } from "../../../editor/file-path";
import { gettext } from "../../../i18n";
import { MAIN_FILE, type Project } from "../../../protocol/project";
import type { ToolClient } from "../client";
import type { Help } from "./card";
import { parseImports, resolveImportedName } from "./imports";
import {
  isProjectModule,
  listOtherFilesMembers,
  listProjectMembers,
  listProjectModules,
  splitLastName,
} from "./project-modules";
import { REFERENCE } from "./reference";
import { findConstructorName, findDefinitions, inferObjectKind } from "./symbols";

/** A busy stage must not block the editor. */
const NAMES_TIMEOUT_MS = 500;
/** The stage may first have to import the module. */
const MODULE_TIMEOUT_MS = 2000;

export interface Lookup {
  client: ToolClient;
  project: Project;
  /** The file that is being edited, or null for the console. */
  file: string | null;
  /** The text of `file`, followed by that of any cells above it. The console uses the script's. */
  source: string;
}

export function createEditorLookup(
  client: ToolClient,
  project: Project,
  state: EditorState,
): Lookup {
  const source = [state.doc.toString(), ...getPrecedingCells(state).toReversed()].join("\n");
  return { client, project, file: getFilePath(state), source };
}

/** The variables that the edited text defines, and then those of the cells above it. */
export function findVisibleDefinitions(state: EditorState): Help[] {
  const inherited = getPrecedingCells(state).map((code, index) => {
    const file = gettext("cell {number}", { number: index + 1 });
    return findDefinitions(code, { file }).variables;
  });
  return [...findDefinitions(state.doc.toString()).variables, ...inherited.reverse().flat()];
}

export async function fetchRuntimeNames({ client, file }: Lookup, owner: string): Promise<Help[]> {
  return (await client.sendRequest("names", { file, owner }, NAMES_TIMEOUT_MS)) ?? [];
}

/** `parentPackage` is empty for the top level. Only the project's packages are searched. */
export async function fetchModuleNames(
  { client, project }: Lookup,
  parentPackage: string,
): Promise<string[]> {
  const ownNames = listProjectModules(project, parentPackage);
  if (parentPackage) return ownNames;
  const libraryNames = await client.sendRequest("modules", {}, MODULE_TIMEOUT_MS);
  return [...ownNames.filter((name) => `${name}.py` !== MAIN_FILE), ...(libraryNames ?? [])];
}

/** `path` is a dotted name that begins with a module, such as `math` or `datetime.date`. */
export async function fetchModuleMembers(
  { client, project }: Lookup,
  path: string,
): Promise<Help[]> {
  if (isProjectModule(project, path)) return listProjectMembers(project, path);
  return (await client.sendRequest("members", { path }, MODULE_TIMEOUT_MS)) ?? [];
}

/** The names that each `from module import *` defines. */
export async function fetchStarImports(lookup: Lookup): Promise<Help[]> {
  const { starModules } = parseImports(lookup.source, lookup.file ?? MAIN_FILE);
  return (await Promise.all(starModules.map((each) => fetchModuleMembers(lookup, each)))).flat();
}

const resolveName = ({ source, file }: Lookup, dottedName: string) =>
  resolveImportedName(dottedName, source, file ?? MAIN_FILE);

export async function fetchImportedHelp(lookup: Lookup, name: string): Promise<Help | undefined> {
  const [module, member] = splitLastName(resolveName(lookup, name) ?? name);
  const members = await (module ? fetchModuleMembers(lookup, module) : fetchStarImports(lookup));
  return members.find((each) => each.name === member && each.help);
}

/** The members of the imported class that `owner` is assigned an instance of. */
async function fetchInstanceMembers(lookup: Lookup, owner: string): Promise<Help[]> {
  const name = findConstructorName(owner, lookup.source);
  if (!name) return [];
  const path = resolveName(lookup, name);
  const { starModules } = parseImports(lookup.source, lookup.file ?? MAIN_FILE);
  const paths = path ? [path] : starModules.map((module) => `${module}.${name}`);
  return (await Promise.all(paths.map((each) => fetchModuleMembers(lookup, each)))).flat();
}

/** The names that may follow `owner.`. */
export async function fetchMembers(lookup: Lookup, owner: string): Promise<Help[]> {
  const { project, source } = lookup;
  const kind = inferObjectKind(owner, source);
  if (kind) return REFERENCE[kind];
  const path = resolveName(lookup, owner);
  const imported = path ? await fetchModuleMembers(lookup, path) : [];
  if (imported.length) return imported;
  const runtimeNames = owner ? await fetchRuntimeNames(lookup, owner) : [];
  // The text has the methods that were added since the run, and the object has inherited ones.
  const instanceMembers = await fetchInstanceMembers(lookup, owner);
  if (instanceMembers.length || runtimeNames.length) return [...instanceMembers, ...runtimeNames];
  // An unresolved owner is most likely one of the program's own objects.
  const { members } = findDefinitions(source);
  if (owner === "self") return members;
  return [...members, ...listOtherFilesMembers(project, lookup.file ?? MAIN_FILE)];
}
