/** Finds the topmost shape at a point with the canvas hit test, and reports its source line. */
import type { ToolEvent } from "../../protocol/tool-messages";
import type { DrawRecord } from "../canvas/trace";
import { sendReport } from "../platform/channel";
import { python } from "../platform/python";
import { positionOverlay } from "./overlay";

/** A thin line can be hit from this many pixels away. */
const HIT_TOLERANCE_PX = 4;
/** Light under dark, so that the outline is visible on any background. */
const OUTLINE_STROKES = { white: 7, "#3d53d6": 3 };

let overlay: HTMLCanvasElement | undefined;

export function sendToolEvent(event: ToolEvent): void {
  sendReport({ type: "tool", payload: event });
}

export function clearOutline(): void {
  overlay?.remove();
  overlay = undefined;
}

/** Returns the path of `record` in canvas coordinates, or else sets it as the path of `context`. */
function buildPath(record: DrawRecord, context: CanvasRenderingContext2D): Path2D | undefined {
  if (record.source && !record.length) {
    const path = new Path2D();
    path.addPath(record.source, record.transform);
    return path;
  }
  context.beginPath();
  for (const [name, numbers, transform] of record.path.slice(0, record.length)) {
    context.setTransform(record.transform.multiply(transform));
    // The trace keeps only the corner of an `arcTo`, and parts of one path by a `beginPath`.
    const method = Reflect.get(context, name === "arcTo" ? "lineTo" : name);
    if (name !== "beginPath") method.apply(context, numbers);
  }
  context.resetTransform();
  return undefined;
}

function containsPoint(
  record: DrawRecord,
  context: CanvasRenderingContext2D,
  x: number,
  y: number,
): boolean {
  const path = buildPath(record, context);
  if (record.action !== "stroke") {
    return path ? context.isPointInPath(path, x, y) : context.isPointInPath(x, y);
  }
  context.lineWidth = Math.max(record.lineWidth, 2 * HIT_TOLERANCE_PX);
  return path ? context.isPointInStroke(path, x, y) : context.isPointInStroke(x, y);
}

/** Searches a copied layer's own records, in place of the record of the copy. */
function findTopmostRecord(
  records: DrawRecord[],
  isHit: (record: DrawRecord) => boolean,
): DrawRecord | undefined {
  for (const record of records.toReversed()) {
    const { copied } = record;
    const hit = copied
      ? findTopmostRecord(copied.records.slice(0, copied.length), isHit)
      : record.alpha > 0 && isHit(record) && record;
    if (hit) return hit;
  }
  return undefined;
}

export function pickShape(
  canvas: HTMLCanvasElement,
  records: DrawRecord[],
  x: number,
  y: number,
): void {
  clearOutline();
  overlay = Object.assign(document.createElement("canvas"), {
    width: canvas.width,
    height: canvas.height,
  });
  const context = overlay.getContext("2d") as CanvasRenderingContext2D;
  const record = findTopmostRecord(records, (each) => containsPoint(each, context, x, y));
  const locationId = (record?.action !== "clear" && record?.locationId) || 0;
  sendToolEvent({ type: "picked", location: JSON.parse(python.formatLocation(locationId)) });
  if (!record || !locationId) return;
  const path = buildPath(record, context);
  for (const [strokeStyle, lineWidth] of Object.entries(OUTLINE_STROKES)) {
    Object.assign(context, { strokeStyle, lineWidth });
    if (path) context.stroke(path);
    else context.stroke();
  }
  positionOverlay(canvas, overlay, "pointer-events: none");
  document.documentElement.append(overlay);
}
