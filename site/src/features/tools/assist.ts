/** The lazy chunk with the editor's completion, hover help, syntax errors and breakpoints. */
import type { ToolClient } from "./client";
import { createBreakpointGutter, followFileChanges } from "./editor/breakpoints";
import { createSyntaxLinter } from "./editor/syntax";
import { createCompletion } from "./help/completion";
import { createHoverHelp } from "./help/hover";
import type { Tools } from "./state";

export { createToolClient } from "./client";

/** Returns the function that removes the extensions from the editor. */
export function installAssist(tools: Tools, client: ToolClient): () => void {
  const { draft, editor, notices } = tools.session;
  const stopFollowing = followFileChanges(tools);
  const extensions = [
    createCompletion({ client, project: draft.project, target: "editor" }),
    createHoverHelp(client, draft.project, notices.announce),
    createSyntaxLinter(client),
  ];
  const removeExtension = editor.addExtension([extensions, createBreakpointGutter(tools)]);
  editor.cellExtensions.value = extensions;
  return () => {
    stopFollowing();
    removeExtension();
    editor.cellExtensions.value = [];
  };
}
