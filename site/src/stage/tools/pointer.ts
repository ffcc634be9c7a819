/** Reports the pointer's canvas position. While the program is not running, a click picks a shape. */

import { getDisplayedRecords } from "./frame-images";
import { pickShape, sendToolEvent } from "./hit-testing";
import { getContentBox, getProgramCanvases } from "./overlay";

const CLICK_EVENT_TYPES = ["pointerdown", "pointerup", "mousedown", "mouseup", "click"] as const;

let listenerController: AbortController | undefined;
let isPickingEnabled = false;

/** A Tk canvas on a dense display has several bitmap pixels for each of the program's. */
const getPixelRatio = (canvas: HTMLCanvasElement) => Number(canvas.dataset.pixelRatio ?? 1);

function getCanvasPosition({ target, clientX, clientY }: MouseEvent) {
  if (!(target instanceof HTMLCanvasElement)) return null;
  const box = getContentBox(target);
  const x = ((clientX - box.x) * target.width) / box.width;
  const y = ((clientY - box.y) * target.height) / box.height;
  const ratio = getPixelRatio(target);
  return { x: x / ratio, y: y / ratio };
}

/** Hit-tests the displayed frame, which may be that of a history entry. */
export function pickShapeAt(x: number, y: number, canvas = getProgramCanvases()[0]): void {
  if (!canvas) return;
  const ratio = getPixelRatio(canvas);
  pickShape(canvas, getDisplayedRecords(canvas), x * ratio, y * ratio);
}

function onClickEvent(event: MouseEvent): void {
  const position = getCanvasPosition(event);
  if (!(isPickingEnabled && event.isTrusted && position)) return;
  // The click belongs to the tools, so the program's listeners must not receive it.
  event.stopImmediatePropagation();
  if (event.type === "click")
    pickShapeAt(position.x, position.y, event.target as HTMLCanvasElement);
}

export function setPickingEnabled(isEnabled: boolean): void {
  isPickingEnabled = isEnabled;
}

export function addPointerListeners(): void {
  listenerController = new AbortController();
  const options = { capture: true, signal: listenerController.signal };
  const onMove = (event: MouseEvent) =>
    sendToolEvent({ type: "pointer", position: getCanvasPosition(event) });
  addEventListener("pointermove", onMove, options);
  addEventListener("pointerout", () => sendToolEvent({ type: "pointer", position: null }), options);
  for (const type of CLICK_EVENT_TYPES) addEventListener(type, onClickEvent, options);
}

export function removePointerListeners(): void {
  listenerController?.abort();
  isPickingEnabled = false;
}
