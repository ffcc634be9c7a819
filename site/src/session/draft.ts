/** The current step, and its project. */
import { batch, computed, signal } from "@preact/signals";
import { gettext } from "../i18n";
import type { Lab, Step } from "../protocol/page-data";
import { isSameProject, MAIN_FILE, type Project } from "../protocol/project";
import { markUnexported } from "../storage/backup";
import { saveVersion } from "../storage/history";
import type { StepWork } from "../storage/model";
import { isListedProject, PLAYGROUND_SLUG } from "../storage/playground";
import { expectProjectError } from "../storage/project-errors";
import { assertEditWithinLimits } from "../storage/project-rules";
import { getSharedEdit, saveSharedEdit, setSharedEdit } from "../storage/shared-edits";
import { getStepWork, saveStepWork } from "../storage/step-work";
import type { Store } from "../storage/store";
import { getFirstStep, getStepRef, hasCode, isLabStepComplete } from "./lab-steps";
import type { Notices } from "./notices";
import type { OutputLog } from "./output-log";

const EMPTY_PROJECT: Project = { [MAIN_FILE]: "" };

interface Dependencies {
  lab: Lab;
  store: Store;
  log: OutputLog;
  notices: Notices;
}

export type Draft = ReturnType<typeof createDraft>;

export function createDraft({ lab, store, log, notices }: Dependencies) {
  /** In the playground, a copy of its one step, with the open project's id. */
  const step = signal<Step>(getFirstStep(lab));
  /** A project from a link. Unless it is null, edits change it and not the stored draft. */
  const sharedProject = signal<Project | null>(null);
  /** The check whose verdict is in the log. */
  const lastCheck = signal<{ project: Project; hasPassed: boolean } | null>(null);

  const stepRef = computed(() => getStepRef(lab, step.value));
  const work = computed(() => getStepWork(store, stepRef.value));
  const starterProject = computed(() => getStarter(step.value));
  /** Read from the store, so that every tab on this step shows the same draft. */
  const project = computed(() => sharedProject.value ?? work.value.project ?? starterProject.value);
  const isReadingStep = computed(() => !hasCode(step.value) && sharedProject.value === null);
  const hasDraft = computed(() => work.value.project !== undefined);
  const canReset = computed(
    () => sharedProject.value === null && !isSameProject(project.value, starterProject.value),
  );
  const isCheckCurrent = computed(() => isSameProject(lastCheck.value?.project, project.value));

  /** The teacher has changed the starter since the student's first edit. */
  const hasStarterChanged = computed(
    () =>
      // The playground's starter differs by language.
      lab.slug !== PLAYGROUND_SLUG &&
      step.value.starter !== null &&
      work.value.starter !== undefined &&
      !isSameProject(work.value.starter, step.value.starter) &&
      canReset.value,
  );

  /** One signal for each step, so that a key press parses one record and not all of them. */
  const completionFlags = lab.steps.map((labStep) =>
    computed(() => isLabStepComplete(store, lab, labStep)),
  );
  const completedSteps = computed(
    () => new Set(lab.steps.filter((_, index) => completionFlags[index]?.value)),
  );

  function getStarter(target: Step): Project {
    if (!target.continues) return target.starter ?? EMPTY_PROJECT;
    const previous = lab.steps.slice(0, lab.steps.indexOf(target)).findLast(hasCode);
    if (!previous) return EMPTY_PROJECT;
    return getStepWork(store, getStepRef(lab, previous)).project ?? getStarter(previous);
  }

  function updateWork(change: StepWork): void {
    saveStepWork(store, stepRef.value, change);
  }

  /** Stores `changed`, which the caller has validated, without saving a version to History. */
  function setProject(changed: Project): void {
    batch(() => {
      if (notices.currentNotice.value?.code === "draft-replaced") notices.dismissNotice();
      markUnexported(store, hasDraft.value);
      if (sharedProject.value !== null) {
        saveSharedEdit(store, stepRef.value, sharedProject.value, changed);
        sharedProject.value = changed;
      } else if (isListedProject(store, stepRef.value)) {
        // It stays listed and exported even while it equals the starter.
        updateWork({ project: changed });
      } else if (isSameProject(changed, starterProject.value)) {
        updateWork({ project: undefined, starter: undefined });
      } else {
        updateWork({ project: changed, starter: work.value.starter ?? starterProject.value });
      }
    });
  }

  /** Returns false, and shows a warning, if `text` exceeds a limit. */
  function editFile(path: string, text: string): boolean {
    try {
      assertEditWithinLimits(project.value, path, text);
    } catch (error) {
      notices.showWarning(expectProjectError(error).message);
      return false;
    }
    setProject({ ...project.value, [path]: text });
    return true;
  }

  /**
   * Replaces the draft with `replacement`. Undo and History can restore the old one.
   * `hasPassed`: `replacement` has passed the check, which is recorded with it.
   */
  function replaceProject(replacement: Project, message: string, hasPassed = false): void {
    const targetRef = stepRef.value;
    const previous: StepWork = { project: work.value.project, starter: work.value.starter };
    if (hasPassed) previous.passed = work.value.passed;
    if (previous.project && !isSameProject(previous.project, replacement)) {
      saveVersion(store, targetRef, previous.project, "replaced");
    }
    batch(() => {
      sharedProject.value = null;
      setProject(replacement);
      if (hasPassed) updateWork({ passed: replacement });
      if (!isCheckCurrent.value) log.removeVerdict();
    });
    store.assets.retain(replacement);
    const undoReplacement = () => {
      const latest = getStepWork(store, targetRef).project;
      if (latest) saveVersion(store, targetRef, latest, "replaced");
      saveStepWork(store, targetRef, previous);
      notices.dismissNotice();
    };
    const action = { label: gettext("Undo"), onSelect: undoReplacement };
    notices.showNotice({ code: "draft-replaced", text: message, action });
  }

  /** Makes the shared project the draft. If it has just passed the check, the pass is recorded. */
  function keepSharedProject(): void {
    const kept = project.value;
    const message = hasDraft.value
      ? gettext("This copy is now yours. Your earlier code is in History.")
      : gettext("This copy is now yours, and is saved in this browser.");
    replaceProject(kept, message, isCheckCurrent.value && lastCheck.value?.hasPassed);
    if (isSameProject(getSharedEdit(store, stepRef.value)?.project, kept)) {
      setSharedEdit(store, stepRef.value, undefined);
    }
  }

  const resetProject = () =>
    replaceProject(starterProject.value, gettext("This step is back at its starting code."));

  return {
    step,
    stepRef,
    project,
    starterProject,
    sharedProject,
    passedProject: computed(() => work.value.passed),
    work,
    lastCheck,
    isCheckCurrent,
    isReadingStep,
    hasDraft,
    canReset,
    hasStarterChanged,
    completedSteps,
    setProject,
    editFile,
    replaceProject,
    keepSharedProject,
    resetProject,
    /** Keeps the student's project, and clears `hasStarterChanged`. */
    declineStarter: () => updateWork({ starter: starterProject.value }),
    markRead: () => updateWork({ read: true }),
    revealHint: () => updateWork({ hints: (work.value.hints ?? 0) + 1 }),
  };
}
