/** All state of one open lab. It reaches the browser only through `LabSessionOptions`. */
import { createEditorHandle } from "../editor/handle";
import type { Lab } from "../protocol/page-data";
import { parseFragment } from "../storage/fragment";
import type { Store } from "../storage/store";
import { createDisposer } from "../ui/disposer";
import { createCapture } from "./capture";
import { createDraft } from "./draft";
import type { SessionEnvironment } from "./environment";
import { createCodeFiles } from "./files";
import { createHandoff } from "./handoff";
import { createHangFlags } from "./hang-flags";
import { createStepExistsPredicate } from "./lab-steps";
import { createNavigation } from "./navigation";
import { createNextAction } from "./next-action";
import { createNotices } from "./notices";
import { createOutputLog } from "./output-log";
import { createPlayground } from "./playground";
import { createProgramStorage } from "./program-storage";
import { createProjectFiles } from "./project-files";
import { createRuns } from "./runs";
import { createSessionStage, type StageFactory } from "./stage";
import { createStageUsage } from "./stage-usage";

export interface LabSessionOptions {
  lab: Lab;
  /** The URL of the site's root, relative to the page. */
  siteUrl: string;
  /** Sessions may share it, so `dispose` leaves it open. */
  store: Store;
  /** Called once, synchronously. The session disposes the result. */
  createStage: StageFactory;
  environment: SessionEnvironment;
}

export type LabSession = ReturnType<typeof createLabSession>;

export function createLabSession({
  lab,
  siteUrl,
  store,
  createStage,
  environment,
}: LabSessionOptions) {
  const disposer = createDisposer();
  // The stage is created first, because its downloads are the critical path of start-up.
  const stage = createSessionStage(createStage, environment, disposer);
  const isEmbedded = parseFragment(environment.getFragment()).embed;
  const editor = createEditorHandle();
  const log = createOutputLog(disposer);
  const notices = createNotices(environment, disposer);
  const hangFlags = createHangFlags(store);
  const programStorage = createProgramStorage(store, disposer);
  const draft = createDraft({ lab, store, log, notices });
  const common = { lab, store, stage, draft, notices, environment };
  const runs = createRuns({ ...common, editor, log, hangFlags, programStorage });
  const handoff = createHandoff(common);
  const navigation = createNavigation({
    ...common,
    isEmbedded,
    runs,
    handoff,
    hangFlags,
    disposer,
  });
  const playground = createPlayground({ ...common, navigation, disposer });
  const projectFiles = createProjectFiles({ ...common, siteUrl });
  const files = createCodeFiles({ ...common, playground, projectFiles });

  disposer.add(
    // This also discards the verdict of a pending check.
    runs.clearRun,
    programStorage.writeFallbacks,
    environment.onPageHide(() => {
      hangFlags.handleAbandonedRun();
      programStorage.writeFallbacks();
    }),
  );

  return {
    lab,
    siteUrl,
    /** The compact view, for an iframe in a course page. */
    isEmbedded,
    store,
    stage,
    editor,
    log,
    notices,
    draft,
    runs,
    isStageUsed: createStageUsage({ ...common, runs, disposer }),
    handoff,
    navigation,
    nextAction: createNextAction({ lab, store, draft, runs, log }),
    playground,
    projectFiles,
    files,
    capture: createCapture({ ...common, runs, files }),
    stepExists: createStepExistsPredicate(lab),
    /** Opens the step that the fragment names, and requests its first run. Call it once. */
    async start(): Promise<void> {
      await programStorage.openStorage(draft.stepRef.value).getPendingLoad();
      if (!disposer.isDisposed) await navigation.start();
    },
    /** Removes the stage, and every listener, effect and timer of the session. */
    dispose: disposer.dispose,
  };
}
