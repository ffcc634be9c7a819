/** Reports calls that the browser ignores silently. Python formats them as hints after a delay. */

import { loadLibrary } from "./deferred-library";
import { clearTimeout, setTimeout } from "./natives";
import { python } from "./python";

/** Allows the call to be repeated with line tracing on, so that the hint has a line number. */
const HINT_DELAY_MS = 150;

const reportedKeys = new Set<string>();
let hintTimer: number | undefined;

export function scheduleHints(): void {
  hintTimer ??= setTimeout(async () => {
    await loadLibrary();
    hintTimer = undefined;
    python.emitHints();
  }, HINT_DELAY_MS);
}

/** `locationId` is 0 for a queued call that has none, and undefined for the current call. */
export function reportWarning(
  kind: string,
  name: string | undefined,
  getDetail: () => object = () => ({}),
  locationId?: number,
): void {
  const key = `${kind} ${name} ${locationId === 0}`;
  if (reportedKeys.has(key)) return;
  reportedKeys.add(key);
  python.reportWarning(kind, JSON.stringify({ name, ...getDetail() }), locationId);
}

export function resetWarnings(): void {
  reportedKeys.clear();
  clearTimeout(hintTimer);
  hintTimer = undefined;
}
