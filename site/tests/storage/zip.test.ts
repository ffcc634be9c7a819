/** Zips are assembled here byte by byte, so that they can have each tool's quirks. */
import { crc32, deflateRawSync } from "node:zlib";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { importProject } from "../../src/storage/project-import";
import { readZip, writeZip } from "../../src/storage/zip";
import { createTestStore } from "../support/store";

const FLAGS = { encrypted: 1, dataDescriptor: 8, utf8: 0x800 };
const METHODS = { deflate: 8, deflate64: 9, lzma: 14 };
const SYMLINK_MODE = 0o120777;
/** The literal "a", and a match of 999 bytes, which Deflate cannot express. */
const DEFLATE64_STREAM = Buffer.from("4b1c251f0000", "hex");

interface Entry {
  name: string | Buffer;
  content?: string | Buffer;
  flags?: number;
  method?: number;
  compressed?: Buffer;
  statedSize?: number;
  crc?: number;
  mode?: number;
}

/** Little-endian integers, each as `[byteCount, value]`. */
function packIntegers(...fields: [number, number][]): Buffer {
  return Buffer.concat(
    fields.map(([byteCount, value]) => {
      const bytes = Buffer.alloc(byteCount);
      bytes.writeUIntLE(value, 0, byteCount);
      return bytes;
    }),
  );
}

function createZip(...entries: (Entry | string)[]): File {
  const [records, directory]: [Buffer[], Buffer[]] = [[], []];
  let offset = 0;
  for (const entryOrName of entries) {
    const entry: Entry = typeof entryOrName === "string" ? { name: entryOrName } : entryOrName;
    const { content = "", flags = 0, method = METHODS.deflate, mode = 0 } = entry;
    const [name, data] = [Buffer.from(entry.name), entry.compressed ?? deflateRawSync(content)];
    const size = entry.statedSize ?? Buffer.byteLength(content);
    const sizes = packIntegers([4, entry.crc ?? crc32(content)], [4, data.length], [4, size]);
    const hasDescriptor = flags & FLAGS.dataDescriptor;
    const format = packIntegers([2, 20], [2, flags], [2, method], [4, 0x210000]);
    const lengths = packIntegers([2, name.length], [2, 0]);
    const record = Buffer.concat([
      ...[Buffer.from("PK\x03\x04"), format, hasDescriptor ? Buffer.alloc(12) : sizes, lengths],
      ...[name, data, ...(hasDescriptor ? [Buffer.from("PK\x07\x08"), sizes] : [])],
    ]);
    const location = packIntegers([6, 0], [2, 0], [2, mode], [4, offset]);
    directory.push(Buffer.from("PK\x01\x02\x14\x03"), format, sizes, lengths, location, name);
    records.push(record);
    offset += record.length;
  }
  const [count, size] = [entries.length, Buffer.concat(directory).length];
  const end = packIntegers([4, 0], [2, count], [2, count], [4, size], [4, offset], [2, 0]);
  const bytes = Buffer.concat([...records, ...directory, Buffer.from("PK\x05\x06"), end]);
  return new File([bytes], "game.zip");
}

const openZip = async (zip: File) => importProject(createTestStore(), (await readZip(zip)).files);

const MAIN = { name: "main.py", content: "import art\n" };
const EXPECTED = { "main.py": "import art\n", "art/Café.py": "x = 1\n" };
const createModule = (name: Entry["name"], flags = 0) => ({ name, content: "x = 1\n", flags });

test.for<[string, (Entry | string)[]]>([
  ["a flat zip", [MAIN, createModule("art/Café.py", FLAGS.utf8)]],
  [
    "Finder's zip: metadata, data descriptors, and NFD names without the UTF-8 flag",
    [
      ...["Game/", "Game/.DS_Store", "__MACOSX/Game/._main.py", "Game/art/", "Game/art/._x"],
      { ...MAIN, name: "Game/main.py", flags: FLAGS.dataDescriptor },
      createModule("Game/art/Café.py".normalize("NFD"), FLAGS.dataDescriptor),
    ],
  ],
  [
    "Explorer's zip: CP437 names, a BOM, CRLF and Main.py",
    [
      ...["Game/desktop.ini", "Game/art/Thumbs.db", "Game/__pycache__/a.pyc", "Game/.git/HEAD"],
      { name: "Game/Main.py", content: "\ufeffimport art\r\n" },
      createModule(Buffer.from("Game/art/Caf\x82.py", "latin1")),
    ],
  ],
  [
    "PowerShell's zip: backslashes, inside two directories",
    [
      "a\\b\\art\\",
      { ...MAIN, name: "a\\b\\main.py" },
      createModule("a\\b\\art\\Café.py", FLAGS.utf8),
    ],
  ],
  ["tar's zip", ["./", { ...MAIN, name: "./main.py" }, createModule("./art/Café.py")]],
  ["one script with another name", [{ ...MAIN, name: "pong.py" }, createModule("art/Café.py")]],
])("opens %s", async ([, entries]) => {
  expect(await openZip(createZip(...entries))).toEqual(EXPECTED);
});

test("inflates Deflate64", async () => {
  const content = "a".repeat(1000);
  const entry = { ...MAIN, content, method: METHODS.deflate64, compressed: DEFLATE64_STREAM };
  expect(await openZip(createZip(entry))).toEqual({ "main.py": content });
});

const BOMB = { name: "big.bin", compressed: deflateRawSync(Buffer.alloc(12e6)) };
const createSizedEntries = (count: number, statedSize: number) =>
  Array.from({ length: count }, (_, index) => ({ name: `${index}.bin`, statedSize }));

test.for<[string, string, (Entry | string)[]]>([
  ["zip-path-outside", "../evil.py", ["../evil.py"]],
  ["zip-path-outside", "a/../../evil.py", ["a\\..\\..\\evil.py"]],
  ["zip-path-outside", "/etc/evil", ["/etc/evil"]],
  ["zip-path-outside", "C:/evil.py", ["C:\\evil.py"]],
  ["zip-symlink", "link", [{ name: "link", content: "../x", mode: SYMLINK_MODE }]],
  ["zip-encrypted", "secret.py", [{ name: "secret.py", flags: FLAGS.encrypted }]],
  ["zip-method-unsupported", "a.txt", [{ name: "a.txt", content: "a", method: METHODS.lzma }]],
  ["zip-entry-corrupt", "a.txt", [{ name: "a.txt", content: "a", crc: 1 }]],
  ["zip-entry-corrupt", "big.bin", [{ ...BOMB, statedSize: 10 }]],
  ["zip-entry-corrupt", "big.bin", [{ ...BOMB, statedSize: 0 }]],
  ["file-too-large", "big.bin", [{ ...BOMB, statedSize: 12e6 }]],
  ["project-too-large", "4.bin", createSizedEntries(5, 10e6)],
  ["too-many-files", "199.bin", createSizedEntries(300, 0)],
  ["path-conflict", "a.txt", ["a.txt", "a.txt"]],
  ["path-conflict", "A.txt", ["a.txt", "A.txt"]],
  ["invalid-encoding", "a.py", [{ name: "a.py", content: Buffer.from("# caf\xe9", "latin1") }]],
])("rejects with %s, and names %s", async ([code, path, entries]) => {
  await expect(openZip(createZip(MAIN, ...entries))).rejects.toMatchObject({
    code,
    message: expect.stringContaining(path),
  });
});

test.for([[[]], [["a.py", "b.py"]], [["README.txt", "game/main.py"]]])(
  "rejects the entries %j, which have no main file",
  async ([names = []]) => {
    await expect(openZip(createZip(...names))).rejects.toMatchObject({ code: "zip-main-missing" });
  },
);

test("a zip that is truncated anywhere is rejected", async () => {
  const zip = createZip(MAIN);
  for (let length = 0; length < zip.size; length += 7) {
    const truncated = new File([zip.slice(0, length)], "game.zip");
    await expect(openZip(truncated)).rejects.toMatchObject({ code: "zip-corrupt" });
  }
});

test("any content round-trips", async () => {
  const property = fc.asyncProperty(fc.uint8Array(), async (bytes) => {
    const paths = ["main.py", "Bilder/Größe 1.png", "日本.txt", ".level"];
    const zip = await writeZip(paths.map((path) => ({ path, content: new Blob([bytes]) })));
    const { files } = await readZip(new File([zip], "game.zip"));
    expect(files.map(({ path }) => path)).toEqual(paths);
    for (const { content } of files) expect(await content.bytes()).toEqual(bytes);
  });
  await fc.assert(property, { numRuns: 10, examples: [[new Uint8Array()]] });
});
