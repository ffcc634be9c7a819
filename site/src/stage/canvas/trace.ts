/**
 * Records drawing calls, for checks and tools. Between `start` and `stop` it wraps the native
 * drawing methods, so it sees queued and direct calls alike. Python's `shapes` package reads it.
 */
import { clearChannelCache, getChannels, samplePixel } from "./pixel-sampling";

/** A path-building call, with the transform that it was made under. */
type Segment = [name: string, numbers: number[], transform: DOMMatrix];
type Style = string | CanvasGradient | CanvasPattern;
type Context = CanvasRenderingContext2D;

/** One call that changed pixels. Text, images and clearing have their rectangle as a path. */
export interface DrawRecord {
  action: "fill" | "stroke" | "clear" | "text" | "image";
  /** Shared with a path that may still grow: only the first `length` segments belong here. */
  path: Segment[];
  length: number;
  /** The Path2D that was painted. One that was built before `start` has no segments. */
  source?: Path2D;
  /** Applied after each segment's own transform. */
  transform: DOMMatrix;
  style: Style;
  alpha: number;
  lineWidth: number;
  text: string;
  /** For a library's copy of its cached drawing, the first `length` of `records` drew that. */
  copied?: { records: DrawRecord[]; length: number };
  locationId: number;
  time: number;
}

/** At least this many of a canvas's newest records are retained, and at most twice as many. */
const RETAINED_RECORD_COUNT = 20_000;
const SVG_SAMPLE_COUNT = 128;
const IDENTITY = new DOMMatrix();
/** The number of recorded arguments of each path method. Corner radii are ignored. */
const PATH_ARGUMENT_COUNTS = {
  moveTo: 2,
  lineTo: 2,
  arcTo: 2,
  rect: 4,
  roundRect: 4,
  arc: 6,
  ellipse: 8,
  quadraticCurveTo: 4,
  bezierCurveTo: 6,
  closePath: 0,
};

let recordCount = 0;
let recordsByCanvas = new WeakMap<HTMLCanvasElement, DrawRecord[]>();
/** The path of each Path2D, and the current path of each canvas. */
const paths = new WeakMap<Path2D | HTMLCanvasElement, Segment[]>();
const colorStops = new WeakMap<object, string[]>();
const restorers: (() => void)[] = [];

function getOrCreateList<Key extends object, Item>(lists: WeakMap<Key, Item[]>, key: Key): Item[] {
  const list = lists.get(key) ?? [];
  lists.set(key, list);
  return list;
}

function patchProperty(owner: object, name: string, descriptor: PropertyDescriptor): void {
  const original = Object.getOwnPropertyDescriptor(owner, name);
  if (!original) return;
  Object.defineProperty(owner, name, descriptor);
  restorers.push(() => Object.defineProperty(owner, name, original));
}

/** Calls `listener` after each call of the method or setter `name` that does not throw. */
function observeMember<Self extends object, Args extends unknown[]>(
  prototype: Self,
  name: string,
  listener: (self: Self, ...args: Args) => void,
): void {
  const { set, value } = Object.getOwnPropertyDescriptor(prototype, name) ?? {};
  function wrapper(this: Self, ...args: Args) {
    const result = (set ?? value).apply(this, args);
    listener(this, ...args);
    return result;
  }
  patchProperty(prototype, name, { [set ? "set" : "value"]: wrapper });
}

/** Returns no segment if an argument is not finite, because the browser ignores such a call. */
function createSegments(name: string, args: unknown[], transform: DOMMatrix): Segment[] {
  const numbers = args.map((arg) => Number(arg ?? 0));
  return numbers.every(Number.isFinite) ? [[name, numbers, transform]] : [];
}

function sampleSvgPath(data: string): Segment[] {
  const element = document.createElementNS("http://www.w3.org/2000/svg", "path");
  element.setAttribute("d", data);
  const length = element.getTotalLength();
  return Array.from({ length: length && SVG_SAMPLE_COUNT + 1 }, (_, index): Segment => {
    const { x, y } = element.getPointAtLength((length * index) / SVG_SAMPLE_COUNT);
    return ["lineTo", [x, y], IDENTITY];
  });
}

function addRecord(
  ctx: Context,
  action: DrawRecord["action"],
  path: Segment[],
  overrides: Partial<DrawRecord> = {},
) {
  let list = getOrCreateList(recordsByCanvas, ctx.canvas);
  if (list.length >= 2 * RETAINED_RECORD_COUNT) {
    // A new list, as a `copied` may refer to the old one.
    list = list.slice(RETAINED_RECORD_COUNT);
    recordsByCanvas.set(ctx.canvas, list);
  }
  recordCount++;
  list.push({
    action,
    path,
    length: path.length,
    transform: ctx.getTransform(),
    style: action === "stroke" ? ctx.strokeStyle : ctx.fillStyle,
    alpha: ctx.globalAlpha,
    lineWidth: ctx.lineWidth,
    text: "",
    locationId: trace.locationId,
    time: trace.time,
    ...overrides,
  });
}

function createRectPath(...numbers: unknown[]): Segment[] {
  return createSegments("rect", numbers.slice(0, 4), IDENTITY);
}

function clearCanvasState(canvas: HTMLCanvasElement): void {
  recordsByCanvas.delete(canvas);
  paths.delete(canvas);
}

function observePaths(): void {
  const context = CanvasRenderingContext2D.prototype;
  for (const [name, count] of Object.entries(PATH_ARGUMENT_COUNTS)) {
    observeMember(context, name, (ctx, ...args) => {
      getOrCreateList(paths, ctx.canvas).push(
        ...createSegments(name, args.slice(0, count), ctx.getTransform()),
      );
    });
    observeMember(Path2D.prototype, name, (path, ...args) => {
      getOrCreateList(paths, path).push(...createSegments(name, args.slice(0, count), IDENTITY));
    });
  }
  observeMember(context, "beginPath", (ctx) => paths.delete(ctx.canvas));
  observeMember(Path2D.prototype, "addPath", (path, added: Path2D, matrix?: DOMMatrix2DInit) => {
    const outer = DOMMatrix.fromMatrix(matrix);
    const transformed = getOrCreateList(paths, added).map(
      ([name, numbers, inner]): Segment => [name, numbers, outer.multiply(inner)],
    );
    paths.set(path, [...getOrCreateList(paths, path), ["beginPath", [], IDENTITY], ...transformed]);
  });
  const construct = (Original: typeof Path2D, [source]: [Path2D | string | undefined]) => {
    const path = new Original(source);
    if (typeof source === "string") paths.set(path, sampleSvgPath(source));
    else if (source) paths.set(path, [...getOrCreateList(paths, source)]);
    return path;
  };
  patchProperty(window, "Path2D", { value: new Proxy(Path2D, { construct }) });
}

function observePainting(): void {
  const context = CanvasRenderingContext2D.prototype;
  for (const action of ["fill", "stroke"] as const) {
    observeMember(context, action, (ctx, path) => {
      if (path instanceof Path2D)
        addRecord(ctx, action, getOrCreateList(paths, path), { source: path });
      else addRecord(ctx, action, getOrCreateList(paths, ctx.canvas), { transform: IDENTITY });
    });
    observeMember(context, `${action}Rect`, (ctx, ...args) =>
      addRecord(ctx, action, createRectPath(...args)),
    );
    observeMember(context, `${action}Text`, (ctx, text: string, x: number, y: number) => {
      const metrics = ctx.measureText(text);
      const [left, ascent] = [metrics.actualBoundingBoxLeft, metrics.actualBoundingBoxAscent];
      const [width, height] = [
        left + metrics.actualBoundingBoxRight,
        ascent + metrics.actualBoundingBoxDescent,
      ];
      const style = ctx[`${action}Style`];
      addRecord(ctx, "text", createRectPath(x - left, y - ascent, width, height), {
        text: String(text),
        style,
      });
    });
  }
  observeMember(context, "clearRect", (ctx, ...args) =>
    addRecord(ctx, "clear", createRectPath(...args)),
  );
  observeMember(context, "drawImage", (ctx, image: HTMLImageElement, ...args: number[]) => {
    const size = [image.naturalWidth ?? image.width, image.naturalHeight ?? image.height];
    // tkinter copies its layers with no location, and with no transform or offset.
    const isLayer = !trace.locationId && image instanceof HTMLCanvasElement && !image.isConnected;
    const records = isLayer ? getDrawRecords(image) : undefined;
    addRecord(ctx, "image", createRectPath(...args.slice(-4), ...size), {
      copied: records && { records, length: records.length },
    });
  });
  observeMember(context, "putImageData", (ctx, image: ImageData, x: number, y: number) => {
    addRecord(ctx, "image", createRectPath(x, y, image.width, image.height), {
      transform: IDENTITY,
      alpha: 1,
    });
  });
  observeMember(context, "reset", (ctx) => clearCanvasState(ctx.canvas));
  observeMember(HTMLCanvasElement.prototype, "width", clearCanvasState);
  observeMember(HTMLCanvasElement.prototype, "height", clearCanvasState);
  observeMember(
    CanvasGradient.prototype,
    "addColorStop",
    (gradient, _offset: number, color: string) => {
      getOrCreateList(colorStops, gradient).push(color);
    },
  );
}

function findCanvas(selector: string): HTMLCanvasElement {
  return document.querySelector(selector) as HTMLCanvasElement;
}

/** Oldest first. */
export const getDrawRecords = (canvas: HTMLCanvasElement): DrawRecord[] =>
  recordsByCanvas.get(canvas) ?? [];

/** Whether `record` is a rectangle that covers the canvas, and so hides every older record. */
function coversCanvas(record: DrawRecord, { width, height }: HTMLCanvasElement): boolean {
  const [name, [x = 0, y = 0, w = 0, h = 0] = [], transform] = record.path[0] ?? [];
  if (name !== "rect" || x > 0 || y > 0 || x + w < width || y + h < height) return false;
  const isUntransformed = record.transform.isIdentity && transform?.isIdentity === true;
  return isUntransformed && record.length === 1 && record.action !== "stroke" && record.alpha > 0;
}

/** Returns a copy of the records that a hit test can reach, oldest first. */
export function getVisibleDrawRecords(canvas: HTMLCanvasElement): DrawRecord[] {
  const records = getDrawRecords(canvas);
  const coverIndex = records.findLastIndex((record) => coversCanvas(record, canvas));
  return records.slice(Math.max(coverIndex, records.length - RETAINED_RECORD_COUNT, 0));
}

export function setDrawRecords(canvas: HTMLCanvasElement, list: DrawRecord[]): void {
  recordsByCanvas.set(canvas, [...list]);
}

/** Returns the number of records added since the previous call. */
export function takeDrawRecordCount(): number {
  const count = recordCount;
  recordCount = 0;
  return count;
}

/** Results are JSON, which converts to Python far faster than objects do. */
export const trace = {
  /** The student's file and line that is drawing, as Python encodes it, or 0. Stored in each record. */
  locationId: 0,
  /** The clock's time in seconds. Stored in each record. */
  time: 0,

  start(): void {
    if (restorers.length > 0) return;
    observePaths();
    observePainting();
  },

  stop(): void {
    for (const restore of restorers.splice(0)) restore();
    recordsByCanvas = new WeakMap();
    clearChannelCache();
  },

  /** Returns the record that has `age` newer records on the same canvas, or null. */
  getRecord(selector: string, age: number): string {
    const record = recordsByCanvas.get(findCanvas(selector))?.at(-1 - age);
    if (!record) return "null";
    const { path, length, transform, style, source: _source, copied: _copied, ...rest } = record;
    return JSON.stringify({
      ...rest,
      path: path.slice(0, length).map(([name, numbers, inner]) => {
        const { a, b, c, d, e, f } = transform.multiply(inner);
        return [name, numbers, [a, b, c, d, e, f]];
      }),
      gradient: typeof style !== "string",
      colors: (typeof style === "string" ? [style] : (colorStops.get(style) ?? ["gray"])).map(
        getChannels,
      ),
    });
  },

  readPixel(selector: string, x: number, y: number): string {
    return JSON.stringify(
      samplePixel((ctx) => ctx.drawImage(findCanvas(selector), x, y, 1, 1, 0, 0, 1, 1)),
    );
  },

  /** Returns the RGBA bytes of `css`, or null if it is not a valid color. */
  parseColor(css: string): string {
    return JSON.stringify(CSS.supports("color", css) ? getChannels(css) : null);
  },
};
