/** The stage's message port to the page. Output and storage are sent in batches. */

import type { FromStage, Report } from "../../protocol/messages";
import { clearTimeout, now, setTimeout } from "./natives";

type Output = Extract<Report, { type: "output" }>;

const BATCH_MS = 100;
/**
 * The first lines of a burst are sent immediately, so they appear even if the program then hangs.
 */
const MAX_UNBATCHED_LINES = 20;
/** The page's display limit. Only the tail of a larger batch is sent. */
const MAX_BATCH_CHARACTERS = 50_000;
const MAX_BATCH_CHUNKS = 50;

let port: MessagePort;
let run = 0;
let keepsAllOutput = false;
let hasReportedDrawing = false;
let pendingOutput: Output[] = [];
let readStorage: (() => Record<string, string>) | undefined;
let unbatchedLineBudget = MAX_UNBATCHED_LINES;
let lastFlushMs = 0;
let flushTimer: number | undefined;

export function connectPort(pagePort: MessagePort): void {
  port = pagePort;
}

export function sendMessage(message: FromStage): void {
  port.postMessage(message);
}

export function beginRun(id: number, isHeadless: boolean): void {
  flushPending();
  run = id;
  keepsAllOutput = isHeadless;
  hasReportedDrawing = false;
  unbatchedLineBudget = MAX_UNBATCHED_LINES;
}

export function sendReport(report: Report): void {
  flushPending();
  sendMessage({ type: "report", run, report: report });
}

export function reportDrawing(): void {
  if (!hasReportedDrawing) sendReport({ type: "draws" });
  hasReportedDrawing = true;
}

export function bufferOutput(stream: Output["stream"], text: string): void {
  const last = pendingOutput.at(-1);
  if (last?.stream === stream) last.text += text;
  else pendingOutput.push({ type: "output", stream, text });
  const idleMs = now() - lastFlushMs;
  // An idle interval ends the burst.
  if (!last && idleMs > BATCH_MS) unbatchedLineBudget = MAX_UNBATCHED_LINES;
  if (text.endsWith("\n") && (unbatchedLineBudget-- > 0 || idleMs > BATCH_MS)) flushPending();
  else flushTimer ??= setTimeout(flushPending, BATCH_MS);
}

export function saveStorage(readItems: () => Record<string, string>): void {
  readStorage = readItems;
  flushTimer ??= setTimeout(flushPending, BATCH_MS);
}

export function flushPending(): void {
  clearTimeout(flushTimer);
  flushTimer = undefined;
  if (pendingOutput.length) lastFlushMs = now();
  for (const { text, ...output } of keepsAllOutput
    ? pendingOutput
    : pendingOutput.slice(-MAX_BATCH_CHUNKS)) {
    // One extra character lets the page detect the truncation.
    const start = keepsAllOutput ? 0 : Math.max(text.length - MAX_BATCH_CHARACTERS - 1, 0);
    for (let offset = start; offset < text.length; offset += 2 * MAX_BATCH_CHARACTERS) {
      const chunk = text.slice(offset, offset + 2 * MAX_BATCH_CHARACTERS);
      sendMessage({ type: "report", run, report: { ...output, text: chunk } });
    }
  }
  pendingOutput = [];
  if (readStorage)
    sendMessage({ type: "report", run, report: { type: "storage", items: readStorage() } });
  readStorage = undefined;
}
