/** The browser functions that the Python tools call, as `host.tools`. */
import { trace } from "../canvas/trace";
import { clearFrameImages } from "./frame-images";
import { clearOutline } from "./hit-testing";
import { addPointerListeners, removePointerListeners } from "./pointer";
import { releaseSavedCanvases } from "./redraw";

export { takeDrawRecordCount } from "../canvas/trace";
export {
  deleteFrameImage,
  getFrameImageCapacity,
  saveFrameImage,
  showFrameImage,
} from "./frame-images";
export { pickShapeAt, setPickingEnabled } from "./pointer";
export { beginRedraw, endRedraw, saveCanvases } from "./redraw";

export function open(): void {
  close();
  addPointerListeners();
}

export function close(): void {
  removePointerListeners();
  clearFrameImages();
  clearOutline();
}

export function setTracing(isEnabled: boolean): void {
  if (isEnabled) trace.start();
  else {
    trace.stop();
    releaseSavedCanvases();
  }
}
