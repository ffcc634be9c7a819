/** The entry point of the list of labs. The template renders it; this adds the student's progress. */
import "../ui/styles/list.css";
import { effect } from "@preact/signals";
import { connectSearchForm } from "../features/search/form";
import { gettext, ngettext } from "../i18n";
import { createBrowserStore } from "../storage/browser-store";
import { formatFragment } from "../storage/fragment";
import type { StepRef } from "../storage/model";
import { PLAYGROUND_SLUG } from "../storage/playground";
import { hasOrphanedWork, isStepComplete, listStepRefs } from "../storage/step-work";
import { connectDisplayMenu } from "../ui/display-settings";
import { getElement } from "../ui/dom";

/** A card's `data-lab` attribute, which list.html writes. */
interface LabSummary {
  slug: string;
  title: string;
  steps: string[];
  /** The steps that have a check. */
  checked: string[];
  /** The ids of the questions, for each step that has any. */
  questions: Record<string, string[]>;
  /** The lab failed to parse, so its steps are unknown. */
  broken: boolean;
}

// This bundle is in `<site>/assets/`. The site's path is part of every storage key.
const store = createBrowserStore(new URL("..", import.meta.url).pathname);
const cards = [...document.querySelectorAll<HTMLElement>("[data-lab]")].map((card) => ({
  card,
  lab: JSON.parse(card.dataset.lab ?? "") as LabSummary,
}));

function stepExists(stepRef: StepRef): boolean {
  return (
    stepRef.lab === PLAYGROUND_SLUG ||
    cards.some(
      ({ lab }) => lab.slug === stepRef.lab && (lab.broken || lab.steps.includes(stepRef.step)),
    )
  );
}

function showMessage(text: string): void {
  Object.assign(getElement("message"), { textContent: text, hidden: !text });
}

function listRemainingSteps({ slug, steps, checked, questions }: LabSummary): string[] {
  return steps.filter((step) => {
    const questionIds = Object.hasOwn(questions, step) ? questions[step] : [];
    return !isStepComplete(store, { lab: slug, step }, checked.includes(step), questionIds);
  });
}

function showUnitProgress(heading: Element, startedSlugs: Set<string>): void {
  const labs = cards.flatMap(({ card, lab }) => (heading.parentElement?.contains(card) ? lab : []));
  const progress = heading.querySelector("progress");
  const countLabel = heading.querySelector(".count");
  if (!progress || !countLabel || !labs.some((lab) => startedSlugs.has(lab.slug))) return;
  const finishedCount = labs.filter((lab) => !lab.broken && !listRemainingSteps(lab).length).length;
  const stepCount = labs.flatMap((lab) => lab.steps).length;
  const completedCount = stepCount - labs.flatMap(listRemainingSteps).length;
  Object.assign(progress, { hidden: false, max: stepCount, value: completedCount });
  heading.classList.toggle("finished", finishedCount === labs.length);
  countLabel.textContent = ngettext(
    "{done} of {count} lab finished",
    "{done} of {count} labs finished",
    labs.length,
    { done: finishedCount },
  );
}

/** Returns the link at which the student continues, or an empty array if the lab is finished. */
function showProgress(card: HTMLElement, lab: LabSummary, isStarted: boolean) {
  const remainingSteps = listRemainingSteps(lab);
  const completedCount = lab.steps.length - remainingSteps.length;
  const isFinished = remainingSteps.length === 0;
  const link = card.querySelector("a");
  const countLabel = card.querySelector(".count");
  if (!link || !countLabel) return [];
  link.hash = isStarted && remainingSteps[0] ? formatFragment({ step: remainingSteps[0] }) : "";
  card.querySelector("progress")?.setAttribute("value", String(completedCount));
  card.classList.toggle("finished", isFinished);
  if (isStarted) {
    countLabel.textContent = isFinished
      ? gettext("Finished")
      : gettext("{done} of {total} done", { done: completedCount, total: lab.steps.length });
  }
  return isFinished ? [] : [{ title: lab.title, href: link.href, isStarted }];
}

effect(() => {
  const startedSlugs = new Set(listStepRefs(store).map(({ lab }) => lab));
  const unfinishedLabs = cards.flatMap(({ card, lab }) =>
    showProgress(card, lab, startedSlugs.has(lab.slug)),
  );
  for (const heading of document.querySelectorAll(".unit-heading")) {
    showUnitProgress(heading, startedSlugs);
  }
  const nextLab = unfinishedLabs.findLast((lab) => lab.isStarted) ?? unfinishedLabs[0];
  const button = getElement<HTMLAnchorElement>("continue");
  button.hidden = !nextLab;
  if (nextLab) {
    button.href = nextLab.href;
    button.firstElementChild?.replaceChildren(
      nextLab.isStarted
        ? gettext("Continue: {title}", { title: nextLab.title })
        : gettext("Start: {title}", { title: nextLab.title }),
    );
  }
  if (store.error.value) {
    showMessage(
      store.error.value === "full"
        ? gettext("Work cannot be saved, as this browser’s storage is full.")
        : gettext("Work cannot be saved, as this browser’s storage is blocked."),
    );
  } else if (hasOrphanedWork(store, stepExists)) {
    showMessage(gettext("You have work from steps that are no longer here. Find it in My work."));
  } else showMessage("");
});

getElement("work").addEventListener("click", () =>
  import("../features/dialogs/work").then(
    ({ showWorkDialog }) => showWorkDialog(store, stepExists),
    () =>
      showMessage(gettext("Could not load My work. Check your connection, then reload the page.")),
  ),
);
connectSearchForm(getElement("search"), getElement("search-results"));
connectDisplayMenu();
