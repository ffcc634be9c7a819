/** The page's client for the stage. It submits jobs, and replaces an iframe that fails. */

import { gettext } from "../i18n";
import { CELLS_MODULE } from "../protocol/cells";
import type {
  Command,
  FromStage,
  Job,
  Problem,
  Program,
  Report,
  Verdict,
} from "../protocol/messages";
import type { Download } from "../protocol/page-data";
import { MAIN_FILE, type Project, STAGE_FILE } from "../protocol/project";
import { getModulePart } from "../protocol/stage-modules";
import { type LoadAsset, loadRequestedAssets } from "./assets";
import { type DownloadEvent, Downloads } from "./downloads";
import { StageIframe, type StageSetup } from "./iframe";
import { createBootFailure, LoadError } from "./load-failure";
import { selectWheels } from "./packages";
import { Viewport } from "./viewport";
import { Watchdog } from "./watchdog";

type RestartCause = "hung" | "crashed" | "navigated";

export type StageEvent =
  | Exclude<Report, { type: "size" | "verdict" | "capture" }>
  | DownloadEvent
  | { type: "ready" }
  | { type: "replaced"; cause: RestartCause }
  /** The run has lasted `RESPONSIVE_AFTER_MS`, or has ended, without hanging. */
  | { type: "responsive" };

interface PendingJob {
  id: number;
  job: Job;
  /** The iframe that the job was sent to, at time `sentAt`. */
  iframe?: StageIframe;
  sentAt: number;
  /** A pong has arrived since, so any later hang is caused by this job. */
  hasStarted: boolean;
  isResponsive: boolean;
  isRetry?: boolean;
  resolveVerdict?: (verdict: Verdict) => void;
}

const RESPONSIVE_AFTER_MS = 1000;
const IFRAME_LOAD_TIMEOUT_MS = 3000;
const STOPPED_VERDICT: Verdict = {
  code: "stopped",
  parameters: {},
  message: gettext("The check was stopped."),
};
const createRestartProblem = (code: RestartCause, message: string, advice: string): Problem => ({
  ...{ kind: "error", file: MAIN_FILE, line: null, frames: [], parameters: {} },
  ...{ code, message, advice },
});
const HUNG_PROBLEM = createRestartProblem(
  "hung",
  gettext("The program stopped responding, so Python was started again."),
  gettext(
    "One step took too long to be interrupted, such as `sum(range(10**10))`. Try smaller numbers.",
  ),
);
const BOOT_TIMEOUT_MESSAGE = gettext("It stopped responding as it started.");
const NAVIGATED_PROBLEM = createRestartProblem(
  "navigated",
  gettext("The program tried to leave or reload its page, so Python was started again."),
  gettext("To start a game over, call a function that sets its variables back."),
);

function applyStageFile(job: Job): Job {
  const stage = job.program.project[STAGE_FILE];
  return typeof stage === "string" ? { ...job, program: { ...job.program, stage } } : job;
}

export class Stage {
  private readonly downloads: Downloads;
  private readonly viewport: Viewport;
  private readonly watchdog = new Watchdog(
    () => this.iframe.postMessage({ type: "ping" }),
    () => this.handleHang(),
  );
  /** The files whose progress `downloads` reports. */
  private readonly bootFiles: Download[] = [];
  /** What an iframe installs as it boots. */
  private wheels: Download[] = [];
  private iframe!: StageIframe;
  private state: "booting" | "ready" | "failed" | "disposed" = "booting";
  /** The kind of code that the current iframe has run. */
  private executedCode: "none" | "trusted" | "untrusted" = "none";
  private pendingJob: PendingJob | undefined;
  private lastJobId = 0;
  private iframeLoadTimer: ReturnType<typeof setTimeout> | undefined;
  private pendingCaptures: ((blob: Blob | null) => void)[] = [];

  constructor(
    container: HTMLElement,
    private readonly setup: StageSetup,
    private onEvent: (event: StageEvent) => void,
    private readonly loadAsset: LoadAsset = () => Promise.reject(),
  ) {
    this.downloads = new Downloads(setup.root, this.bootFiles, (event) => this.onEvent(event));
    this.setWheels(setup.resources.wheels);
    this.viewport = new Viewport(container, () => this.sendWindowSize());
    this.replaceIframe();
  }

  run(program: Program): void {
    this.submitJob({ type: "run", program });
  }

  check(program: Program, check: string): Promise<Verdict> {
    return new Promise((resolveVerdict) =>
      this.submitJob({ type: "check", program, check }, resolveVerdict),
    );
  }

  runFrames(program: Program, frames: number): Promise<Verdict> {
    return new Promise((resolveVerdict) =>
      this.submitJob({ type: "play", program, frames }, resolveVerdict),
    );
  }

  stop(): void {
    if (this.pendingJob?.iframe) {
      // Whichever job the stage may hang in, this one must not run again on its replacement.
      this.pendingJob.hasStarted = true;
      this.sendCommand({ type: "stop" });
      this.watchdog.pingWithShortTimeout();
    } else {
      this.endPendingJob(STOPPED_VERDICT);
    }
  }

  sendCommand(command: Exclude<Command, Job>): void {
    if (this.state === "ready") this.postCommand(this.lastJobId, command);
  }

  captureScreenshot(maxLength?: number): Promise<Blob | null> {
    return this.requestCapture({ type: "screenshot", maxLength });
  }

  recordVideo(seconds: number): Promise<Blob | null> {
    return this.requestCapture({ type: "record", seconds });
  }

  prefetchCellRunner(): void {
    this.downloads.getFile(this.setup.runtime[getModulePart(CELLS_MODULE)] as Download);
  }

  retryLoading(): void {
    if (this.state === "disposed") return;
    this.downloads.retryFailed();
    if (this.state === "failed") this.replaceIframe();
  }

  focus(): void {
    this.iframe.element.focus({ preventScroll: true });
  }

  /** Ends the pending job, and boots a new iframe. */
  restart(): void {
    this.endPendingJob(STOPPED_VERDICT);
    this.replaceIframe();
  }

  /**
   * Releases the iframe, the viewport, the downloads and all timers. A pending job resolves as
   * `stopped`, and so does any later one. No event is emitted from here on.
   */
  dispose(): void {
    this.state = "disposed";
    this.onEvent = () => {};
    this.closeIframe();
    this.endPendingJob(STOPPED_VERDICT);
    this.viewport.dispose();
    this.downloads.dispose();
  }

  /** Discards the iframe and its state. The pending job is sent to the new iframe. */
  private replaceIframe(loadTimeoutMs = IFRAME_LOAD_TIMEOUT_MS): void {
    // An event listener may have disposed of the stage.
    if (this.state === "disposed") return;
    const hadFocus = this.iframe && document.activeElement === this.iframe.element;
    this.closeIframe();
    this.state = "booting";
    this.executedCode = "none";
    const onNavigated = () => this.restartAfterFailure("navigated", NAVIGATED_PROBLEM);
    const onMessage = (message: FromStage) => this.handleMessage(message);
    this.iframe = new StageIframe(
      { ...this.setup, resources: { ...this.setup.resources, wheels: this.wheels } },
      this.downloads,
      this.needsNetwork(),
      onMessage,
      onNavigated,
    );
    this.viewport.attachIframe(this.iframe.element);
    this.watchdog.start();
    if (hadFocus) this.focus();
    // The browser may assign a new iframe to the hung process, before it kills that process.
    this.iframeLoadTimer = setTimeout(() => {
      if (this.iframe.hasLoaded) return;
      this.iframe.dispose();
      this.iframeLoadTimer = setTimeout(
        () => this.replaceIframe(2 * loadTimeoutMs),
        loadTimeoutMs / 2,
      );
    }, loadTimeoutMs);
  }

  private closeIframe(): void {
    this.watchdog.stop();
    clearTimeout(this.iframeLoadTimer);
    this.iframe?.dispose();
    for (const resolve of this.pendingCaptures.splice(0)) resolve(null);
    if (this.pendingJob) this.pendingJob.iframe = undefined;
  }

  private submitJob(job: Job, resolveVerdict?: PendingJob["resolveVerdict"]): void {
    if (this.state === "disposed") {
      resolveVerdict?.(STOPPED_VERDICT);
      return;
    }
    this.pendingJob?.resolveVerdict?.(STOPPED_VERDICT);
    this.downloads.prefetchModules(job.program.project, this.setup.runtime);
    const id = ++this.lastJobId;
    this.pendingJob = {
      id,
      job: applyStageFile(job),
      resolveVerdict,
      sentAt: 0,
      hasStarted: false,
      isResponsive: false,
    };
    const needsIsolation = job.program.untrusted ? this.executedCode !== "none" : false;
    const hasWrongPolicy = this.iframe.allowsNetwork !== this.needsNetwork();
    const hasWrongWheels = this.updateWheels(job.program.project);
    if (needsIsolation || hasWrongPolicy || hasWrongWheels || this.executedCode === "untrusted") {
      this.replaceIframe();
    } else {
      this.sendPendingJob();
    }
  }

  /** Returns whether `project` needs a new iframe, with other wheels. */
  private updateWheels(project: Project): boolean {
    const wheels = selectWheels(this.setup.resources, project);
    const hasAll = wheels.every(({ url }) => this.wheels.some((wheel) => wheel.url === url));
    // A wheel that is no longer needed is harmless once installed, but its download may be failing.
    if (hasAll && (this.state === "ready" || wheels.length === this.wheels.length)) return false;
    this.setWheels(wheels);
    this.downloads.retryFailed();
    return true;
  }

  private setWheels(wheels: Download[]): void {
    const { stage, module, wasm, library, catalog } = this.setup.runtime;
    const files = [stage, module, wasm, library, ...this.setup.resources.files, ...wheels];
    if (catalog) files.push(catalog);
    this.wheels = wheels;
    this.bootFiles.splice(0, this.bootFiles.length, ...files);
    for (const file of files) this.downloads.getFile(file);
  }

  private needsNetwork(): boolean {
    return this.setup.resources.network.length > 0 && !this.pendingJob?.job.program.untrusted;
  }

  private sendWindowSize(): void {
    if (this.state !== "ready") return;
    const { windowSize, minIframeSize } = this.viewport;
    this.iframe.postMessage({ type: "window-size", windowSize, minIframeSize });
  }

  private sendPendingJob(): void {
    const { pendingJob } = this;
    if (!pendingJob || this.state !== "ready") return;
    pendingJob.hasStarted = this.executedCode === "none";
    // The pong is sent before the new program can block the stage.
    if (!pendingJob.hasStarted) this.watchdog.pingWithShortTimeout();
    this.executedCode = pendingJob.job.program.untrusted ? "untrusted" : "trusted";
    pendingJob.iframe = this.iframe;
    pendingJob.sentAt = performance.now();
    this.postCommand(pendingJob.id, pendingJob.job);
  }

  /**
   * Starting a job clears the last run's errors, which gives their space back to the stage's pane.
   * The page renders that in a microtask, so the pane is measured later. All commands take the same
   * delay, which preserves their order.
   */
  private postCommand(run: number, command: Command): void {
    const { iframe } = this;
    const postNow = () => {
      if ("program" in command) {
        this.viewport.resetSize(command);
        this.sendWindowSize();
      }
      iframe.postMessage({ type: "command", run, command });
    };
    queueMicrotask(() => queueMicrotask(postNow));
  }

  private endPendingJob(verdict: Verdict): void {
    this.pendingJob?.resolveVerdict?.(verdict);
    this.pendingJob = undefined;
    this.onEvent({ type: "status", status: "stopped" });
  }

  private requestCapture(command: Exclude<Command, Job>): Promise<Blob | null> {
    if (this.state !== "ready") return Promise.resolve(null);
    this.sendCommand(command);
    return new Promise((resolve) => this.pendingCaptures.push(resolve));
  }

  private restartAfterFailure(cause: RestartCause, problem: Problem): void {
    // A job that was queued behind the hung one runs in the new iframe.
    const isQueued = cause === "hung" && this.pendingJob && !this.pendingJob.hasStarted;
    if (!isQueued) {
      this.onEvent({ type: "problem", problem });
      this.endPendingJob({ code: "aborted", parameters: {}, message: problem.message });
      this.onEvent({ type: "replaced", cause });
    }
    this.replaceIframe();
  }

  private handleHang(): void {
    if (this.state === "ready") this.restartAfterFailure("hung", HUNG_PROBLEM);
    else this.reportBootFailure(new LoadError("boot-timeout", BOOT_TIMEOUT_MESSAGE));
  }

  private reportBootFailure(error: LoadError): void {
    this.closeIframe();
    this.state = "failed";
    this.onEvent(createBootFailure(error));
  }

  private handleMessage(message: FromStage): void {
    const { pendingJob } = this;
    if (message.type === "ready" && this.state === "booting") {
      this.state = "ready";
      this.watchdog.handleReady();
      this.sendPendingJob();
      this.onEvent({ type: "ready" });
    } else if (message.type === "boot-failed" && this.state === "booting") {
      this.reportBootFailure(
        new LoadError("boot-failed", message.reason, { detail: message.reason }),
      );
    } else if (message.type === "pong" && this.watchdog.handlePong() && pendingJob?.iframe) {
      pendingJob.hasStarted = true;
      const elapsedMs = performance.now() - pendingJob.sentAt;
      if (elapsedMs > RESPONSIVE_AFTER_MS) this.markResponsive(pendingJob);
    } else if (message.type === "restart-required" && message.run === pendingJob?.id) {
      // A new iframe never requires a restart, so a program cannot force a second retry.
      if (pendingJob.isRetry) return;
      pendingJob.isRetry = true;
      this.replaceIframe();
    } else if (message.type === "needs-assets") {
      this.sendAssets(message.run === pendingJob?.id ? pendingJob : undefined, message.hashes);
    } else if (message.type === "crashed") {
      this.restartAfterFailure("crashed", message.problem);
    } else if (message.type === "report") {
      this.handleReport(message.run === pendingJob?.id ? pendingJob : undefined, message.report);
    }
  }

  /** The iframe waits for a response even if its job has been superseded. */
  private async sendAssets(pendingJob: PendingJob | undefined, hashes: string[]): Promise<void> {
    const { iframe } = this;
    const project = pendingJob?.job.program.project ?? {};
    const { contents, problems } = await loadRequestedAssets(project, hashes, this.loadAsset);
    if (pendingJob === this.pendingJob && iframe === this.iframe) {
      for (const problem of problems) this.onEvent({ type: "problem", problem });
    }
    iframe.postMessage({ type: "assets", contents });
  }

  private handleReport(pendingJob: PendingJob | undefined, report: Report): void {
    if (report.type === "capture") this.pendingCaptures.shift()?.(report.blob);
    // The editor requests syntax checks before any job exists.
    else if (report.type === "tool" && !this.pendingJob) this.onEvent(report);
    else if (!pendingJob) return;
    else if (report.type === "size") this.viewport.setContentSize(report.width, report.height);
    else if (report.type === "verdict") {
      this.markResponsive(pendingJob);
      pendingJob.resolveVerdict?.(report.verdict);
    } else {
      const hasEnded = report.type === "status" && /finished|stopped/.test(report.status);
      if (hasEnded) this.markResponsive(pendingJob);
      this.onEvent(report);
    }
  }

  private markResponsive(pendingJob: PendingJob): void {
    if (!pendingJob.isResponsive) this.onEvent({ type: "responsive" });
    pendingJob.isResponsive = true;
  }
}
