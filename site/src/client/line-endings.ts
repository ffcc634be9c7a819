/** Undoes the line-ending conversion that git's autocrlf or an FTP client applies to a built site. */
import type { Download } from "../protocol/page-data";

const CR = 0x0d;
const LF = 0x0a;

/**
 * `content` with the line endings that `file` was built with, or undefined if its size differs from
 * `file.size` for any other reason. Mixed line endings cannot be restored, and become LF.
 */
export async function restoreLineEndings(file: Download, content: Blob): Promise<Blob | undefined> {
  if (content.size === file.size) return content;
  const received = new Uint8Array(await content.arrayBuffer());
  const withLf = received.filter((byte, index) => byte !== CR || received[index + 1] !== LF);
  if (withLf.length !== (file.lfSize ?? file.size)) return;
  const lineCount = withLf.reduce((count, byte) => count + Number(byte === LF), 0);
  if (withLf.length + lineCount !== file.size) return new Blob([withLf]);
  const withCrlf = new Uint8Array(file.size);
  let offset = 0;
  for (const byte of withLf) {
    if (byte === LF) withCrlf[offset++] = CR;
    withCrlf[offset++] = byte;
  }
  return new Blob([withCrlf]);
}
