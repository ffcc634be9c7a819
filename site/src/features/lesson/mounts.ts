/** The features that render components inside a step's prose. Each is a chunk of its own. */
import type { Step } from "../../protocol/page-data";
import type { EntryKind } from "../../storage/model";
import type { Dispose } from "../../ui/disposer";
import type { useWorkspace } from "../workspace/context";

export interface ProseFeature {
  /** The feature also loads for a step that has stored entries of this kind, to show them. */
  entryKind: EntryKind;
  isUsedBy(step: Step): boolean;
  load(): Promise<{
    mount(prose: HTMLElement, workspace: ReturnType<typeof useWorkspace>): Dispose;
  }>;
}

export const PROSE_FEATURES: ProseFeature[] = [
  {
    entryKind: "answers",
    isUsedBy: (step) => step.questions.length > 0,
    load: () => import("../questions/mount"),
  },
  {
    entryKind: "cells",
    isUsedBy: (step) => step.cells.length > 0,
    load: () => import("../cells/mount"),
  },
];
