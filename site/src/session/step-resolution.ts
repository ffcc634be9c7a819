/** Finds the step that a fragment's id stands for. In the playground, each project is a step. */

import { gettext } from "../i18n";
import type { Lab, Step } from "../protocol/page-data";
import {
  FIRST_PROJECT_ID,
  getLastOpenedId,
  getProjectInfo,
  PLAYGROUND_SLUG,
} from "../storage/playground";
import type { Store } from "../storage/store";
import { getFirstStep, hasCode } from "./lab-steps";

interface Resolution {
  step: Step;
  /** Explains why `step` is not the one that was requested. */
  fallbackText?: string;
}

export function createProjectStep(playground: Lab, id: string): Step {
  return { ...getFirstStep(playground), id };
}

function resolveProject(playground: Lab, store: Store, id: string): Resolution {
  if (getProjectInfo(store, id)) return { step: createProjectStep(playground, id) };
  const step = createProjectStep(playground, getLastOpenedId(store));
  if (id === "" || id === FIRST_PROJECT_ID) return { step };
  const fallbackText = gettext(
    "That project is not in this browser. If it is someone else’s, ask them for a link from Share.",
  );
  return { step, fallbackText };
}

function resolveOwnStep(lab: Lab, id: string): Resolution {
  const step = lab.steps.find((other) => other.id === id);
  if (step || !id) return { step: step ?? getFirstStep(lab) };
  const fallbackText = gettext("This lab has no step “{id}”, so this is its first step.", { id });
  return { step: getFirstStep(lab), fallbackText };
}

function resolveSharedStep(lab: Lab, id: string): Resolution {
  const namedStep = lab.steps.find((other) => other.id === id);
  if (namedStep && hasCode(namedStep)) return { step: namedStep };
  const step = lab.steps.find(hasCode) ?? getFirstStep(lab);
  if (!id || step === namedStep || lab.slug === PLAYGROUND_SLUG) return { step };
  const reason = namedStep
    ? gettext("The step “{id}” no longer has any code.", { id })
    : gettext("This link is for a step “{id}”, which has been renamed or removed.", { id });
  const consequence = gettext(
    "The link’s code is shown on “{title}” instead, and may not fit that step.",
    { title: step.title || lab.title },
  );
  return { step, fallbackText: `${reason} ${consequence}` };
}

/** `isShared`: the step is to show a link's project, so it needs an editor. */
export function resolveStep(lab: Lab, store: Store, id: string, isShared: boolean): Resolution {
  if (isShared) return resolveSharedStep(lab, id);
  return lab.slug === PLAYGROUND_SLUG ? resolveProject(lab, store, id) : resolveOwnStep(lab, id);
}
