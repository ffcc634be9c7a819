/** Requests each of the site's own top-level modules, such as `tkinter`, when it is first needed. */
import type { Project } from "../../protocol/project";
import { addDependencies, findImportedModules } from "../../protocol/stage-modules";
import { sendMessage } from "./channel";

/** For each module, settles when its archive is in Python's file system. */
const installations = new Map<string, Promise<void>>();

export function registerModule(name: string, installation: Promise<void>): void {
  installations.set(name, installation);
}

export const listModuleNames = (): string[] => [...installations.keys()];

/** The page sends each module to an iframe once, however often it is requested. */
export async function loadModules(names: string[]): Promise<void> {
  const requiredNames = names.flatMap(addDependencies).filter((name) => installations.has(name));
  for (const name of requiredNames) sendMessage({ type: "needs-module", name });
  await Promise.all(requiredNames.map((name) => installations.get(name)));
}

export const loadImportedModules = (project: Project): Promise<void> =>
  loadModules(findImportedModules(project, listModuleNames()));
