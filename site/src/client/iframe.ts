/** One sandboxed iframe and its message channel, from creation to disposal. */
import * as v from "valibot";
import { getLocale, gettext } from "../i18n";
import { FromStage, type LabFiles, type ToStage } from "../protocol/messages";
import type { Download, Resources, Runtime } from "../protocol/page-data";
import { getModulePart, listModules } from "../protocol/stage-modules";
import type { Downloads } from "./downloads";

export interface StageSetup {
  root: string;
  runtime: Runtime;
  resources: Resources;
}

function createSourceDocument(network: string[]): string {
  const hosts = network.filter((host) => /^[\w:/.*[\]-]+$/.test(host)).join(" ");
  const policy = [
    "default-src 'none'",
    `script-src 'unsafe-inline' 'unsafe-eval' 'wasm-unsafe-eval' blob: ${hosts}`,
    `style-src 'unsafe-inline' blob: ${hosts}`,
    ...["connect", "img", "media", "font"].map(
      (directive) => `${directive}-src blob: data: ${hosts}`,
    ),
    "form-action 'none'",
    "base-uri 'none'",
  ].join("; ");
  return `<!doctype html><html lang="${getLocale()}"><title>Stage</title>
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta http-equiv="x-dns-prefetch-control" content="off">
<script>
  onmessage = async ({ source, data, ports }) => {
    if (source !== parent) return;
    onmessage = null;
    Function(await data.text() + ";return stage")().start(ports[0]);
  };
</script>`;
}

const readBytes = async (content: Blob) => new Uint8Array(await content.arrayBuffer());

export class StageIframe {
  readonly element = document.createElement("iframe");
  private readonly channel = new MessageChannel();
  private readonly sentParts = new Set<keyof Runtime>();
  hasLoaded = false;

  constructor(
    private readonly setup: StageSetup,
    private readonly downloads: Downloads,
    /** Whether it may reach the lab's `network` hosts. An iframe's policy cannot be relaxed later. */
    readonly allowsNetwork: boolean,
    onMessage: (message: FromStage) => void,
    onNavigated: () => void,
  ) {
    const { element } = this;
    element.title = gettext("Stage");
    // `allow-forms` lets `submit` fire. The policy's `form-action` then blocks the request.
    element.setAttribute("sandbox", "allow-scripts allow-forms allow-pointer-lock");
    element.allow = "autoplay; fullscreen *";
    element.srcdoc = createSourceDocument(allowsNetwork ? setup.resources.network : []);
    const snapshot = downloads.getCachedFile(setup.runtime.snapshot);
    element.onload = () => {
      this.hasLoaded = true;
      element.onload = onNavigated;
      this.sendBootAssets(snapshot);
    };
    this.channel.port1.onmessage = ({ data }) => {
      const parsed = v.safeParse(FromStage, data);
      if (!parsed.success) return;
      if (parsed.output.type === "needs-library") this.sendDeferredLibrary();
      else if (parsed.output.type === "needs-library-source") this.sendRuntimePart("librarySource");
      else if (parsed.output.type === "needs-module")
        this.sendRuntimePart(getModulePart(parsed.output.name));
      else onMessage(parsed.output);
    };
  }

  postMessage(message: ToStage): void {
    this.channel.port1.postMessage(message);
  }

  dispose(): void {
    this.element.onload = null;
    // Firefox delivers in-flight messages even to a closed port.
    this.channel.port1.onmessage = null;
    this.channel.port1.close();
    this.element.remove();
  }

  private async sendRuntimePart(part: keyof Runtime): Promise<void> {
    const file = this.setup.runtime[part];
    if (!file || this.sentParts.has(part)) return;
    this.sentParts.add(part);
    this.postMessage({
      type: "runtime",
      part,
      content: await this.downloads.getFile(file),
    });
  }

  private async sendDeferredLibrary(): Promise<void> {
    await this.sendRuntimePart("libraryRest");
    // The memory snapshot is too large to await on a first visit, and shortens every later boot.
    this.downloads.prefetchFile(this.setup.runtime.snapshot);
  }

  private async sendBootAssets(snapshot: Promise<Blob | undefined>): Promise<void> {
    const { runtime, resources } = this.setup;
    const script = await this.downloads.getFile(runtime.stage);
    this.element.contentWindow?.postMessage(script, "*", [this.channel.port2]);
    for (const part of ["module", "wasm", "library"] as const) this.sendRuntimePart(part);
    snapshot.then((content) => this.postMessage({ type: "snapshot", content }));
    const readFiles = (files: Download[]): Promise<LabFiles> =>
      Promise.all(
        files.map(async (file) => [file.name, await readBytes(await this.downloads.getFile(file))]),
      );
    this.postMessage({
      type: "resources",
      files: await readFiles(resources.files),
      wheels: await readFiles(resources.wheels),
      modules: listModules(runtime),
      catalogJson:
        runtime.catalog && (await (await this.downloads.getFile(runtime.catalog)).text()),
    });
  }
}
