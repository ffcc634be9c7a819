/** What a file is, judged by its extension. */

const MEDIA_TYPES = new Map(
  Object.entries({
    avif: "image/avif",
    bmp: "image/bmp",
    gif: "image/gif",
    ico: "image/x-icon",
    jpeg: "image/jpeg",
    jpg: "image/jpeg",
    png: "image/png",
    svg: "image/svg+xml",
    webp: "image/webp",
    aac: "audio/aac",
    flac: "audio/flac",
    m4a: "audio/mp4",
    mp3: "audio/mpeg",
    oga: "audio/ogg",
    ogg: "audio/ogg",
    opus: "audio/ogg",
    wav: "audio/wav",
    otf: "font/otf",
    ttf: "font/ttf",
    woff: "font/woff",
    woff2: "font/woff2",
  }),
);
const TEXT_EXTENSIONS = "css csv html ini js json md py toml tsv txt xml yaml yml".split(" ");

type MediaKind = "image" | "audio" | "font";

/** In lower case, without the dot. Empty if `path` has none. */
export function getExtension(path: string): string {
  return /\.([^./]+)$/.exec(path)?.[1]?.toLowerCase() ?? "";
}

export function getBaseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** Every directory that contains one of `paths`, at any depth, in sorted order. */
export function listDirectories(paths: string[]): string[] {
  const directories = paths.flatMap((path) =>
    [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index)),
  );
  return [...new Set(directories)].sort();
}

export function removeExtension(path: string): string {
  return path.replace(/\.[^./]+$/, "");
}

export function getMediaType(path: string): string | undefined {
  return MEDIA_TYPES.get(getExtension(path));
}

export function getMediaKind(path: string): MediaKind | undefined {
  return getMediaType(path)?.split("/")[0] as MediaKind | undefined;
}

export function hasTextExtension(path: string): boolean {
  return TEXT_EXTENSIONS.includes(getExtension(path));
}
