/**
 * Maps the names of the lab's files and the project's to blob URLs. These have the stage's origin,
 * so they taint no canvas.
 */

import type { LabFiles } from "../../protocol/messages";
import { reportWarning } from "../platform/warnings";

export type FileContent = string | Uint8Array<ArrayBuffer>;

/** Browsers sniff the MIME type of other images and audio. */
const MIME_TYPES: Record<string, string> = { svg: "image/svg+xml", css: "text/css" };
/** A name follows `src=`, `href=` or `url(`. In quotes, it may hold spaces and parentheses. */
const FILE_REFERENCE =
  /(\b(?:src|href|poster)\s*=\s*|url\(\s*)(?:(["']|&quot;)(.*?)\2|([^"'()>]+?)(?=\s*[)>]|\s+[\w-]+(?:[=>]|\s)))/gi;

let labFiles: LabFiles = [];
let contents = new Map<string, FileContent>();
/** Each is created on first use, and lasts until its file changes. */
const urls = new Map<string, string>();
const preloadedImages = new Map<string, Promise<HTMLImageElement>>();

const getExtension = (name: string) => name.toLowerCase().split(".").at(-1) ?? "";

export function registerLabFiles(files: LabFiles): void {
  labFiles = files;
}

/** A project's file replaces a lab's file of the same name. */
export function registerProjectFiles(files: [name: string, content: FileContent][]): void {
  const previousContents = contents;
  contents = new Map([...labFiles, ...files].map(([name, content]) => [name.normalize(), content]));
  for (const [name, url] of urls) {
    // A style sheet contains the URLs of other files.
    if (contents.get(name) === previousContents.get(name) && getExtension(name) !== "css") continue;
    URL.revokeObjectURL(url);
    urls.delete(name);
    preloadedImages.delete(name);
  }
}

export const getContent = (name: string): FileContent | undefined => contents.get(name.normalize());

function getUrl(name: string): string {
  const cachedUrl = urls.get(name);
  if (cachedUrl !== undefined) return cachedUrl;
  let content = contents.get(name) as FileContent;
  const extension = getExtension(name);
  if (extension === "css") {
    // This ends the recursion if style sheets import each other.
    urls.set(name, "");
    const text = typeof content === "string" ? content : new TextDecoder().decode(content);
    content = replaceFileUrls(text, name.slice(0, name.lastIndexOf("/") + 1));
  }
  const url = URL.createObjectURL(new Blob([content], { type: MIME_TYPES[extension] }));
  urls.set(name, url);
  return url;
}

/** While these images are referenced, the browser loads the same URLs synchronously. */
export function preloadImages(): Promise<unknown> {
  for (const [name, content] of contents) {
    const mayBeImage = typeof content !== "string" || getExtension(name) === "svg";
    if (!mayBeImage || preloadedImages.has(name)) continue;
    const image = new Image();
    const { promise, resolve } = Promise.withResolvers<HTMLImageElement>();
    image.onload = image.onerror = () => resolve(image);
    image.src = getUrl(name);
    preloadedImages.set(name, promise);
  }
  return Promise.all(preloadedImages.values());
}

/** `reference` is a file's exact name, or a URL relative to `directory`. */
function findUrl(reference: string, directory = ""): string | undefined {
  const exactName = (directory + reference.replace(/^\.?\//, "")).normalize();
  if (contents.has(exactName)) return getUrl(exactName);
  if (URL.canParse(reference) || reference.startsWith("#")) return undefined;
  try {
    const { pathname } = new URL(reference, `file:///${encodeURI(directory)}`);
    const name = decodeURIComponent(pathname.slice(1)).normalize();
    return contents.has(name) ? getUrl(name) : undefined;
  } catch {
    return undefined; // Not a valid URL.
  }
}

export function resolveFileUrl(name: unknown): unknown {
  if (typeof name !== "string" || !name || URL.canParse(name)) return name;
  const url = findUrl(name);
  if (!url) reportWarning("missing-file", name, () => ({ known: [...contents.keys()] }));
  return url ?? name;
}

/** Rewrites the names in HTML attributes and CSS `url()`. */
export const replaceFileUrls = (text: string, directory = ""): string =>
  text.replace(
    FILE_REFERENCE,
    (match, prefix: string, quote = "", quotedName?: string, bareName?: string) => {
      const url = findUrl((quotedName ?? bareName ?? "").replaceAll("&amp;", "&"), directory);
      return url ? prefix + quote + url + quote : match;
    },
  );
