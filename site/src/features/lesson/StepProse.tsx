import { useComputed } from "@preact/signals";
import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { recordDueQuestions } from "../../session/lab-steps";
import { getEntryPrefix } from "../../storage/keys";
import { createDisposer } from "../../ui/disposer";
import { useSession, useWorkspace } from "../workspace/context";
import { PROSE_FEATURES, type ProseFeature } from "./mounts";
import { Prose } from "./Prose";

interface MountProps {
  feature: ProseFeature;
  prose: RefObject<HTMLDivElement | null>;
}

function FeatureMount({ feature, prose }: MountProps) {
  const workspace = useWorkspace();
  const { draft, notices, store } = workspace.session;
  const isNeeded = useComputed(
    () =>
      feature.isUsedBy(draft.step.value) ||
      store.listKeys(getEntryPrefix(feature.entryKind, draft.stepRef.value)).length > 0,
  ).value;
  useLayoutEffect(() => {
    if (!isNeeded) return;
    const disposer = createDisposer();
    notices.loadModule(feature.load(), ({ mount }) => {
      if (prose.current && !disposer.isDisposed) disposer.add(mount(prose.current, workspace));
    });
    return disposer.dispose;
  }, [isNeeded]);
  return null;
}

/** The current step's prose, with its questions and cells. Its `key` must be the step's id. */
export function StepProse() {
  const { lab, store, draft } = useSession();
  const step = draft.step.peek();
  const prose = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => recordDueQuestions(store, lab, step), []);
  return (
    <>
      <Prose html={step.html} elementRef={prose} />
      {PROSE_FEATURES.map((feature) => (
        <FeatureMount key={feature.entryKind} feature={feature} prose={prose} />
      ))}
    </>
  );
}
