import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { LabSession } from "../../session/lab-session";

export interface Workspace {
  session: LabSession;
  /** Contains the template's panes for `session`. */
  root: ParentNode;
}

export const WorkspaceContext = createContext<Workspace | null>(null);

export function useWorkspace(): Workspace {
  const workspace = useContext(WorkspaceContext);
  if (!workspace) throw new Error("useWorkspace() was called outside a WorkspaceContext provider");
  return workspace;
}

export function useSession(): LabSession {
  return useWorkspace().session;
}
