import { onTestFinished, vi } from "vitest";
import type { StageEvent } from "../../src/client/stage";
import type { Problem, Program, Verdict } from "../../src/protocol/messages";
import type { Lab, Step } from "../../src/protocol/page-data";
import type { SessionEnvironment } from "../../src/session/environment";
import { createLabSession } from "../../src/session/lab-session";
import type { StageClient } from "../../src/session/stage";
import { createTestStore } from "./store";

export const STARTER = "color = 'red'";
export const PASSED: Verdict = { code: "passed", parameters: {}, message: "" };

export function createProblem(fields: Partial<Problem> = {}): Problem {
  const defaults = {
    code: "exception",
    parameters: {},
    advice: "",
    file: "main.py",
    line: 1,
    frames: [],
  };
  return { ...defaults, kind: "error", message: "NameError", ...fields };
}

export function createStep(id: string, starter: string | null, check: string | null = null): Step {
  const defaults = {
    html: "",
    continues: false,
    hints: [],
    cells: [],
    questions: [],
    solution: null,
    stage: null,
  };
  return {
    ...defaults,
    id,
    title: id,
    starter: starter === null ? null : { "main.py": starter },
    check,
  };
}

function createLab(slug: string): Lab {
  return {
    slug,
    title: slug,
    summary: "",
    minutes: null,
    intro: "",
    steps: [
      createStep("paint-it", STARTER, "assert True"),
      createStep("think", null),
      createStep("play", "print('playing')"),
    ],
    resources: { files: [], wheels: [], network: [] },
    next: null,
  };
}

/** Records its programs. A check stays pending until the test calls `resolveCheck`. */
function createFakeStage(emitEvent: (event: StageEvent) => void) {
  const programs: Program[] = [];
  const checkResolvers: ((verdict: Verdict) => void)[] = [];
  const client = {
    run: (program: Program) => void programs.push(program),
    check: () => new Promise<Verdict>((resolve) => checkResolvers.push(resolve)),
    stop: vi.fn(),
    focus: vi.fn(),
    dispose: vi.fn(),
  } satisfies Partial<StageClient>;
  const resolveCheck = (verdict: Verdict) => checkResolvers.shift()?.(verdict);
  return { client, programs, emitEvent, resolveCheck };
}

function createFakeEnvironment(initialFragment: string) {
  let fragment = initialFragment;
  const listeners = new Map<() => unknown, string>();
  const createSubscriber = (type: string) => (listener: () => unknown) => {
    listeners.set(listener, type);
    return () => void listeners.delete(listener);
  };
  async function dispatchEvent(type: "hashchange" | "pagehide"): Promise<void> {
    const matching = [...listeners].filter(([, listenerType]) => listenerType === type);
    await Promise.all(matching.map(([listener]) => listener()));
  }
  const environment: SessionEnvironment = {
    getPageUrl: () => "https://labs.test/squares/",
    getFragment: () => fragment,
    replaceFragment(newFragment) {
      fragment = newFragment;
    },
    pushFragment(newFragment) {
      fragment = newFragment;
    },
    onFragmentChange: createSubscriber("hashchange"),
    onPageHide: createSubscriber("pagehide"),
    onFocusChange: createSubscriber("focus"),
    isOpenedBySamePage: () => false,
    hasAnchor: () => false,
    isStageFocused: () => false,
    prefersReducedMotion: () => false,
    reloadPage: vi.fn(),
    scrollToPane: vi.fn(),
    scrollToPaneOnNextFrame: vi.fn(),
    downloadFile: vi.fn(),
  };
  function navigateTo(newFragment: string): Promise<void> {
    fragment = newFragment;
    return dispatchEvent("hashchange");
  }
  return { environment, listeners, dispatchEvent, navigateTo };
}

/** Creates a session on a fake stage and environment, and disposes it when the test ends. */
export function createTestSession({
  slug = "squares",
  fragment = "",
  store = createTestStore(),
  labFields = {} as Partial<Lab>,
} = {}) {
  const page = createFakeEnvironment(fragment);
  let emitEvent: (event: StageEvent) => void;
  const stage = createFakeStage((event) => emitEvent(event));
  const session = createLabSession({
    lab: { ...createLab(slug), ...labFields },
    siteUrl: "../",
    store,
    environment: page.environment,
    createStage(onEvent) {
      emitEvent = onEvent;
      return stage.client as Partial<StageClient> as StageClient;
    },
  });
  onTestFinished(session.dispose);
  return { session, stage, page, store };
}

/** Also opens the fragment's step, and reports the stage as ready. */
export async function startTestSession(options?: Parameters<typeof createTestSession>[0]) {
  const context = createTestSession(options);
  await context.session.start();
  context.stage.emitEvent({ type: "ready" });
  return context;
}
