import { useLayoutEffect, useState } from "preact/hooks";
import { gettext } from "../../i18n";
import { getDisplaySetting, setDisplaySetting } from "../../ui/display-settings";
import { getElement } from "../../ui/dom";
import { useWorkspace } from "./context";

/** Each pane's size in percent of its parent, and the parent's edge that it is attached to. */
const PANES = {
  lesson: { parent: "panes", edge: "left", defaultSize: 27, minSize: 15, maxSize: 42 },
  result: { parent: "panes", edge: "right", defaultSize: 32, minSize: 22, maxSize: 60 },
  output: { parent: "result", edge: "bottom", defaultSize: 22, minSize: 10, maxSize: 75 },
} as const;

const LABELS = {
  lesson: gettext("Size of the lesson"),
  result: gettext("Size of the result"),
  output: gettext("Size of the output"),
};

const KEY_DELTAS: Record<string, number> = {
  ArrowLeft: -2,
  ArrowUp: -2,
  ArrowRight: 2,
  ArrowDown: 2,
};

export function Splitter({ pane }: { pane: keyof typeof PANES }) {
  const { root } = useWorkspace();
  const { parent, edge, defaultSize, minSize, maxSize } = PANES[pane];
  const [size, setSize] = useState(Number(getDisplaySetting(pane)) || defaultSize);
  useLayoutEffect(() => {
    const { style } = getElement("panes", root);
    style.setProperty(`--${pane}`, `${size}%`);
    return () => void style.removeProperty(`--${pane}`);
  }, [size]);

  const resizePane = (percent: number) => {
    const clampedSize = Math.round(Math.min(maxSize, Math.max(minSize, percent)) * 10) / 10;
    setSize(clampedSize);
    setDisplaySetting(pane, String(clampedSize));
  };
  const handleDrag = ({ clientX, clientY }: PointerEvent) => {
    const bounds = getElement(parent, root).getBoundingClientRect();
    const fraction =
      edge === "bottom"
        ? (bounds.bottom - clientY) / bounds.height
        : (clientX - bounds[edge]) / bounds.width;
    resizePane(100 * (edge === "right" ? -fraction : fraction));
  };

  return (
    // biome-ignore lint/a11y/useSemanticElements: an <hr> is not draggable
    <div
      class={`splitter splitter-${pane}`}
      role="separator"
      tabIndex={0}
      aria-label={LABELS[pane]}
      aria-orientation={edge === "bottom" ? "horizontal" : "vertical"}
      aria-valuenow={size}
      aria-valuemin={minSize}
      aria-valuemax={maxSize}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={(event) => {
        if (event.currentTarget.hasPointerCapture(event.pointerId)) handleDrag(event);
      }}
      onDblClick={() => resizePane(defaultSize)}
      onKeyDown={(event) => {
        const delta = KEY_DELTAS[event.key];
        if (!delta) return;
        event.preventDefault();
        resizePane(size + (edge === "left" ? delta : -delta));
      }}
    />
  );
}
