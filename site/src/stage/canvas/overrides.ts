/** Detects the members that a program replaces on the prototypes whose calls are queued. */
import { python } from "../platform/python";

type Descriptors = Record<string, PropertyDescriptor | undefined>;

const INTERFACES = [CanvasRenderingContext2D, Path2D, CanvasGradient];
const PROTOTYPES = new Set<unknown>(INTERFACES.map(({ prototype }) => prototype));

/** One function for each replaced member, oldest first. */
const restorers = new Map<string, () => void>();

export const isQueuedPrototype = (owner: unknown): boolean => PROTOTYPES.has(owner);
export const hasOverrides = (): boolean => restorers.size > 0;

const getMemberKey = (owner: object, name: string): string =>
  `${Reflect.get(owner, Symbol.toStringTag)}.${name}`;

export const isOverridden = (owner: object, name: string): boolean =>
  restorers.has(getMemberKey(owner, name));

const isSameMember = (a?: PropertyDescriptor, b?: PropertyDescriptor): boolean =>
  a?.value === b?.value && a?.get === b?.get && a?.set === b?.set;

/** Makes Python call this member directly. Call it before the member is changed. */
export function recordOverride(prototype: object, name: string): void {
  addOverride(prototype, name, Object.getOwnPropertyDescriptor(prototype, name));
}

function addOverride(prototype: object, name: string, original?: PropertyDescriptor): void {
  if (!original || isOverridden(prototype, name)) return;
  restorers.set(getMemberKey(prototype, name), () =>
    Reflect.defineProperty(prototype, name, original),
  );
  python.bypassQueue(Reflect.get(prototype, Symbol.toStringTag), name);
}

/** Runs `action`, and records each member that it replaces. The trace's wrappers are not counted. */
export function detectOverrides(action: () => unknown): unknown {
  const snapshots = INTERFACES.map(({ prototype }): [object, Descriptors] => [
    prototype,
    Object.getOwnPropertyDescriptors(prototype),
  ]);
  try {
    return action();
  } finally {
    for (const [prototype, descriptors] of snapshots) {
      for (const [name, original] of Object.entries(descriptors)) {
        const current = Object.getOwnPropertyDescriptor(prototype, name);
        if (!isSameMember(original, current)) addOverride(prototype, name, original);
      }
    }
  }
}

/** For a check's next `run()`, which reuses the iframe. */
export function restorePrototypes(): void {
  for (const restore of restorers.values()) restore();
  restorers.clear();
}
