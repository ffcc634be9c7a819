/** A project's zip also holds what the lab supplies, so that `framelab run DIR` can run it. */
import { selectWheels } from "../client/packages";
import type { Resources } from "../protocol/page-data";
import { getFile, isSameFile, omitFiles, type Project, STAGE_FILE } from "../protocol/project";
import { readProjectFiles } from "../storage/project-export";
import { importProject } from "../storage/project-import";
import type { Store } from "../storage/store";
import { readZip, writeZip } from "../storage/zip";
import type { Draft } from "./draft";
import type { createProjectFiles } from "./project-files";

export { ZipError } from "../storage/zip-errors";

const REQUIREMENTS_FILE = "requirements.txt";
/** The builder adds it to every list of wheels. */
const INSTALLER = "micropip";

interface Dependencies {
  lab: { resources: Resources };
  store: Store;
  draft: Draft;
  projectFiles: ReturnType<typeof createProjectFiles>;
}

/** Names of distributions are equal if this makes them so. */
const normalizeName = (name = "") => name.toLowerCase().replace(/[-_.]+/g, "-");

/** Pins each package that `project` gets from the site, unless its own requirements list it. */
function addRequirements(project: Project, resources: Resources): Project {
  const ownText = getFile(project, REQUIREMENTS_FILE) ?? "";
  if (typeof ownText !== "string") return project;
  const listedNames = [INSTALLER, ...(ownText.match(/^[\w.-]+/gm) ?? [])].map(normalizeName);
  const addedLines = selectWheels(resources, project)
    .map(({ name }) => name.split("-"))
    .filter(([distribution]) => !listedNames.includes(normalizeName(distribution)))
    .map(([distribution, version]) => `${distribution}==${version}\n`);
  if (addedLines.length === 0) return project;
  const text = ownText.replace(/(?<=[^\n])$/, "\n") + addedLines.join("");
  return { ...project, [REQUIREMENTS_FILE]: text };
}

export async function createProjectZip({ lab, store, projectFiles }: Dependencies): Promise<Blob> {
  const project = addRequirements(await projectFiles.createStandaloneProject(), lab.resources);
  return writeZip(await readProjectFiles(project, store.assets.load));
}

/** Leaves out the files that `createProjectZip` would add again. Throws `ZipError` or `ProjectError`. */
export async function readProjectZip(
  { lab, store, draft, projectFiles }: Dependencies,
  zip: File,
): Promise<{ project: Project; mainPath: string }> {
  const { files, mainPath } = await readZip(zip);
  const project = await importProject(store, files);
  const labPaths = projectFiles.labFiles.value.map(({ name }) => name);
  const hasLabFiles = labPaths.some((path) => Object.hasOwn(project, path));
  const standalone = hasLabFiles ? await projectFiles.createStandaloneProject() : {};
  const withRequirements = addRequirements(omitFiles(project, [REQUIREMENTS_FILE]), lab.resources);
  const suppliedFiles = [
    ...labPaths.map((path) => [path, getFile(standalone, path)] as const),
    [STAGE_FILE, draft.step.value.stage ?? undefined] as const,
    [REQUIREMENTS_FILE, getFile(withRequirements, REQUIREMENTS_FILE)] as const,
  ];
  const redundantPaths = suppliedFiles
    .filter(([path, file]) => isSameFile(file, getFile(project, path)))
    .map(([path]) => path);
  return { project: omitFiles(project, redundantPaths), mainPath };
}
