/** Lets the command line run programs and checks through WebDriver. Built sites do not include it. */
import type { StageSetup } from "../client/iframe";
import { Stage, type StageEvent } from "../client/stage";
import type { Problem, Program, Verdict } from "../protocol/messages";

/** Why a job ended without the stage's own result. py_src/framelab/headless/outcome.py reads it. */
type Failure = "hung" | "stage-crashed" | "load-failed" | "timeout";

interface CellOutcome {
  state: Extract<StageEvent, { type: "cell" }>["state"];
  has_read_input: boolean;
  /** Those that were reported while it was the last cell to have started. */
  problems: Problem[];
}

interface Outcome {
  /** By index, each cell that has started. */
  cells: CellOutcome[];
  output: string;
  problems: Problem[];
  verdict: Verdict | null;
  /** A PNG, as a data URL. */
  screenshot_url: string | null;
  failure: Failure | null;
}

const MAX_OUTPUT_CHARACTERS = 10_000_000;
const MAX_PROBLEMS = 100;
const CHECK_TIMEOUT_MS = 60_000;

const container = document.body.appendChild(document.createElement("div"));
container.style.cssText = "width: 600px; height: 600px";

let stage: Stage;
let currentSetupJson = "";
let loading = Promise.withResolvers<void>();
let outcome = createOutcome();

function createOutcome(): Outcome {
  return {
    cells: [],
    output: "",
    problems: [],
    verdict: null,
    screenshot_url: null,
    failure: null,
  };
}

function appendOutput(text: string): void {
  if (outcome.output.length < MAX_OUTPUT_CHARACTERS) outcome.output += text;
}

function handleStageEvent(event: StageEvent): void {
  if (event.type === "ready") loading.resolve();
  if (event.type === "load-failed") {
    loading.reject(new Error(`${event.file} did not load. ${event.reason}`));
    outcome.failure = "load-failed";
    stage.stop();
  }
  if (event.type === "replaced" && event.cause === "hung") outcome.failure = "hung";
  if (event.type === "replaced" && event.cause === "crashed") outcome.failure = "stage-crashed";
  if (event.type === "output") appendOutput(event.text);
  if (event.type === "display") appendOutput(`[${event.format}: ${event.description}]\n`);
  if (event.type === "cell") {
    const { index, state, hasReadInput = false } = event;
    const problems = outcome.cells[index]?.problems ?? [];
    outcome.cells[index] = { state, has_read_input: hasReadInput, problems };
  }
  if (event.type === "problem") outcome.cells.at(-1)?.problems.push(event.problem);
  if (event.type === "problem" && outcome.problems.length < MAX_PROBLEMS) {
    outcome.problems.push(event.problem);
  }
}

/** py_src/framelab/headless/project_transfer.py serves the current job's assets. */
async function loadAsset(hash: string): Promise<Blob> {
  const response = await fetch(`project-assets/${hash}`);
  if (!response.ok) throw new Error(`The asset ${hash} has status ${response.status}.`);
  return response.blob();
}

function readAsDataUrl(blob: Blob): Promise<string> {
  const reader = new FileReader();
  reader.readAsDataURL(blob);
  return new Promise((resolve) =>
    reader.addEventListener("load", () => resolve(`${reader.result}`)),
  );
}

async function collectOutcome(
  job: () => Promise<Verdict | null>,
  takesScreenshot: boolean,
): Promise<Outcome> {
  outcome = createOutcome();
  outcome.verdict = await job();
  const blob = takesScreenshot ? await stage.captureScreenshot() : null;
  return { ...outcome, screenshot_url: blob && (await readAsDataUrl(blob)) };
}

async function checkWithTimeout(program: Program, check: string): Promise<Verdict> {
  const timeout = Promise.withResolvers<Verdict>();
  const timer = setTimeout(() => {
    outcome.failure = "timeout";
    timeout.resolve({
      code: "aborted",
      parameters: {},
      message: `The check took over ${CHECK_TIMEOUT_MS / 1000} seconds.`,
    });
    stage.restart();
  }, CHECK_TIMEOUT_MS);
  return Promise.race([timeout.promise, stage.check(program, check)]).finally(() =>
    clearTimeout(timer),
  );
}

const framelab = {
  open(setup: StageSetup): Promise<void> {
    loading = Promise.withResolvers();
    if (JSON.stringify(setup) === currentSetupJson) {
      stage.restart();
    } else {
      stage?.dispose();
      stage = new Stage(container, setup, handleStageEvent, loadAsset);
      currentSetupJson = JSON.stringify(setup);
    }
    return loading.promise;
  },
  play: (program: Program, frames: number, takesScreenshot: boolean) =>
    collectOutcome(() => stage.runFrames(program, frames).then(() => null), takesScreenshot),
  check: (program: Program, check: string, takesScreenshot: boolean) =>
    collectOutcome(() => checkWithTimeout(program, check), takesScreenshot),
};

Object.assign(window, { framelab });
