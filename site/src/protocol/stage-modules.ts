/** The top-level modules that Pyodide lacks and the site provides, each as its own download. */
import type { ModulePart, Runtime } from "./page-data";
import type { Project } from "./project";

const PART_PREFIX = "module:";
/** What each module imports in turn, so that the downloads can run in parallel. */
const DEPENDENCIES = new Map([["turtle", ["tkinter", "_turtle_adapter"]]]);

export const getModulePart = (name: string): ModulePart => `${PART_PREFIX}${name}`;

export const listModules = (runtime: Runtime): string[] =>
  Object.keys(runtime)
    .filter((part) => part.startsWith(PART_PREFIX))
    .map((part) => part.slice(PART_PREFIX.length));

export const addDependencies = (name: string): string[] => [
  name,
  ...(DEPENDENCIES.get(name) ?? []),
];

/** The members of `modules` that the text of `project` imports. Dynamic imports are not found. */
export function findImportedModules(project: Project, modules: string[]): string[] {
  const statements = Object.entries(project).flatMap(([path, content]) =>
    path.endsWith(".py") && typeof content === "string"
      ? (content.match(/(?<=^|[;:])[^\S\n]*(from[ \t]+\w+|import[ \t][\w \t,.]+)/gm) ?? [])
      : [],
  );
  const names = statements.flatMap((statement) => statement.match(/(?<![\w.]|\bas +)\w+/g) ?? []);
  const requiredNames = new Set(names.flatMap(addDependencies));
  return modules.filter((name) => requiredNames.has(name));
}
