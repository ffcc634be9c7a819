import { expect, test } from "vitest";
import { restoreLineEndings } from "../../src/client/line-endings";

async function restoreText(built: string, received: string): Promise<string | undefined> {
  const size = new Blob([built]).size;
  const lfSize = new Blob([built.replaceAll("\r\n", "\n")]).size;
  const file = { name: "a.txt", url: "a.txt", size, ...(lfSize !== size && { lfSize }) };
  return (await restoreLineEndings(file, new Blob([received])))?.text();
}

test("content of the expected size is returned without a copy", async () => {
  const content = new Blob(["a\r\nb\n"]);
  const file = { name: "a.txt", url: "a.txt", size: 5, lfSize: 4 };
  expect(await restoreLineEndings(file, content)).toBe(content);
});

test.each([
  ["LF converted to CRLF", "é\n\nb\n", "é\r\n\r\nb\r\n"],
  ["CRLF converted to LF", "é\r\n\r\nb", "é\n\nb"],
  ["LF partly converted", "a\nb\n", "a\r\nb\n"],
  ["CRLF partly converted", "a\r\nb\r\n", "a\r\nb\n"],
  ["a file with a lone CR", "a\rb\n\r", "a\rb\r\n\r"],
])("restores %s", async (_, built, received) => {
  expect(await restoreText(built, received)).toBe(built);
});

test("mixed line endings become LF", async () => {
  expect(await restoreText("a\r\nb\n", "a\r\nb\r\n")).toBe("a\nb\n");
});

test.each([
  ["a truncated file", "a\r\n"],
  ["an empty response", ""],
  ["a substitute page", "<h1>Blocked</h1>\r\n"],
])("rejects %s", async (_, received) => {
  expect(await restoreText("a\nb\n", received)).toBeUndefined();
});
