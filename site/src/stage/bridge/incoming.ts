/** Converts JavaScript objects for Python: to canvas wrappers, Python callbacks or substitutes. */
import type { PyProxy } from "pyodide/ffi";
import { getWrappedObject, wrappedObjects } from "../canvas/objects";
import { flushQueue, hasReleasedWrappers } from "../canvas/replay";
import { cApi } from "../platform/c-api";
import { python } from "../platform/python";
import { callbacks } from "./callbacks";

const WRAPPED_INTERFACES = new Map<unknown, string>(
  [CanvasRenderingContext2D, HTMLCanvasElement, Path2D, CanvasGradient, CanvasPattern].map(
    (interfaceName) => [interfaceName.prototype, interfaceName.name],
  ),
);

/** Below this pixel count, creating the wrappers costs more than they save. */
const MIN_WRAPPED_PIXELS = 256;

const substitutes = new WeakMap<object, PyProxy>();
const wrapperObjects = new WeakMap<object, number>();
const pixelInterfaces = new WeakMap<object, string>();
let unwrappedObject: unknown;

/** Enables wrappers for a newly created `ImageData`, whose buffer is not shared. */
export function registerImageData(value: unknown): void {
  if (!(value instanceof ImageData) || value.width * value.height < MIN_WRAPPED_PIXELS) return;
  pixelInterfaces.set(value, "ImageData").set(value.data, "Uint8ClampedArray");
}

/** Python receives `replacement` instead of the global function at `path`, such as `Date.now`. */
export function substituteFunction(path: string, replacement: PyProxy): void {
  const original = path.split(".").reduce<object>((owner, key) => Reflect.get(owner, key), window);
  substitutes.set(original, replacement.copy());
}

/** Returns a wrapper's target. Its next conversion yields a plain `JsProxy`. */
export function unwrapObject(wrapperAddress: number): unknown {
  unwrappedObject = getWrappedObject(wrapperAddress);
  return unwrappedObject;
}

function findLiveWrapper(value: object): number | undefined {
  // A released wrapper stays in `objects` until the queue is flushed, and must not be reused.
  if (hasReleasedWrappers()) flushQueue();
  const wrapperObject = wrapperObjects.get(value) ?? 0;
  return wrappedObjects.get(wrapperObject) === value ? wrapperObject : undefined;
}

function getOrCreateWrapper(value: object, interfaceName: string): PyProxy {
  const liveWrapper = findLiveWrapper(value);
  if (liveWrapper) return cApi.toJs(liveWrapper) as PyProxy;
  const wrapper = python.createWrapper(interfaceName);
  wrapperObjects.set(value, cApi.getProxyObject(wrapper));
  wrappedObjects.set(cApi.getProxyObject(wrapper), value);
  return wrapper;
}

/** Pyodide does not convert a function that is read as a property, so it is substituted here. */
export function resolveFunction(value: object): object {
  if (value === Path2D && !substitutes.has(value)) {
    substitutes.set(value, getOrCreateWrapper(value, "Path2DConstructor"));
  }
  const callback = callbacks.get(value);
  return (callback ? python.getCallback(callback.id) : substitutes.get(value)) ?? value;
}

export function convertToPython(value: object, convert: (value: unknown) => unknown): unknown {
  if (value === unwrappedObject) {
    unwrappedObject = undefined;
    return undefined;
  }
  const interfaceName =
    WRAPPED_INTERFACES.get(Object.getPrototypeOf(value)) ?? pixelInterfaces.get(value);
  if (!interfaceName) return convert(value);
  // Pixel data that outlived its wrapper is held by a script, so a copy would become stale.
  if (pixelInterfaces.has(value) && wrapperObjects.has(value) && !findLiveWrapper(value))
    return convert(value);
  const wrapper = getOrCreateWrapper(value, interfaceName);
  const converted = convert(wrapper);
  wrapper.destroy();
  return converted;
}
