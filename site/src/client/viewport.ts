/**
 * Fits the stage into its pane. The whole iframe is scaled, so that inside it every size and every
 * mouse coordinate is what it would be unscaled.
 */

import type { Job, Program } from "../protocol/messages";
import { STAGE_FILE } from "../protocol/project";
import { DEFAULT_WINDOW_SIZE, isSameSize, type Size } from "../protocol/window-size";

const MAX_LENGTH_PX = 8192;
/** The container's custom property `--max-stage-scale` overrides it. */
const DEFAULT_MAX_SCALE = 2;
const VIEWPORT_UNIT = /[\d}][dls]?v(w|h|min|max)\b/;
const STYLING_FILE = /\.(py|html|css)$/i;

function hasViewportUnits({ project, stage }: Program): boolean {
  const sources = Object.keys(project)
    .filter((path) => STYLING_FILE.test(path))
    .map((path) => project[path]);
  return [...sources, project[STAGE_FILE] ?? stage].some(
    (source) => typeof source === "string" && VIEWPORT_UNIT.test(source),
  );
}

/** The pane's size, enlarged in proportion until it contains the default canvas. */
function computeWindowSize(pane: Size): Size {
  const { width, height } = DEFAULT_WINDOW_SIZE;
  const scale = Math.min(pane.width / width, pane.height / height, 1);
  const unscaleLength = (length: number) => Math.min(Math.round(length / scale), MAX_LENGTH_PX);
  return { width: unscaleLength(pane.width), height: unscaleLength(pane.height) };
}

export class Viewport {
  private readonly element = document.createElement("div");
  private readonly observer = new ResizeObserver(() => this.updateLayout());
  private iframe: HTMLIFrameElement | undefined;
  /** Undefined until the current job reports it. */
  private contentSize: Size | undefined;
  /** The visible region. It stays as it was until the current job reports its content's size. */
  private cropSize = DEFAULT_WINDOW_SIZE;
  private isWindowFixed = false;
  private usesViewportUnits = false;
  /** The program's `innerWidth` and `innerHeight`. */
  windowSize = DEFAULT_WINDOW_SIZE;

  constructor(
    private readonly container: HTMLElement,
    private readonly onWindowResize: () => void,
  ) {
    if (getComputedStyle(container).position === "static") container.style.position = "relative";
    this.element.className = "stage-window";
    this.element.style.cssText =
      "position: absolute; inset: 0; margin: auto; overflow: clip; background: white";
    container.append(this.element);
    this.observer.observe(container);
  }

  dispose(): void {
    this.observer.disconnect();
    this.element.remove();
  }

  attachIframe(iframe: HTMLIFrameElement): void {
    this.iframe = iframe;
    iframe.style.cssText =
      "display: block; border: 0; max-width: none; transform-origin: 0 0; color-scheme: light";
    this.updateLayout();
    this.element.append(iframe);
  }

  /**
   * The iframe normally ends at the default canvas's edges, so that an overlay with `left: 50%` or
   * `right: 0` lies on that canvas. For `100vw` to equal `innerWidth`, it must span the window.
   */
  get minIframeSize(): Size {
    return this.usesViewportUnits ? this.windowSize : DEFAULT_WINDOW_SIZE;
  }

  /** Discards the last job's size. On the virtual clock, no size follows the pane or the content. */
  resetSize({ type, program }: Job): void {
    this.isWindowFixed = type !== "run";
    this.usesViewportUnits = hasViewportUnits(program);
    this.contentSize = undefined;
    this.updateLayout();
  }

  setContentSize(width: number, height: number): void {
    // Growth is asynchronous, so a check's next `run()` would race with it.
    const maxLength = this.isWindowFixed ? DEFAULT_WINDOW_SIZE.width : MAX_LENGTH_PX;
    this.contentSize = { width: Math.min(width, maxLength), height: Math.min(height, maxLength) };
    this.updateLayout();
  }

  private updateWindowSize(pane: Size): void {
    const previousSize = this.windowSize;
    if (this.isWindowFixed) this.windowSize = DEFAULT_WINDOW_SIZE;
    else if (pane.width && pane.height) this.windowSize = computeWindowSize(pane);
    if (!isSameSize(previousSize, this.windowSize)) this.onWindowResize();
  }

  private updateLayout(): void {
    const pane = { width: this.container.clientWidth, height: this.container.clientHeight };
    this.updateWindowSize(pane);
    const { contentSize, windowSize, minIframeSize } = this;
    if (contentSize) {
      // Content with `position: fixed` or `absolute` measures 0, and is laid out in the window.
      this.cropSize = {
        width: contentSize.width || windowSize.width,
        height: contentSize.height || windowSize.height,
      };
    }
    const { width, height } = this.cropSize;
    const maxScale =
      Number(getComputedStyle(this.container).getPropertyValue("--max-stage-scale")) ||
      DEFAULT_MAX_SCALE;
    const scale = Math.min(pane.width / width, pane.height / height, maxScale) || 1;
    Object.assign(this.element.style, {
      width: `${width * scale}px`,
      height: `${height * scale}px`,
    });
    Object.assign(this.iframe?.style ?? {}, {
      width: `${Math.max(contentSize ? width : 0, minIframeSize.width)}px`,
      height: `${Math.max(contentSize ? height : 0, minIframeSize.height)}px`,
      transform: `scale(${scale})`,
    });
  }
}
