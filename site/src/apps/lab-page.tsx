/** Connects a session to the panes of the template lab.html. */
import { effect } from "@preact/signals";
import { render, type VNode } from "preact";
import { Stage } from "../client/stage";
import { WrittenFilesBar } from "../features/files/WrittenFilesBar";
import { Lesson } from "../features/lesson/Lesson";
import { DeferredInPlayView } from "../features/play/DeferredInPlayView";
import { PlayBar } from "../features/play/PlayBar";
import { PlayOverlay } from "../features/play/PlayOverlay";
import { installThumbnails } from "../features/playground/thumbnails";
import { createTools } from "../features/tools/state";
import { ToolsBar } from "../features/tools/ToolsBar";
import { createBrowserEnvironment } from "../features/workspace/browser-environment";
import { CaptureButtons } from "../features/workspace/CaptureButtons";
import { CodePane } from "../features/workspace/CodePane";
import { WorkspaceContext } from "../features/workspace/context";
import { Header, SkipToCode } from "../features/workspace/Header";
import { PageNotices } from "../features/workspace/Notices";
import { Output } from "../features/workspace/Output";
import { Splitter } from "../features/workspace/Splitter";
import { StageStatus } from "../features/workspace/StageStatus";
import { installShortcuts } from "../features/workspace/shortcuts";
import { TouchKeys } from "../features/workspace/TouchKeys";
import { installWorkGuards } from "../features/workspace/work-guards";
import type { Lab, LabPageData } from "../protocol/page-data";
import { createLabSession, type LabSession } from "../session/lab-session";
import { getFirstStep } from "../session/lab-steps";
import type { Store } from "../storage/store";
import { createDisposer, type Dispose } from "../ui/disposer";
import { getElement, getOpenDialog } from "../ui/dom";

function hasLesson(lab: Lab): boolean {
  const { html, hints, solution } = getFirstStep(lab);
  return lab.steps.length > 1 || Boolean(lab.intro || html || hints.length || solution);
}

/** Sets the attributes of `root` by which the style sheets select a layout. */
function syncLayout(
  root: HTMLElement,
  { lab, isEmbedded, isStageUsed, draft, navigation, stage }: LabSession,
): Dispose {
  const codeView = hasLesson(lab) && !isEmbedded ? "lesson" : "code";
  const disposeEffect = effect(() => {
    const proseView = draft.step.value.cells.length ? "cells" : "reading";
    if (navigation.isPlayView.value) root.dataset.view = "play";
    else root.dataset.view = draft.isReadingStep.value ? proseView : codeView;
    // The stage's pane has the Retry button.
    const isStageShown = isStageUsed.value || stage.loading.value.type === "load-failed";
    root.dataset.stage = isStageShown ? "shown" : "hidden";
    getElement("stage", root).inert = !isStageShown;
  });
  root.classList.toggle("embedded", isEmbedded);
  return () => {
    disposeEffect();
    delete root.dataset.view;
    delete root.dataset.stage;
    root.classList.remove("embedded");
  };
}

/** Names the playground's project in the tab, in bookmarks and in the browser's history. */
function syncTitle({ playground }: LabSession): Dispose {
  const pageTitle = document.title;
  return effect(() => {
    document.title = [playground.projectName.value, pageTitle].filter(Boolean).join(" · ");
    return () => {
      document.title = pageTitle;
    };
  });
}

function renderPanes(root: HTMLElement, session: LabSession): Dispose {
  const tools = createTools(session, root, {
    loadAssist: () => import("../features/tools/assist"),
    loadDrawer: () => import("../features/tools/drawer"),
  });
  const slots: Record<string, VNode> = {
    skip: <SkipToCode />,
    header: <Header />,
    notices: <PageNotices />,
    lesson: <Lesson />,
    code: (
      <DeferredInPlayView>
        <CodePane onEditorInteraction={() => tools.loadEditorAssist()} />
      </DeferredInPlayView>
    ),
    play: <PlayBar />,
    status: <StageStatus />,
    "tools-bar": <ToolsBar tools={tools} />,
    capture: <CaptureButtons />,
    cover: <PlayOverlay />,
    keys: <TouchKeys />,
    output: <Output />,
    "written-files": <WrittenFilesBar />,
    "split-lesson": <Splitter pane="lesson" />,
    "split-result": <Splitter pane="result" />,
    "split-output": <Splitter pane="output" />,
  };
  const workspace = { session, root };
  const disposer = createDisposer();
  for (const [name, content] of Object.entries(slots)) {
    const slot = getElement(name, root);
    render(
      <WorkspaceContext.Provider value={workspace}>{content}</WorkspaceContext.Provider>,
      slot,
    );
    disposer.add(() => render(null, slot));
  }
  disposer.listen(getElement("lesson", root), "focusin", ({ target }) => {
    if ((target as Element).closest(".cm-editor")) tools.loadEditorAssist();
  });
  // The tools are disposed first, as their drawer is mounted inside the code pane.
  disposer.add(
    () => tools.dispose(),
    () => getOpenDialog()?.close(),
  );
  return disposer.dispose;
}

/**
 * Starts the stage's downloads, requests the first run, and then renders the panes in `root`.
 * The returned function empties them, so that another lab can be mounted there.
 */
export function mountLabPage(root: HTMLElement, pageData: LabPageData, store: Store): Dispose {
  const { root: siteUrl, runtime, lab } = pageData;
  const stageSetup = { root: siteUrl, runtime, resources: lab.resources };
  const session = createLabSession({
    lab,
    siteUrl,
    store,
    createStage: (onEvent) =>
      new Stage(getElement("stage", root), stageSetup, onEvent, store.assets.load),
    environment: createBrowserEnvironment(root),
  });
  const disposer = createDisposer();
  disposer.add(session.dispose);
  session.start().then(() => {
    if (disposer.isDisposed) return;
    disposer.add(
      syncLayout(root, session),
      renderPanes(root, session),
      installShortcuts(session),
      installWorkGuards(session),
    );
    if (session.playground.isOpen) disposer.add(syncTitle(session), installThumbnails(session));
  });
  return disposer.dispose;
}
