/** Shows a program's image or HTML. The page holds the student's work, so both must be inert. */
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Display } from "../../protocol/messages";

function HtmlOutput({ content, description }: Display) {
  const container = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    import("./sanitize-html").then(
      ({ sanitizeHtml }) => container.current?.replaceChildren(sanitizeHtml(content)),
      () => container.current?.replaceChildren(description),
    );
  }, [content]);
  return <div class="rich-output" ref={container} />;
}

/** A browser runs no script and loads no resource for an SVG in an `<img>`. */
function createImageUrl({ format, content }: Display): string {
  if (format !== "image/svg+xml") return `data:${format};base64,${content}`;
  // Jupyter puts SVG inline, where it needs no namespace.
  const svg = content.replace(/<svg(?![^>]*\sxmlns\s*=)/, '$& xmlns="http://www.w3.org/2000/svg"');
  return `data:${format},${encodeURIComponent(svg.trim().toWellFormed())}`;
}

export function RichOutput({ display }: { display: Display }) {
  if (display.format === "text/html") return <HtmlOutput {...display} />;
  return <img class="rich-output" src={createImageUrl(display)} alt={display.description} />;
}
