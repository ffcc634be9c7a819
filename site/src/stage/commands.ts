/** Executes the page's commands in order. */
import { CELLS_MODULE } from "../protocol/cells";
import type { Command, Job } from "../protocol/messages";
import { hasIrreversibleChanges } from "./bridge/side-effects";
import { loadProject } from "./dom/assets";
import { captureScreenshot, recordVideo } from "./dom/capture";
import { preloadImages } from "./dom/files";
import { dispatchKey } from "./dom/keys";
import { waitForIframeResize } from "./dom/window-size";
import { allowFileReports } from "./dom/working-directory";
import { beginRun, sendMessage, sendReport } from "./platform/channel";
import { reportCrash, setProjectPaths } from "./platform/crashes";
import { loadLibrary } from "./platform/deferred-library";
import { loadImportedModules, loadModules } from "./platform/deferred-modules";
import { exceedsHeapLimit } from "./platform/heap";
import { python } from "./platform/python";
import { canSwitchStacks } from "./platform/stack-switching";
import { requestTask, runOnNewStack, waitForStacksToUnwind } from "./scheduling/frame-loop";
import { isImporting, yieldToEventLoop } from "./scheduling/yielding";

const STOP_COMMAND = JSON.stringify({ type: "stop" });

let commandQueue: Promise<unknown> = Promise.resolve();
let hasRun = false;

async function startJob(run: number, job: Job): Promise<void> {
  allowFileReports(false);
  python.handleCommand(STOP_COMMAND);
  await waitForStacksToUnwind();
  if (
    hasRun &&
    (hasIrreversibleChanges() || exceedsHeapLimit() || python.hasIrreversibleChanges())
  ) {
    return sendMessage({ type: "restart-required", run });
  }
  hasRun = true;
  job.program.project = await loadProject(run, job.program.project);
  setProjectPaths(Object.keys(job.program.project));
  await waitForIframeResize();
  beginRun(run, job.type !== "run");
  if (job.type !== "run" || job.program.tools) await loadLibrary();
  if (job.type !== "run" || !canSwitchStacks) await loadImportedModules(job.program.project);
  if (job.program.cells) await loadModules([CELLS_MODULE]);
  if (job.type !== "run" && !canSwitchStacks) await preloadImages();
  allowFileReports(job.type !== "check");
  if (job.type === "run") {
    python.handleCommand(JSON.stringify(job));
    requestTask();
  } else {
    runOnNewStack(python.runVirtualJob, JSON.stringify(job));
  }
}

async function sendCapture(capture: Promise<Blob | null>): Promise<void> {
  // Reading a tainted canvas throws.
  sendReport({ type: "capture", blob: await capture.catch(() => null) });
}

/** Completion imports the module whose members it lists, and cannot wait for a download. */
async function loadRequestedModule(request: object): Promise<void> {
  if ("path" in request) await loadModules(String(request.path).split(".", 1));
}

async function executeCommand(run: number, command: Command): Promise<void> {
  if ("program" in command) {
    const isFirstJob = !hasRun;
    return startJob(run, command).catch((error) =>
      isFirstJob ? reportCrash(error) : sendMessage({ type: "restart-required", run }),
    );
  }
  if (command.type === "key") dispatchKey(command.down, { key: command.key, code: command.code });
  else if (command.type === "screenshot") sendCapture(captureScreenshot(command.maxLength));
  else if (command.type === "record") sendCapture(recordVideo(command.seconds));
  else {
    if (command.type === "tool") {
      await loadLibrary();
      await loadRequestedModule(command.request);
      while (isImporting()) await yieldToEventLoop();
    }
    if (command.type === "continue-cells" && !canSwitchStacks) {
      await loadImportedModules(command.project);
    }
    python.handleCommand(JSON.stringify(command));
    requestTask();
  }
}

export function enqueueCommand(run: number, command: Command): void {
  commandQueue = commandQueue.then(() => executeCommand(run, command)).catch(reportCrash);
}

export function watchVisibility(): void {
  const updateHidden = () => {
    python.setHidden(document.hidden);
    requestTask();
  };
  document.addEventListener("visibilitychange", updateHidden);
  if (document.hidden) updateHidden();
}
