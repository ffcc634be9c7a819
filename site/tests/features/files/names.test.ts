import { expect, test } from "vitest";
import { completeFileName, findNameProblem } from "../../../src/features/files/file-names";
import { getImportStatement, getLoadingSnippet } from "../../../src/features/files/snippets";
import { formatSize } from "../../../src/ui/format";

test.each([
  [" ship ", undefined, "ship.py"],
  ["v1.2/ship", undefined, "v1.2/ship.py"],
  ["enemies\\boss.py", undefined, "enemies/boss.py"],
  ["cafe\u0301.txt", undefined, "café.txt"],
  ["hero", "cat.PNG", "hero.png"],
  ["NOTES", "README", "NOTES"],
  ["enemies/", undefined, "enemies/"],
  ["", undefined, ""],
])("the name %j, replacing %j, is completed to %j", (input, oldPath, expected) => {
  expect(completeFileName(input, oldPath)).toBe(expected);
});

test.each([
  ["engine.py", undefined, "already has a file called engine.py"],
  ["engine.py", "mine.py", "already has a file called engine.py"],
  ["cat.png", undefined, "Upload it instead"],
  ["enemies/", undefined, "enemies/ship.py"],
  ["", undefined, "Type a name"],
])("the name %j, replacing %j, is refused", (path, oldPath, reason) => {
  expect(findNameProblem(path, ["engine.py"], oldPath)).toContain(reason);
});

test("a new SVG is accepted, and an image may take the name of the lab's image", () => {
  expect(findNameProblem("star.svg", [])).toBeUndefined();
  expect(findNameProblem("ship.png", ["ship.png"], "mine.png")).toBeUndefined();
});

test.each([
  ["ship.py", "import ship"],
  ["météo.py", "import météo"],
  ["game/enemies/boss.py", "from game.enemies import boss"],
  ["game/__init__.py", "import game"],
  ["my-ship.py", undefined],
  ["2d.py", undefined],
  ["class.py", undefined],
  ["ship.PY", undefined],
])("%s is imported by %j", (path, expected) => {
  expect(getImportStatement(path)).toBe(expected);
});

test("a font's family is an identifier, whatever its file name", () => {
  expect(getLoadingSnippet("fonts/8-Bit Café.TTF", false)).toContain('FontFace.new("BitCafé"');
  expect(getLoadingSnippet("04.ttf", false)).toContain('FontFace.new("MyFont"');
});

test("sizes have decimal units", () => {
  const sizes = [1, 999, 1500, 999_999, 10_000_000].map(formatSize);
  expect(sizes).toEqual(["1 byte", "999 bytes", "1.5 kB", "1 MB", "10 MB"]);
});
