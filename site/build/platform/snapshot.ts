/**
 * Builds a snapshot of Pyodide's memory after importing the stage. Later visits start from it.
 *
 * Most of the memory is zeros or the WebAssembly file's data segments, so the file is a delta.
 * Pyodide's header comes first, and then segments of 32-bit words. A segment is its word offset in
 * memory, its length and its words, each XORed with that word's initial value.
 */
import assert from "node:assert";
import { mkdtempDisposable, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loadPyodide } from "pyodide";
import createModule from "pyodide/pyodide.asm.mjs";
import { SNAPSHOT_HOST_MEMBERS } from "../../src/stage/platform/snapshot-host.ts";

const SEGMENT_WORDS = 1024;
const WASM_PAGE_BYTES = 65_536;
/** Stubs whose `name` is their key, which the serializer records. */
const HOST = Object.fromEntries(
  SNAPSHOT_HOST_MEMBERS.map((name) => [
    name,
    Object.defineProperty(() => {}, "name", { value: name }),
  ]),
);

async function captureMemory(library: Uint8Array) {
  // Python records the time zone at start-up, and the build machine's must not be published.
  process.env.TZ = "UTC";
  await using directory = await mkdtempDisposable(join(tmpdir(), "framelab-"));
  const stdLibURL = join(directory.path, "library.zip");
  await writeFile(stdLibURL, library);
  let initialMemory = new Uint32Array();
  const pyodide = await loadPyodide({
    stdLibURL,
    env: { _: "python", LANG: "C.UTF-8" },
    _makeSnapshot: true,
    createPyodideModule(settings) {
      // Engine feature detection has already written to memory, so the delta excludes its results.
      const preRun = settings.preRun.concat((module) => {
        initialMemory = module.HEAPU32.slice();
      });
      return createModule({ ...settings, preRun, thisProgram: "/python" });
    },
  });
  pyodide.registerJsModule("_framelab_host", HOST);
  pyodide.runPython("__import__('framelab.stage.boot'); None");
  const serializer = (object: { name?: string }) => (object === HOST ? "" : object.name);
  return {
    initialMemory,
    snapshot: new Uint32Array(pyodide.makeMemorySnapshot({ serializer }).buffer),
  };
}

export async function buildSnapshot(library: Uint8Array): Promise<Uint8Array> {
  const { initialMemory, snapshot } = await captureMemory(library);
  const header = snapshot.slice(0, (snapshot[1] ?? 0) / 4);
  assert(
    header.length > 1 && ((snapshot.length - header.length) * 4) % WASM_PAGE_BYTES === 0,
    "The second word of Pyodide's snapshot is no longer the length of its header.",
  );
  const delta = snapshot
    .subarray(header.length)
    .map((word, offset) => word ^ (initialMemory[offset] ?? 0));
  const chunks = [header];
  for (let offset = 0; offset < delta.length; offset += SEGMENT_WORDS) {
    const segment = delta.slice(offset, offset + SEGMENT_WORDS);
    if (segment.some(Boolean)) chunks.push(Uint32Array.of(offset, segment.length), segment);
  }
  return Buffer.concat(chunks.map((chunk) => new Uint8Array(chunk.buffer)));
}
