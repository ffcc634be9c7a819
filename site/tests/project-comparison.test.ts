import { expect, test } from "vitest";
import { compareProjects } from "../src/editor/project-comparison";

test("a comparison has every file of both projects, with the differences first", () => {
  const asset = { hash: "a".repeat(64), size: 3 };
  const files = compareProjects(
    { "main.py": "x = 1", "ship.py": "old", "mine.txt": "", "cat.png": asset, "dog.png": asset },
    {
      "main.py": "x = 1\n\n",
      "ship.py": "new",
      constructor: "added",
      "cat.png": { ...asset },
      "dog.png": { ...asset, hash: "b".repeat(64) },
    },
  );
  expect(files).toEqual([
    { path: "dog.png", status: "changed", texts: null },
    { path: "ship.py", status: "changed", texts: { student: "old\n", other: "new\n" } },
    { path: "constructor", status: "added", texts: { student: "", other: "added\n" } },
    { path: "mine.txt", status: "removed", texts: { student: "\n", other: "" } },
    { path: "main.py", status: "same", texts: { student: "x = 1\n", other: "x = 1\n" } },
    { path: "cat.png", status: "same", texts: null },
  ]);
});
