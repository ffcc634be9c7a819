/** Standard base64. `Uint8Array.prototype.toBase64` is newer than many schools' browsers. */

/** A multiple of 3, so that only the last chunk is padded, and within the limit on arguments. */
const CHUNK_BYTES = 3 * 8192;

export function encodeBase64(bytes: Uint8Array): string {
  const chunks = [];
  for (let offset = 0; offset < bytes.length; offset += CHUNK_BYTES) {
    const chunk = bytes.subarray(offset, offset + CHUNK_BYTES);
    chunks.push(btoa(Reflect.apply(String.fromCharCode, null, chunk)));
  }
  return chunks.join("");
}

/** Returns `undefined` if `base64` is invalid. */
export function decodeBase64(base64: string): Uint8Array<ArrayBuffer> | undefined {
  try {
    const binary = atob(base64);
    const bytes = new Uint8Array(binary.length);
    for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
    return bytes;
  } catch {
    return;
  }
}
