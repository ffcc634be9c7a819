/** Updates the running program to the editor's project, after a tweak and in live mode. */
import { getFile, isSameFile, type Project } from "../../protocol/project";
import type { ToolClient } from "./client";
import { coalesceCalls } from "./coalesce";
import type { Inspector } from "./inspector";
import type { Tools } from "./state";

/** Gives each new run the time to draw. */
const MIN_RUN_INTERVAL_MS = 80;
/** The callback that reads a tweaked value may be on a slow timer, or may never be called. */
const TWEAK_TIMEOUT_MS = 2500;

function findChangedPaths(oldProject: Project, newProject: Project): string[] {
  return Object.keys({ ...oldProject, ...newProject }).filter(
    (path) => !isSameFile(getFile(oldProject, path), getFile(newProject, path)),
  );
}

function getPythonFiles(project: Project, paths: string[]): { file: string; code: string }[] {
  return paths.flatMap((file) => {
    const code = getFile(project, file);
    return file.endsWith(".py") && typeof code === "string" ? { file, code } : [];
  });
}

/** The returned function ignores an edit with a syntax error, so the last valid run continues. */
export function createRerun(tools: Tools, client: ToolClient, inspector: Inspector): () => void {
  const { draft, runs, stage } = tools.session;
  return coalesceCalls(async () => {
    const project = draft.project.value;
    const run = runs.currentRun.value;
    const runningProject = run?.program.project ?? {};
    const isOwnCode = draft.sharedProject.value === null;
    const changedPaths = findChangedPaths(runningProject, project);
    // Shared code, and code that hung, start only from the Run button.
    if (runs.autorunBlocker.value || runs.isChecking.value || !changedPaths.length) return;
    tools.selectedEntryId.value = null;
    const [tweak] = changedPaths.length === 1 ? getPythonFiles(project, changedPaths) : [];
    if (tweak && (await client.sendRequest("tweak", tweak, TWEAK_TIMEOUT_MS))) {
      if (run) run.program.project = project;
      return;
    }
    // The editor may have changed while the response was awaited.
    const latestProject = draft.project.value;
    const editedFiles = getPythonFiles(
      latestProject,
      findChangedPaths(runningProject, latestProject),
    );
    const syntax = await Promise.all(editedFiles.map((each) => client.sendRequest("syntax", each)));
    const isStale =
      runs.currentRun.value !== run ||
      isOwnCode !== (draft.sharedProject.value === null) ||
      !tools.isOpen.value;
    if (syntax.some((response) => !response || response.error) || isStale) return;
    const paused = stage.status.value === "paused";
    const settings = { ...inspector.stageSettings.value, drawImmediately: !paused };
    runs.runFromTool({ project: latestProject, paused, tools: settings });
    await new Promise((resolve) => setTimeout(resolve, MIN_RUN_INTERVAL_MS));
  });
}
