/** Connects file descriptors 1 and 2 to the program's output. */
import type { PyodideAPI } from "pyodide";
import { bufferOutput } from "./channel";

type StreamName = Parameters<typeof bufferOutput>[0];

/** The limit on the standard output that a check can read. */
const MAX_CAPTURED_CHARACTERS = 10_000_000;

const createDecoder = () => new TextDecoder("utf-8", { ignoreBOM: true });

/** One per stream, as a write may end inside a character. Undefined between runs. */
let decoders: Record<StreamName, TextDecoder> | undefined;
let capturedOutput = "";
let isCapturing = false;

export function openOutput(shouldCapture: boolean): void {
  decoders = { out: createDecoder(), err: createDecoder() };
  capturedOutput = "";
  isCapturing = shouldCapture;
}

/** Discards what a stopped program writes as it unwinds. */
export function closeOutput(): void {
  decoders = undefined;
}

export const getCapturedOutput = (): string => capturedOutput;

export function writeOutput(stream: StreamName, text: string): void {
  if (!decoders) return;
  if (isCapturing && stream === "out" && capturedOutput.length < MAX_CAPTURED_CHARACTERS) {
    capturedOutput += text;
  }
  bufferOutput(stream, text);
}

export function connectStreams(pyodide: PyodideAPI): void {
  const createWriter = (stream: StreamName) => ({
    write(bytes: Uint8Array): number {
      if (decoders) writeOutput(stream, decoders[stream].decode(bytes, { stream: true }));
      return bytes.length;
    },
  });
  pyodide.setStdout(createWriter("out"));
  pyodide.setStderr(createWriter("err"));
  // A system call cannot be suspended, so `sys.stdin` is implemented in Python.
  pyodide.setStdin({ read: () => 0 });
}
