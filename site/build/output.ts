/** Writes the bundle's files, each with a gzip and a Brotli copy. */
import { mkdir, readdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { brotliCompress, constants, gzip } from "node:zlib";
import { computeDigest, getOrCompute } from "./cache.ts";

/** CI lowers it: at the default, compression takes most of a first build. */
const BROTLI_QUALITY = Number(process.env.FRAMELAB_BROTLI_QUALITY || 10);
const BROTLI = {
  params: { [constants.BROTLI_PARAM_QUALITY]: BROTLI_QUALITY, [constants.BROTLI_PARAM_LGWIN]: 24 },
};
const ENCODINGS: Record<string, (content: Uint8Array) => Promise<Uint8Array>> = {
  "": async (content) => content,
  ".gz": (content) =>
    getOrCompute(computeDigest("gzip", content), () => promisify(gzip)(content, { level: 9 })),
  ".br": (content) =>
    getOrCompute(computeDigest(JSON.stringify(BROTLI), content), () =>
      promisify(brotliCompress)(content, BROTLI),
    ),
};

export class Output {
  readonly files = new Map<string, Promise<Uint8Array>>();
  readonly directory: string;

  constructor(directory: string) {
    this.directory = directory;
  }

  add(name: string, content: Uint8Array): void {
    for (const [suffix, encode] of Object.entries(ENCODINGS)) {
      this.files.set(name + suffix, encode(content));
    }
  }

  /** For a file that only the site builder or the wheel needs. */
  addUncompressed(name: string, text: string): void {
    this.files.set(name, Promise.resolve(Buffer.from(text)));
  }

  /** Returns the file name with its content hash. */
  addHashed(name: string, content: Uint8Array): string {
    const hashedName = name.replace(/\.\w+$/, `-${computeDigest(content).slice(0, 10)}$&`);
    this.add(hashedName, content);
    return hashedName;
  }

  async writeFiles(manifest: object): Promise<void> {
    await mkdir(this.directory, { recursive: true });
    for (const [name, content] of this.files)
      await writeFile(join(this.directory, name), await content);
    await writeFile(join(this.directory, "manifest.json"), JSON.stringify(manifest, null, 2));
    for (const name of await readdir(this.directory)) {
      const isStale = !this.files.has(name) && name !== "manifest.json" && !name.startsWith(".");
      if (isStale) await rm(join(this.directory, name));
    }
  }
}
