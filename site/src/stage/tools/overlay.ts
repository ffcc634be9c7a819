/** The tools draw on overlay canvases, and never modify the program's. */

export const getProgramCanvases = () => [...(document.body?.querySelectorAll("canvas") ?? [])];

/** The viewport rectangle of `canvas`, excluding its border and padding. */
export function getContentBox(canvas: HTMLCanvasElement): DOMRect {
  const style = getComputedStyle(canvas);
  const getInset = (side: string) =>
    Number.parseFloat(style.getPropertyValue(`border-${side}-width`)) +
    Number.parseFloat(style.getPropertyValue(`padding-${side}`));
  const { x, y, width, height } = canvas.getBoundingClientRect();
  const [left, top] = [getInset("left"), getInset("top")];
  const size = [width - left - getInset("right"), height - top - getInset("bottom")];
  return new DOMRect(x + left, y + top, ...size);
}

/** Insert `overlay` outside the body, so that it does not affect the program's layout. */
export function positionOverlay(
  canvas: HTMLCanvasElement,
  overlay: HTMLCanvasElement,
  css: string,
): void {
  const { x, y, width, height } = getContentBox(canvas);
  overlay.style.cssText = `all: initial; position: fixed; left: ${x}px; top: ${y}px;
    width: ${width}px; height: ${height}px; ${css}`;
  overlay.ariaHidden = "true";
}
