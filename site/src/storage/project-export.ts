import { listPaths, type Project } from "../protocol/project";
import type { AssetStore } from "./assets";
import { ProjectError } from "./project-errors";
import type { IncomingFile } from "./project-import";

/** The content of every file of `project`, with main.py first. Throws `ProjectError`. */
export function readProjectFiles(
  project: Project,
  loadAsset: AssetStore["load"],
): Promise<IncomingFile[]> {
  return Promise.all(
    listPaths(project).map(async (path) => {
      const file = project[path] ?? "";
      if (typeof file === "string") return { path, content: new Blob([file]) };
      const content = await loadAsset(file.hash).catch(() => {
        throw new ProjectError("file-unreadable", { path });
      });
      return { path, content };
    }),
  );
}
