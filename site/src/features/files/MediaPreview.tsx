/** Displays an image, a sound or a font. The content may come from a link, so none of it may run. */
import { useEffect, useId, useState } from "preact/hooks";
import { gettext } from "../../i18n";
import { getExtension, getMediaKind, getMediaType } from "./file-types";

interface Props {
  path: string;
  blob: Blob;
}

/**
 * A blob URL has the page's origin, and "Open image in new tab" navigates to it. So its type is
 * never left to sniffing, and an SVG, which can hold scripts, gets a data URL's opaque origin.
 */
function useMediaUrl({ path, blob }: Props): string | undefined {
  const [url, setUrl] = useState<string>();
  useEffect(() => {
    const typedBlob = new Blob([blob], { type: getMediaType(path) });
    if (getExtension(path) === "svg") {
      const reader = new FileReader();
      reader.onload = () => setUrl(reader.result as string);
      reader.readAsDataURL(typedBlob);
      return () => reader.abort();
    }
    const objectUrl = URL.createObjectURL(typedBlob);
    setUrl(objectUrl);
    return () => URL.revokeObjectURL(objectUrl);
  }, [path, blob]);
  return url;
}

function ImagePreview(props: Props) {
  const url = useMediaUrl(props);
  const [failedUrl, setFailedUrl] = useState<string>();
  const [dimensions, setDimensions] = useState("");
  if (!url) return null;
  if (url === failedUrl)
    return <p class="faint">{gettext("This browser cannot show this picture.")}</p>;
  return (
    <figure class="image-preview">
      <img
        src={url}
        alt={gettext("Preview of {path}", { path: props.path })}
        onLoad={({ currentTarget: { naturalWidth, naturalHeight } }) =>
          setDimensions(
            naturalWidth
              ? gettext("{width} × {height} pixels", { width: naturalWidth, height: naturalHeight })
              : "",
          )
        }
        onError={() => setFailedUrl(url)}
      />
      <figcaption class="faint">{dimensions}</figcaption>
    </figure>
  );
}

function AudioPreview(props: Props) {
  const url = useMediaUrl(props);
  const [failedUrl, setFailedUrl] = useState<string>();
  if (!url) return null;
  if (url === failedUrl)
    return <p class="faint">{gettext("This browser cannot play this sound.")}</p>;
  // biome-ignore lint/a11y/useMediaCaption: the student's own sound has no captions
  return <audio controls src={url} aria-label={props.path} onError={() => setFailedUrl(url)} />;
}

function FontPreview({ blob }: Props) {
  const fontFamily = `preview-${useId().replace(/\W/g, "")}`;
  const [hasFailed, setHasFailed] = useState(false);
  useEffect(() => {
    const loading = blob.arrayBuffer().then((bytes) => new FontFace(fontFamily, bytes).load());
    const addedFont = loading.then(
      (font) => document.fonts.add(font) && font,
      () => setHasFailed(true),
    );
    return () => addedFont.then((font) => font && document.fonts.delete(font));
  }, [blob]);
  if (hasFailed) return <p class="faint">{gettext("This browser cannot use this font.")}</p>;
  return (
    <p class="font-preview" style={{ fontFamily }}>
      {gettext("Game over! Score: 1234567890")}
    </p>
  );
}

const PREVIEWS = { image: ImagePreview, audio: AudioPreview, font: FontPreview };

export function MediaPreview(props: Props) {
  const kind = getMediaKind(props.path);
  if (!kind) return <p class="faint">{gettext("This kind of file has no preview.")}</p>;
  const Preview = PREVIEWS[kind];
  return <Preview key={props.path} {...props} />;
}
