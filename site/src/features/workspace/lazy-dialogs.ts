/** Each dialog is a chunk that is loaded on first use. */
import type { LabSession } from "../../session/lab-session";

export const loadWorkDialog = () => import("../dialogs/work");

export function openWorkDialog({ notices, store, stepExists }: LabSession): void {
  notices.loadModule(loadWorkDialog(), (module) => module.showWorkDialog(store, stepExists));
}

export function openShareDialog(session: LabSession): void {
  session.notices.loadModule(import("../dialogs/share"), (module) =>
    module.showShareDialog(session),
  );
}

export function openHistoryDialog(session: LabSession): void {
  session.notices.loadModule(import("../dialogs/history"), (module) =>
    module.showHistoryDialog(session),
  );
}

export function openStepsDialog(session: LabSession): void {
  session.notices.loadModule(import("../dialogs/steps"), (module) =>
    module.showStepsDialog(session),
  );
}

export function openFinishDialog(session: LabSession): void {
  session.notices.loadModule(import("../dialogs/finish"), (module) =>
    module.showFinishDialog(session),
  );
}

export function openSolutionDialog(session: LabSession): void {
  session.notices.loadModule(import("../dialogs/compare"), (module) =>
    module.showSolutionDialog(session),
  );
}

export function openNewStarterDialog(session: LabSession): void {
  session.notices.loadModule(import("../dialogs/compare"), (module) =>
    module.showNewStarterDialog(session),
  );
}
