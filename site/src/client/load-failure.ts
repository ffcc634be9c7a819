/** Why the stage could not load: a download failed, or Python did not boot. */

import { gettext } from "../i18n";
import type { MessageParameters } from "../protocol/messages";

/** Callers branch on `code` and `parameters`. The other fields are only for display. */
export interface LoadFailure {
  type: "load-failed";
  code:
    | "http-error"
    | "size-mismatch"
    | "download-timeout"
    | "network-error"
    | "boot-failed"
    | "boot-timeout";
  parameters: MessageParameters;
  file: string;
  reason: string;
  advice: string;
}

export class LoadError extends Error {
  constructor(
    readonly code: LoadFailure["code"],
    message: string,
    readonly parameters: MessageParameters = {},
  ) {
    super(message);
  }
}

/** Any `error` that is not a `LoadError` comes from `fetch`, in the browser's own words. */
export function createDownloadFailure(file: string, error: unknown): LoadFailure {
  const reason = error instanceof Error ? error.message : String(error);
  const { code, parameters } =
    error instanceof LoadError ? error : new LoadError("network-error", reason, { detail: reason });
  const advice = gettext("Check your connection, then try again.");
  return { type: "load-failed", code, parameters: { file, ...parameters }, file, reason, advice };
}

export function createBootFailure({ code, parameters, message }: LoadError): LoadFailure {
  const advice = gettext("Close other tabs, then try again.");
  return { type: "load-failed", code, parameters, file: "Python", reason: message, advice };
}
