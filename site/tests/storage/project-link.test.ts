import { createHash, randomBytes } from "node:crypto";
import { deflateSync, inflateSync } from "node:zlib";
import * as fc from "fast-check";
import { expect, test, vi } from "vitest";
import { encodePayload } from "../../src/storage/link-encoding";
import { decodeProject, encodeProject } from "../../src/storage/project-link";
import { createTestStore } from "../support/store";

const encodeVersion2 = (content: string | Uint8Array) =>
  `2.${deflateSync(content).toString("base64url")}`;

test("a lone main.py has the payload that earlier releases write and read", async () => {
  const store = createTestStore();
  const project = { "main.py": "print(4*7)" };
  expect(await encodeProject(project, store.assets.load)).toBe(await encodePayload("print(4*7)"));
  expect(await decodeProject(store, "1.eJwrKMrMK9Ew0TLXBAAUGwMU")).toEqual(project);
});

test("version 2 is a manifest line and the files' bytes", async () => {
  const payload = await encodeProject({ "é.py": "é", "main.py": "x\n" }, vi.fn());
  expect(payload).toMatch(/^2\.[\w-]+$/);
  const content = inflateSync(Buffer.from(payload.slice(2), "base64url")).toString();
  expect(content).toBe('[["main.py",2],["é.py",2]]\nx\né');
});

test("text and assets reach another browser", async () => {
  const property = fc.asyncProperty(fc.string(), fc.uint8Array(), async (text, tail) => {
    const [sender, recipient] = [createTestStore(), createTestStore()];
    const bytes = Uint8Array.of(0xff, ...tail);
    const asset = await sender.assets.put(bytes);
    const project = { "main.py": text, "a/__init__.py": "", "Größe 1.png": asset };
    expect(
      await decodeProject(recipient, await encodeProject(project, sender.assets.load)),
    ).toEqual(project);
    const hash = createHash("sha256").update(bytes).digest("hex");
    expect(await (await recipient.assets.load(hash)).bytes()).toEqual(bytes);
  });
  await fc.assert(property, { numRuns: 15 });
});

test("a main.py that is too large for version 1 uses version 2", async () => {
  const [store, project] = [createTestStore(), { "main.py": "#".repeat(200_001) }];
  expect(await decodeProject(store, await encodeProject(project, store.assets.load))).toEqual(
    project,
  );
});

test("a project is too large by its compressed size, or unread by its full size", async () => {
  const store = createTestStore();
  const encodeAsset = async (size: number) =>
    encodeProject(
      { "main.py": "", "a.png": await store.assets.put(randomBytes(size)) },
      store.assets.load,
    );
  await expect(encodeAsset(220_000)).resolves.toMatch(/^2\./);
  await expect(encodeAsset(230_000)).rejects.toMatchObject({ code: "project-too-large" });
  const loadAsset = vi.spyOn(store.assets, "load");
  await expect(encodeAsset(2_000_001)).rejects.toMatchObject({ code: "project-too-large" });
  expect(loadAsset).not.toHaveBeenCalled();
});

test.for([
  ["link-version-unsupported", "3.AAAA"],
  ["link-corrupt", encodeVersion2('[["main.py",1]]\nx').slice(0, -3)],
  ["link-corrupt", encodeVersion2('[["main.py",2]]\nx')],
  ["link-corrupt", encodeVersion2('[["main.py",0]]\nx')],
  ["link-corrupt", encodeVersion2('[["main.py",-1],["a.py",2]]\nx')],
  ["link-corrupt", encodeVersion2("no manifest")],
  ["project-too-large", encodeVersion2(new Uint8Array(3e6))],
  ["main-file-required", encodeVersion2('[["a.py",0]]\n')],
  ["outside-project", encodeVersion2('[["main.py",0],["../a.py",0]]\n')],
  ["path-conflict", encodeVersion2('[["main.py",0],["main.py",0]]\n')],
] as const)("rejects with %s (%#)", async ([code, payload]) => {
  await expect(decodeProject(createTestStore(), payload)).rejects.toMatchObject({ code });
});
