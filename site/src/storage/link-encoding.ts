/** A link's payload: the version, a dot, and the zlib stream of its content in base64url. */
import { decodeBase64, encodeBase64 } from "./base64";
import { SerializationError } from "./errors";
import { MAX_CODE_BYTES } from "./model";

/** The content is one text, in UTF-8. project-link.ts has version 2. */
const TEXT_VERSION = 1;
/** A slice inflates about a thousandfold at most, so little is inflated past the limit. */
const SLICE_BYTES = 512;

export interface SizeLimit {
  /** In bytes, before compression. */
  maxBytes: number;
  /** The code of the error that is thrown above `maxBytes`. */
  errorCode: "code-too-large" | "project-too-large" | "work-too-large";
}

const CODE_LIMIT: SizeLimit = { maxBytes: MAX_CODE_BYTES, errorCode: "code-too-large" };

function createSizeError({ errorCode, maxBytes }: SizeLimit): SerializationError {
  return new SerializationError(errorCode, { maxBytes });
}

export async function encodeBytes(version: number, content: Blob): Promise<string> {
  const stream = content.stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = encodeBase64(bytes);
  return `${version}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

function splitPayload(payload: string): { version: number; base64: string } {
  // Mail and chat clients wrap long links, and include trailing punctuation in them.
  const [, version, base64] = /^([1-9]\d*)\.([\w-]+)/.exec(payload.replace(/\s/g, "")) ?? [];
  if (!base64) throw new SerializationError("link-corrupt", {});
  return { version: Number(version), base64 };
}

export const getPayloadVersion = (payload: string): number => splitPayload(payload).version;

/** Any error of `parseBytes` but a `SerializationError` is reported as `link-corrupt`. */
export async function decodeBytes<T>(
  payload: string,
  limit: SizeLimit,
  parseBytes: (bytes: Uint8Array<ArrayBuffer>) => T,
): Promise<T> {
  if (payload.length > 2 * limit.maxBytes) throw createSizeError(limit);
  const { base64 } = splitPayload(payload);
  const compressed = decodeBase64(base64.replaceAll("-", "+").replaceAll("_", "/"));
  if (!compressed) throw new SerializationError("link-corrupt", {});
  try {
    return parseBytes(new Uint8Array(await inflateBytes(compressed, limit)));
  } catch (error) {
    throw error instanceof SerializationError ? error : new SerializationError("link-corrupt", {});
  }
}

export async function encodePayload(text: string, limit = CODE_LIMIT): Promise<string> {
  const content = new Blob([text]);
  if (content.size > limit.maxBytes) throw createSizeError(limit);
  return encodeBytes(TEXT_VERSION, content);
}

export async function decodePayload(payload: string, limit = CODE_LIMIT): Promise<string> {
  if (getPayloadVersion(payload) !== TEXT_VERSION) {
    throw new SerializationError("link-version-unsupported", {});
  }
  const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
  return decodeBytes(payload, limit, (bytes) => decoder.decode(bytes));
}

async function inflateBytes(
  bytes: Uint8Array<ArrayBuffer>,
  limit: SizeLimit,
): Promise<ArrayBuffer> {
  let offset = 0;
  const slices = new ReadableStream<BufferSource>({
    pull(controller) {
      if (offset >= bytes.length) return controller.close();
      controller.enqueue(bytes.subarray(offset, offset + SLICE_BYTES));
      offset += SLICE_BYTES;
    },
  });
  const reader = slices.pipeThrough(new DecompressionStream("deflate")).getReader();
  const chunks = [];
  let size = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    size += next.value.length;
    if (size > limit.maxBytes) {
      await reader.cancel().catch(() => {});
      throw createSizeError(limit);
    }
    chunks.push(next.value);
  }
  return new Blob(chunks).arrayBuffer();
}
