import { expect, test } from "vitest";
import {
  createEntries,
  createExcerpt,
  findEntries,
  markMatches,
  parseQuery,
} from "../../src/features/search/matching";

const entries = createEntries([
  {
    slug: "lab",
    title: "Motion",
    text: "",
    steps: [
      { id: "apart", title: "One", text: "The rate of a frame. Die Größe. It’s ctx.arc(x)." },
      { id: "phrase", title: "Two", text: "The frame rate. La aceleracio\u0301n. Søren." },
      { id: "title", title: "Frame rates", text: "" },
    ],
  },
]);

test.each([
  ["frame RATE", ["title", "phrase", "apart"]],
  ['"frame rate"', ["title", "phrase", "apart"]],
  ["GROSSE it's", ["apart"]],
  ["¿aceleración? soren", ["phrase"]],
  ["ctx.arc(", ["apart"]],
  ["motion", [undefined]],
  ["frame zebra", []],
])("%s finds its steps, best first", (query, expectedIds) => {
  expect(findEntries(entries, parseQuery(query)).map(({ stepId }) => stepId)).toEqual(expectedIds);
});

test("marks cover the original characters, though folding changes their count", () => {
  const parts = markMatches("Maß 🙂 cafe\u0301 Größe", parseQuery("café grosse"));
  const markedTexts = parts.filter(({ isMatch }) => isMatch).map(({ text }) => text);
  expect(markedTexts).toEqual(["cafe\u0301", "Größe"]);
});

test("an excerpt has whole words around the match", () => {
  const filler = "word ".repeat(100);
  expect(createExcerpt(`${filler}Target ${filler}end`, ["target"])).toMatch(
    /^… (word ){10}Target (word ){23}…$/,
  );
  expect(createExcerpt("Short text", ["absent"])).toBe("Short text");
});
