import { resolveObjectURL } from "node:buffer";
import { beforeEach, expect, test, vi } from "vitest";
import {
  registerLabFiles,
  registerProjectFiles,
  replaceFileUrls,
  resolveFileUrl,
} from "../../src/stage/dom/files";

vi.mock("../../src/stage/platform/warnings", () => ({ reportWarning() {} }));

const NAMES = ["a.png", "My Ship (1).PNG", "Zoë's café.png", "art/b&w.png", "100%.png"];
const readUrl = (url: unknown) => resolveObjectURL(url as string)?.text();
const getUrl = (name: string) => resolveFileUrl(name) as string;

beforeEach(() => registerProjectFiles(NAMES.map((name) => [name, name])));

test.for([
  ['<img src="@" alt="a.png">', "My Ship (1).PNG"],
  ['<img src="@">', "Zoë's café.png"],
  ["<img src=@ width=3>", "a.png"],
  ["<img src=@>", "a.png"],
  ["background: url( @ ) no-repeat", "a.png"],
  ["background: url('@')", "100%.png"],
  ['<img alt="" src="" hidden><p style="background: url(&quot;@&quot;)">', "a.png"],
  ['<img src="" alt=""><img src="@">', "a.png"],
] as const)("%s loads %s", ([template, name]) => {
  expect(replaceFileUrls(template.replace("@", name))).toBe(template.replace("@", getUrl(name)));
});

test.for([
  ["./a.png", "a.png"],
  ["a.png?v=2", "a.png"],
  ["My%20Ship%20(1).PNG", "My Ship (1).PNG"],
  ["Zoë's café.png".normalize("NFD"), "Zoë's café.png"],
] as const)("%s is another way to write %s", ([reference, name]) => {
  expect(replaceFileUrls(`url("${reference}")`)).toBe(`url("${getUrl(name)}")`);
});

test("other references stay as they are", () => {
  const html = '<a href="#a.png"><img src="https://example.org/a.png"><img src="%">';
  expect(replaceFileUrls(html)).toBe(html);
});

test("a style sheet's names are relative to it, and follow a changed file", async () => {
  for (const content of ["old", "new"]) {
    registerProjectFiles([
      ["css/a.css", "url(../a.png)"],
      ["a.png", content],
    ]);
    expect(await readUrl(getUrl("css/a.css"))).toBe(`url(${getUrl("a.png")})`);
    expect(await readUrl(getUrl("a.png"))).toBe(content);
  }
});

test("a project's file replaces the lab's only while it exists", async () => {
  registerLabFiles([["words.txt", new TextEncoder().encode("lab")]]);
  registerProjectFiles([["words.txt", "project"]]);
  expect(await readUrl(getUrl("words.txt"))).toBe("project");
  registerProjectFiles([]);
  expect(await readUrl(getUrl("words.txt"))).toBe("lab");
});
