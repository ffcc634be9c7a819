import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  html: string;
  elementRef?: RefObject<HTMLDivElement | null>;
}

/** HTML from the lab, which the teacher wrote. */
export function Prose({ html, elementRef }: Props) {
  const ownRef = useRef<HTMLDivElement>(null);
  const element = elementRef ?? ownRef;
  useLayoutEffect(() => {
    const prose = element.current;
    if (!prose) return;
    prose.innerHTML = html;
    // A wide table scrolls horizontally, so it must be focusable for keyboard users.
    for (const table of prose.querySelectorAll("table")) table.tabIndex = 0;
    for (const link of prose.querySelectorAll("a")) {
      if (link.origin !== location.origin)
        Object.assign(link, { target: "_blank", rel: "noopener" });
    }
  }, [html]);
  return <div class="prose" ref={element} />;
}
