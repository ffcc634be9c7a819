/** Replays the queue of py_src/framelab/stage/canvas/queue.py on the native objects. */

import { cApi } from "../platform/c-api";
import {
  getLength,
  getListItem,
  getTupleItems,
  readPointer,
  readUnsignedInt,
  toWordIndex,
} from "../platform/cpython";
import { readString } from "../platform/string-cache";
import { reportWarning } from "../platform/warnings";
import { imageSources } from "./argument-readers";
import { wrappedObjects } from "./objects";
import { type Operation, operations, Role } from "./operations";
import { trace } from "./trace";
import { ContextUsage, clearContextUsage, getContextUsage, validateValue } from "./warnings";

const untrackedUsage = new ContextUsage();
let callList = 0;
let releasedList = 0;
let imageSet = 0;
/** The wrapper that receives the calls that are queued as an opcode alone. */
let codeOnlyTarget = 0;
export let isReplaying = false;
let replayCount = 0;
/** Incremented whenever a property may have changed other than through its own setter. */
let stateVersion = 0;

export function setQueueAddresses(addresses: number[]): void {
  [callList = 0, releasedList = 0, imageSet = 0] = addresses.map(toWordIndex);
}

export const getReplayCount = (): number => replayCount;
export const hasReleasedWrappers = (): boolean => getLength(releasedList) > 0;

/** The context that was last drawn on in the latest replay. */
export let lastContext: CanvasRenderingContext2D | undefined;

export const getQueueLength = (): number => getLength(callList);

/** Returns the result of the query at the end of the queue, if there is one. */
export function flushQueue(maxCallCount = Number.POSITIVE_INFINITY): unknown {
  // A warning or a number conversion can run Python. Calls that it queues are replayed in order.
  if (isReplaying) return undefined;
  let queryResult: unknown;
  if (getQueueLength()) {
    isReplaying = true;
    replayCount++;
    try {
      queryResult = replayCalls(maxCallCount);
    } finally {
      isReplaying = false;
      if (imageSources.size) imageSources.clear();
      cApi.deleteListPrefix(callList, Math.min(maxCallCount, getQueueLength()));
    }
    if (getQueueLength()) return queryResult;
    trace.locationId = 0;
  }
  if (getLength(imageSet)) cApi.clearSet(imageSet);
  while (hasReleasedWrappers()) {
    const count = getLength(releasedList);
    for (let index = 0; index < count; index++)
      wrappedObjects.delete(getListItem(releasedList, index));
    cApi.deleteListPrefix(releasedList, count);
  }
  return queryResult;
}

function replayCalls(maxCallCount: number): unknown {
  let wrapper = 0;
  let target: unknown;
  let contextUsage = untrackedUsage;
  let usage = untrackedUsage;
  let { locationId } = trace;
  let queryResult: unknown;
  lastContext = undefined;

  for (let index = 0; index < getQueueLength() && index < maxCallCount; index++) {
    const call = getListItem(callList, index);
    const items = getTupleItems(call);
    const operation = operations[
      readUnsignedInt(items ? readPointer(items + 1) : call)
    ] as Operation;
    const offset = items + 2;
    const nextWrapper = items ? readPointer(items) : codeOnlyTarget;
    if (nextWrapper !== wrapper) {
      wrapper = nextWrapper;
      if (operation.role === Role["create-path"]) {
        wrappedObjects.set(
          wrapper,
          operation.argumentTypes.length
            ? new Path2D(readString(readPointer(offset)))
            : new Path2D(),
        );
      }
      target = wrappedObjects.get(wrapper);
      if (target !== lastContext && target instanceof CanvasRenderingContext2D) {
        lastContext = target;
        stateVersion++;
        contextUsage = getContextUsage(lastContext);
      }
      usage = target === lastContext ? contextUsage : untrackedUsage;
    }
    switch (operation.role) {
      case Role.switch:
        if (target === lastContext) codeOnlyTarget = wrapper;
        trace.locationId = locationId = readUnsignedInt(readPointer(offset));
        continue;
      case Role.query:
        queryResult = operation.apply(target, offset);
        continue;
      case Role.read:
        queryResult = Reflect.get(target as object, readString(readPointer(offset)));
        continue;
      case Role["create-path"]:
        continue;
      case Role["create-gradient"]:
        // The gradient's wrapper follows the arguments.
        wrappedObjects.set(
          readPointer(offset + operation.argumentTypes.length),
          operation.apply(target, offset),
        );
        continue;
      case Role.save:
        usage.saveDepth++;
        break;
      case Role.restore:
        stateVersion++;
        usage.saveDepth = Math.max(usage.saveDepth - 1, 0);
        break;
      case Role.reset:
        stateVersion++;
        clearContextUsage((target as CanvasRenderingContext2D).canvas);
        break;
      case Role["begin-path"]:
        usage.pathGrowthTaskCount = 0;
        break;
      case Role["extend-path"]:
        usage.hasExtendedPath = true;
        break;
      case Role["paint-path"]:
        usage.hasPaintedPath = true;
        break;
    }
    if (operation.syntax && isRedundantAssignment(operation, readPointer(offset))) continue;
    const result = operation.apply(target, offset);
    if (operation.syntax) validateValue(target as object, operation, result, locationId);
    if (operation.receivedNaN) reportNaN(operation, locationId);
  }
  return queryResult;
}

/** Loops assign one font or color repeatedly. A value's address is unique while it is queued. */
function isRedundantAssignment(operation: Operation, value: number): boolean {
  if (value === operation.lastValue && stateVersion === operation.lastStateVersion) return true;
  operation.lastValue = value;
  operation.lastStateVersion = stateVersion;
  return false;
}

function reportNaN(operation: Operation, locationId: number): void {
  operation.receivedNaN = false;
  if (!operation.isProperty) reportWarning("not-a-number", operation.name, undefined, locationId);
  else reportWarning("ignored-value", operation.name, () => ({ value: "NaN" }), locationId);
}
