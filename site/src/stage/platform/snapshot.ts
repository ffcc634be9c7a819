/** Decodes the memory snapshot whose format site/build/platform/snapshot.ts describes. */
export class Snapshot {
  /** Pyodide loads this as an empty snapshot. Given the full one, it would copy all 30 MB. */
  readonly header: Uint8Array<ArrayBuffer>;
  private readonly segments: [offset: number, words: Uint32Array][] = [];

  constructor(file: ArrayBuffer) {
    const words = new Uint32Array(file);
    this.header = new Uint8Array(file, 0, words[1]);
    for (let index = this.header.length / 4; index < words.length; ) {
      const [offset = 0, length = 0] = words.subarray(index, index + 2);
      index += 2 + length;
      this.segments.push([offset, words.subarray(index - length, index)]);
    }
  }

  /** `initialMemory` is the memory before any code has run. */
  decodeDelta(initialMemory: Uint32Array): void {
    for (const [offset, words] of this.segments) xorInPlace(words, initialMemory.subarray(offset));
  }

  copyInto(memory: Uint32Array): void {
    for (const [offset, words] of this.segments) memory.set(words, offset);
  }
}

function xorInPlace(words: Uint32Array, operands: Uint32Array): void {
  for (let index = 0; index < words.length; index++)
    (words[index] as number) ^= operands[index] as number;
}
