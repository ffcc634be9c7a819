/** Keeps the current step or playground project, and the view, in sync with the URL's fragment. */
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import type { Lab, Step } from "../protocol/page-data";
import type { Project } from "../protocol/project";
import { formatFragment, parseFragment, type Route } from "../storage/fragment";
import { PLAYGROUND_SLUG } from "../storage/playground";
import { decodeProject, encodeProject } from "../storage/project-link";
import type { Store } from "../storage/store";
import type { Dispose, Disposer } from "../ui/disposer";
import type { Draft } from "./draft";
import type { SessionEnvironment } from "./environment";
import { reportFailure } from "./failures";
import type { Handoff } from "./handoff";
import type { HangFlags } from "./hang-flags";
import type { Notices } from "./notices";
import type { Runs } from "./runs";
import { resolveStep } from "./step-resolution";

/** Browsers limit the rate of `history.replaceState` calls. */
const FRAGMENT_DEBOUNCE_MS = 300;
const WITHOUT_SHARED_PROJECT = { encodedCode: null, name: null };

interface Dependencies {
  lab: Lab;
  store: Store;
  isEmbedded: boolean;
  draft: Draft;
  runs: Runs;
  handoff: Handoff;
  hangFlags: HangFlags;
  notices: Notices;
  environment: SessionEnvironment;
  disposer: Disposer;
}

export type Navigation = ReturnType<typeof createNavigation>;

export function createNavigation(dependencies: Dependencies) {
  const { lab, store, isEmbedded, draft, runs, handoff, hangFlags } = dependencies;
  const { notices, environment, disposer } = dependencies;
  /** Incremented whenever a step is opened, which resets the editor and the lesson. */
  const visitCount = signal(0);
  /** What is open. Unlike the fragment, it always names the step. */
  const openRoute = signal<Route>(parseFragment(""));

  const readRoute = (): Route => ({
    ...parseFragment(environment.getFragment()),
    embed: isEmbedded,
  });

  function replaceFragment(route: Route): void {
    environment.replaceFragment(formatFragment(route));
  }

  function isCurrentFragment(fragment: string): boolean {
    return !disposer.isDisposed && environment.getFragment() === fragment;
  }

  function openStep(step: Step, sharedProject: Project | null, route: Route): void {
    batch(() => {
      const hadRun = runs.currentRun.value !== null;
      runs.clearRun();
      draft.step.value = step;
      draft.sharedProject.value = sharedProject;
      openRoute.value = { ...route, step: step.id };
      notices.dismissNotice();
      visitCount.value++;
      if (sharedProject !== null) runs.autorunBlocker.value = "shared";
      else if (hangFlags.hasFlag(draft.stepRef.value)) runs.autorunBlocker.value = "hung";
      if (!runs.autorunBlocker.value && !draft.isReadingStep.value) runs.runAutomatically();
      else if (hadRun) runs.stopRun();
    });
  }

  function isViewChange({ step, encodedCode, play }: Route): boolean {
    const current = openRoute.value;
    const isSameProject = step === current.step && encodedCode === current.encodedCode;
    return visitCount.value > 0 && isSameProject && play !== current.play;
  }

  /** The code view keeps the run. The play view starts the student's own project afresh. */
  function changeView(route: Route): void {
    openRoute.value = route;
    const canAutorun = draft.sharedProject.value === null && !runs.autorunBlocker.value;
    if (route.play && canAutorun && !draft.isReadingStep.value) runs.runAutomatically();
  }

  function openOwnProject(route: Route): void {
    const { step, fallbackText } = resolveStep(lab, store, route.step, false);
    // The fragment may name an anchor in the lesson's prose.
    if (fallbackText && visitCount.value > 0 && environment.hasAnchor(route.step)) return;
    // The play view of another project would pass for the one that was requested.
    const play = route.play && !fallbackText;
    openStep(step, null, { ...route, ...WITHOUT_SHARED_PROJECT, play });
    // The last opened project changes, so Back and reload need its id.
    if (lab.slug === PLAYGROUND_SLUG && step.id !== route.step) replaceFragment(openRoute.value);
    if (fallbackText) notices.showNotice({ text: fallbackText });
  }

  async function openSharedProject(route: Route, encodedCode: string): Promise<void> {
    const fragment = environment.getFragment();
    const { step, fallbackText } = resolveStep(lab, store, route.step, true);
    try {
      const project = await decodeProject(store, encodedCode);
      if (!isCurrentFragment(fragment)) return;
      openStep(step, project, route);
      if (fallbackText) notices.showWarning(fallbackText);
    } catch (error) {
      if (!isCurrentFragment(fragment)) return;
      openOwnProject({ ...route, step: step.id, play: false });
      reportFailure(notices, error);
    }
  }

  async function openFragment(): Promise<void> {
    const route = readRoute();
    if (isViewChange(route)) changeView(route);
    else if (route.encodedCode === null) openOwnProject(route);
    else await openSharedProject(route, route.encodedCode);
  }

  async function handleFragment(): Promise<void> {
    const { encodedWork, ...rest } = readRoute();
    if (encodedWork === null) return openFragment();
    const route = { ...rest, encodedWork: null };
    // The work is removed from the URL first, so that it is neither merged twice nor shared with it.
    replaceFragment(route);
    const fragment = environment.getFragment();
    const received = await handoff.receiveWork(encodedWork, route.step, visitCount.value === 0);
    if (disposer.isDisposed) return;
    if (isCurrentFragment(fragment)) {
      const encodedCode = route.encodedCode ?? received.encodedCode ?? null;
      replaceFragment({ ...route, step: received.stepId ?? route.step, encodedCode });
    }
    await openFragment();
    const stepNotice = notices.currentNotice.value;
    notices.showNotice({
      text: [received.notice.text, stepNotice?.text].filter(Boolean).join(" "),
      isWarning: received.notice.isWarning || stepNotice?.isWarning,
    });
  }

  /** Edits to shared code are not a draft. They are written to the URL, so that a reload shows them. */
  function syncSharedProjectToFragment(): Dispose {
    let latest: { visitCount: number; project: Project | null } = { visitCount: 0, project: null };
    return effect(() => {
      const state = { visitCount: visitCount.value, project: draft.sharedProject.value };
      const isEdit = state.visitCount === latest.visitCount && state.project !== latest.project;
      latest = state;
      if (!isEdit) return;
      const updateRoute = (change: Partial<Route>) => {
        if (latest !== state || disposer.isDisposed) return;
        openRoute.value = { ...openRoute.value, step: draft.step.value.id, ...change };
        replaceFragment(openRoute.value);
      };
      const { project } = state;
      if (project === null) return untracked(() => updateRoute(WITHOUT_SHARED_PROJECT));
      // A project that exceeds a link's size limit leaves the URL unchanged.
      const writeProject = () =>
        encodeProject(project, store.assets.load).then(
          (encodedCode) => updateRoute({ encodedCode }),
          () => {},
        );
      const timer = setTimeout(writeProject, FRAGMENT_DEBOUNCE_MS);
      return () => clearTimeout(timer);
    });
  }

  return {
    visitCount,
    isPlayView: computed(() => openRoute.value.play && !draft.isReadingStep.value),
    /** The name in the open link. It is untrusted. */
    sharedName: computed(() => openRoute.value.name),
    getStepHref: (step: Pick<Step, "id">) => formatFragment({ step: step.id, embed: isEmbedded }),
    /** The fragment of the open project, in the play view or with its code. */
    getViewHref: ({ play }: Pick<Route, "play">) => formatFragment({ ...openRoute.value, play }),
    /** Opens a step or playground project. `replace` adds no entry to the history. */
    goToStep(id: string, { replace = false } = {}): void {
      const fragment = formatFragment({ step: id, embed: isEmbedded });
      if (replace) environment.replaceFragment(fragment);
      else environment.pushFragment(fragment);
      openOwnProject(readRoute());
    },
    leavePlayView(): void {
      if (!openRoute.value.play) return;
      changeView({ ...openRoute.value, play: false });
      environment.pushFragment(formatFragment(openRoute.value));
    },
    /** Resolves when the step in the current fragment is open. */
    start(): Promise<void> {
      disposer.add(environment.onFragmentChange(handleFragment), syncSharedProjectToFragment());
      return handleFragment();
    },
  };
}
