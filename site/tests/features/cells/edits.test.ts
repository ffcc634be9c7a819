import { describe, expect, test } from "vitest";
import { createCellEdits } from "../../../src/features/cells/edits";
import { MAX_FILE_BYTES } from "../../../src/storage/project-rules";
import { createCellSession } from "../../support/cells";
import { createTestStore } from "../../support/store";

const SPEEDS = "speeds = [3, 4]\nsum(speeds)\n";
const GREETING = "name = input('Name? ')\nprint('Hello', name)\n";
const BLANK = "# Your code here\n";

function openEdits(codes: string[], store = createTestStore()) {
  const { session } = createCellSession(codes, { store });
  const edits = createCellEdits(session);
  const getCodes = () => edits.drafts.map(({ code }) => code.value);
  const getOrphans = () => edits.orphanedEdits.value.map(({ code }) => code);
  return { ...edits, getCodes, getOrphans, session, store };
}

describe("an edit, after the teacher's change", () => {
  const REWORDED = "speeds = [3, 4, 5]\nprint(sum(speeds))\n";
  const SIMILAR = "speeds = [3, 5]\nsum(speeds)\n";
  test.each([
    ["inserting a similar cell", [SPEEDS], 0, [SIMILAR, SPEEDS], 1],
    ["reordering", [SPEEDS, GREETING], 0, [GREETING, SPEEDS], 1],
    ["rewording and moving", [SPEEDS, GREETING], 0, [BLANK, GREETING, REWORDED], 2],
    ["inserting above duplicates", [BLANK, BLANK], 1, [SPEEDS, BLANK, BLANK], 2],
    ["rewording the first duplicate", [BLANK, BLANK], 0, ["# Your code goes here\n", BLANK], 0],
    ["appending a duplicate", [BLANK, BLANK], 1, [BLANK, BLANK, BLANK], 1],
  ])("stays with its cell: %s", (_, before, editedIndex, after, expectedIndex) => {
    const { drafts, store } = openEdits(before);
    drafts[editedIndex]?.saveCode("mine\n");
    const reopened = openEdits(after, store);
    expect(reopened.getCodes()).toEqual(after.with(expectedIndex, "mine\n"));
    expect(reopened.getOrphans()).toEqual([]);
    const isReworded = after[expectedIndex] !== before[editedIndex];
    expect(reopened.drafts[expectedIndex]?.hasOriginalChanged.value).toBe(isReworded);
  });

  test("is kept apart if its cell is deleted, and returns with it", () => {
    const { drafts, store } = openEdits([SPEEDS, GREETING]);
    drafts[0]?.saveCode("mine\n");
    const reopened = openEdits([GREETING], store);
    expect([reopened.getCodes(), reopened.getOrphans()]).toEqual([[GREETING], ["mine\n"]]);
    expect(openEdits([GREETING, SPEEDS], store).getCodes()).toEqual([GREETING, "mine\n"]);
  });
});

test("Reset can be undone", () => {
  const { drafts, getCodes, session } = openEdits([SPEEDS]);
  drafts[0]?.saveCode("mine\n");
  drafts[0]?.resetCode();
  expect(getCodes()).toEqual([SPEEDS]);
  session.notices.currentNotice.value?.action?.onSelect();
  expect(getCodes()).toEqual(["mine\n"]);
});

test("code that equals the teacher's follows the teacher's later changes", () => {
  const { drafts, store } = openEdits([SPEEDS]);
  drafts[0]?.saveCode("mine\n");
  drafts[0]?.saveCode(SPEEDS);
  expect(openEdits([`${SPEEDS}# New\n`], store).getCodes()).toEqual([`${SPEEDS}# New\n`]);
});

test("code over the size limit is refused with a warning", () => {
  const { drafts, getCodes, session } = openEdits([SPEEDS]);
  expect(drafts[0]?.saveCode("x".repeat(MAX_FILE_BYTES + 1))).toBe(false);
  expect(getCodes()).toEqual([SPEEDS]);
  expect(session.notices.currentNotice.value?.isWarning).toBe(true);
});
