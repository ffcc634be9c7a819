/** Selects the wheels that a project needs. */
import type { Download, Resources } from "../protocol/page-data";
import type { Project } from "../protocol/project";
import { findImportedModules } from "../protocol/stage-modules";

/** The lab's own wheels, and those of each optional package that `project` imports. */
export function selectWheels(resources: Resources, project: Project): Download[] {
  const { wheels, optionalPackages = [] } = resources;
  if (!optionalPackages.length) return wheels;
  const candidates = optionalPackages
    .flatMap(({ importNames }) => importNames)
    .filter((name) => !(`${name}.py` in project || `${name}/__init__.py` in project));
  const importedNames = findImportedModules(project, candidates);
  const optionalWheels = optionalPackages
    .filter(({ importNames }) => importNames.some((name) => importedNames.includes(name)))
    .flatMap((each) => each.wheels);
  return [...new Map([...wheels, ...optionalWheels].map((wheel) => [wheel.url, wheel])).values()];
}
