/** The lazy chunk that previews a file which is not Python, with the code that loads it. */
import { useMemo, useRef, useState } from "preact/hooks";
import { gettext } from "../../i18n";
import { STAGE_FILE } from "../../protocol/project";
import { Button } from "../../ui/controls";
import { formatSize } from "../../ui/format";
import { downloadContent } from "./download";
import { getMediaKind } from "./file-types";
import { MediaPreview } from "./MediaPreview";
import { getLoadingSnippet } from "./snippets";
import type { FileState } from "./state";

function Snippet({ code }: { code: string }) {
  const element = useRef<HTMLPreElement>(null);
  const [copiedCode, setCopiedCode] = useState("");
  const copyCode = () => {
    if (element.current) getSelection()?.selectAllChildren(element.current);
    // `navigator.clipboard` is absent on plain http.
    if (document.execCommand("copy")) setCopiedCode(code);
  };
  return (
    <div class="snippet">
      <p class="faint">{gettext("Load it in your program like this:")}</p>
      <Button icon="copy" variant="small quiet" aria-live="polite" onClick={copyCode}>
        {copiedCode === code ? gettext("Copied") : gettext("Copy")}
      </Button>
      <pre ref={element}>{code}</pre>
    </div>
  );
}

/** Replaces the editor, for a file that is not text. */
export function BinaryFileDetails({ files }: { files: FileState }) {
  const [path, loaded] = [files.activePath.value, files.loadedFile.value];
  if (!loaded) return null;
  const { blob } = loaded;
  if (!blob)
    return <p class="notice warning">{gettext("{path} could not be loaded.", { path })}</p>;
  return (
    <>
      <MediaPreview path={path} blob={blob} />
      <Snippet code={getLoadingSnippet(path, false)} />
      <Button icon="download" variant="small" onClick={() => downloadContent(path, blob)}>
        {gettext("Download this file ({size})", { size: formatSize(blob.size) })}
      </Button>
    </>
  );
}

/** Precedes the editor, for text that is not Python. */
export function TextFileDetails({ files }: { files: FileState }) {
  const { path = "", text = "" } = files.editorFile.value ?? {};
  const isImage = getMediaKind(path) === "image";
  const blob = useMemo(() => (isImage && text ? new Blob([text]) : null), [isImage, text]);
  return (
    <div class="text-details">
      {blob && <MediaPreview path={path} blob={blob} />}
      {path === STAGE_FILE ? (
        <p class="faint">{gettext("Your program runs in this HTML. Press Run to see a change.")}</p>
      ) : (
        <Snippet code={getLoadingSnippet(path, true)} />
      )}
    </div>
  );
}
