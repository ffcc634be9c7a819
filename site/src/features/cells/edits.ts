/** The student's code in the current step's cells. Each key press is stored. */
import { computed } from "@preact/signals";
import { gettext } from "../../i18n";
import { MAIN_FILE } from "../../protocol/project";
import type { LabSession } from "../../session/lab-session";
import { expectProjectError } from "../../storage/project-errors";
import { assertEditWithinLimits } from "../../storage/project-rules";
import { getStepEntries, isArchivedId, saveStepEntry } from "../../storage/step-entries";
import { createEditIds, matchEdits } from "./edit-matching";

export type CellEdits = ReturnType<typeof createCellEdits>;
export type CellDraft = CellEdits["drafts"][number];

export function createCellEdits({ draft, notices, store }: LabSession) {
  const { cells } = draft.step.peek();
  const stepRef = draft.stepRef.peek();
  const ids = createEditIds(cells);
  const entries = computed(() => Object.entries(getStepEntries(store, stepRef, "cells")));
  const activeEdits = computed(() => new Map(entries.value.filter(([id]) => !isArchivedId(id))));
  const matchedIds = computed(() => matchEdits(cells, ids, activeEdits.value));

  /** Returns the function that deletes the entry `id`, and offers to undo that. */
  const createRemover = (getId: () => string, message: string) => () => {
    const id = getId();
    const removed = new Map(entries.value).get(id);
    saveStepEntry(store, stepRef, "cells", id, undefined);
    const undoRemoval = () => {
      saveStepEntry(store, stepRef, "cells", id, removed);
      notices.dismissNotice();
    };
    const action = { label: gettext("Undo"), onSelect: undoRemoval };
    notices.showNotice({ code: "draft-replaced", text: message, action });
  };

  const drafts = cells.map((cell, index) => {
    const getId = () => matchedIds.value[index] ?? (ids[index] as string);
    const getEdit = () => activeEdits.value.get(getId());
    const code = computed(() => getEdit()?.code ?? cell.code);

    /** Returns false, and shows a warning, if `text` exceeds the limit on a file. */
    function saveCode(text: string): boolean {
      try {
        assertEditWithinLimits({ [MAIN_FILE]: code.value }, MAIN_FILE, text);
      } catch (error) {
        notices.showWarning(expectProjectError(error).message);
        return false;
      }
      if (notices.currentNotice.value?.code === "draft-replaced") notices.dismissNotice();
      const edit = { original: getEdit()?.original ?? cell.code, code: text, index };
      saveStepEntry(store, stepRef, "cells", getId(), text === cell.code ? undefined : edit);
      return true;
    }

    return {
      code,
      isEdited: computed(() => code.value !== cell.code),
      /** The teacher has changed the cell since the student's first edit. */
      hasOriginalChanged: computed(() => (getEdit()?.original ?? cell.code) !== cell.code),
      saveCode,
      resetCode: createRemover(getId, gettext("This cell is back at its starting code.")),
    };
  });

  return {
    drafts,
    /** Edits of cells that the step no longer has, and those that an import has replaced. */
    orphanedEdits: computed(() =>
      entries.value
        .filter(([id]) => !matchedIds.value.includes(id))
        .map(([id, { code }]) => ({
          id,
          code,
          deleteEdit: createRemover(() => id, gettext("That code is deleted.")),
        })),
    ),
  };
}
