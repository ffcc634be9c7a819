/** Downloads each of the stage's files once, and retains it for replacement iframes. */

import { gettext } from "../i18n";
import type { Download, Runtime } from "../protocol/page-data";
import type { Project } from "../protocol/project";
import { findImportedModules, getModulePart, listModules } from "../protocol/stage-modules";
import { restoreLineEndings } from "./line-endings";
import { createDownloadFailure, LoadError, type LoadFailure } from "./load-failure";

export type DownloadEvent = { type: "loading"; loaded: number; total: number } | LoadFailure;

/** A download that receives no bytes for this long fails. */
const IDLE_TIMEOUT_MS = 60_000;

/** Smaller files load quickly with or without the cache. */
const LARGE_FILE_BYTES = 2 ** 20;

// Querying the HTTP cache takes a round trip, so a flag in localStorage records each large download.
const getCacheFlagKey = (file: Download) => `framelab-cached:${file.name}`;

function hasCacheFlag(file: Download): boolean {
  try {
    return localStorage.getItem(getCacheFlagKey(file)) === file.url;
  } catch {
    return false; // Storage is blocked.
  }
}

function setCacheFlag(file: Download): void {
  try {
    if (file.size > LARGE_FILE_BYTES) localStorage.setItem(getCacheFlagKey(file), file.url);
  } catch {}
}

/** Files are blobs, which reach the stage without passing through the page's own thread. */
export class Downloads {
  private readonly contents = new Map<string, Promise<Blob>>();
  private readonly loadedSizes = new Map<Download, number>();
  private readonly prefetchedFiles = new Set<Download>();
  private readonly disposal = new AbortController();
  private retryRequest = Promise.withResolvers<void>();

  /** `loading` events count only `bootFiles`. */
  constructor(
    private readonly root: string,
    private readonly bootFiles: Download[],
    private readonly onEvent: (event: DownloadEvent) => void,
  ) {}

  /** Never rejects: a failure emits `load-failed`, and waits for `retryFailed`. */
  getFile(file: Download): Promise<Blob> {
    const content = this.contents.get(file.url) ?? this.downloadWithRetry(file);
    this.contents.set(file.url, content);
    return content;
  }

  /** Resolves to undefined if `file` would need a new network request. */
  getCachedFile(file: Download): Promise<Blob | undefined> {
    return this.contents.get(file.url) ?? this.readHttpCache(file);
  }

  /** Downloads an optional file, and ignores any failure. */
  async prefetchFile(file: Download): Promise<void> {
    if (this.prefetchedFiles.has(file)) return;
    this.prefetchedFiles.add(file);
    try {
      const content =
        (await this.getCachedFile(file)) ?? (await this.downloadFile(file, "default"));
      this.contents.set(file.url, Promise.resolve(content));
    } catch {}
  }

  /** Starts downloading the modules that `project` imports, which need not wait for Python. */
  prefetchModules(project: Project, runtime: Runtime): void {
    for (const name of findImportedModules(project, listModules(runtime))) {
      const file = runtime[getModulePart(name)];
      if (file) this.getFile(file);
    }
  }

  retryFailed(): void {
    this.retryRequest.resolve();
    this.retryRequest = Promise.withResolvers();
    this.reportProgress();
  }

  /** Aborts every download and releases the contents. A pending `getFile` then never settles. */
  dispose(): void {
    this.disposal.abort();
    this.contents.clear();
  }

  private async downloadWithRetry(file: Download): Promise<Blob> {
    // No `await` comes before a first visit's request, so that it goes ahead of the editor's.
    const cached = hasCacheFlag(file) && (await this.readHttpCache(file));
    if (cached) return cached;
    for (let cache: RequestCache = "default"; ; cache = "reload") {
      try {
        return await this.downloadFile(file, cache);
      } catch (error) {
        const retryRequest = this.retryRequest.promise;
        this.onEvent(createDownloadFailure(file.name, error));
        await retryRequest;
      }
    }
  }

  private resolveUrl(file: Download): URL {
    return new URL(file.url, new URL(this.root, location.href));
  }

  private async readHttpCache(file: Download): Promise<Blob | undefined> {
    if (!hasCacheFlag(file)) return;
    const content = await fetch(this.resolveUrl(file), {
      cache: "only-if-cached",
      mode: "same-origin",
      signal: this.disposal.signal,
    })
      .then(async (response) => restoreLineEndings(file, await response.blob()))
      .catch(() => undefined);
    if (!content) return;
    this.contents.set(file.url, this.contents.get(file.url) ?? Promise.resolve(content));
    this.updateProgress(file, file.size);
    return content;
  }

  private async downloadFile(file: Download, cache: RequestCache): Promise<Blob> {
    const idleTimeout = new AbortController();
    const abortDownload = () =>
      idleTimeout.abort(new LoadError("download-timeout", gettext("The download has stalled.")));
    let timer = setTimeout(abortDownload, IDLE_TIMEOUT_MS);
    try {
      const signal = AbortSignal.any([idleTimeout.signal, this.disposal.signal]);
      const response = await fetch(this.resolveUrl(file), { cache, signal });
      if (!response.ok || !response.body) {
        const { status } = response;
        throw new LoadError("http-error", gettext("The server said {status}.", { status }), {
          status,
        });
      }
      const chunks: Uint8Array<ArrayBuffer>[] = [];
      const reader = response.body.getReader();
      let loaded = 0;
      for (let chunk = await reader.read(); chunk.value; chunk = await reader.read()) {
        // Conversion to CRLF at most doubles the size.
        if (loaded <= 2 * file.size) chunks.push(chunk.value);
        loaded += chunk.value.length;
        clearTimeout(timer);
        timer = setTimeout(abortDownload, IDLE_TIMEOUT_MS);
        this.updateProgress(file, Math.min(loaded, file.size));
      }
      // A web filter may substitute its own page, with status 200.
      const content = await restoreLineEndings(file, new Blob(chunks));
      if (!content) {
        const sizes = { actualSize: loaded, expectedSize: file.size };
        throw new LoadError(
          "size-mismatch",
          gettext("It has {loaded} bytes, not {size}.", { loaded, size: file.size }),
          sizes,
        );
      }
      setCacheFlag(file);
      return content;
    } finally {
      clearTimeout(timer);
    }
  }

  private updateProgress(file: Download, loaded: number): void {
    this.loadedSizes.set(file, loaded);
    if (this.bootFiles.includes(file)) this.reportProgress();
  }

  private reportProgress(): void {
    const sumSizes = (getSize: (file: Download) => number) =>
      this.bootFiles.reduce((total, file) => total + getSize(file), 0);
    const loaded = sumSizes((file) => this.loadedSizes.get(file) ?? 0);
    this.onEvent({ type: "loading", loaded, total: sumSizes((file) => file.size) });
  }
}
