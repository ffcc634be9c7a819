/** Tracks and reverts a program's changes to browser state that outlives its elements. */
import {
  hasOverrides,
  isQueuedPrototype,
  recordOverride,
  restorePrototypes,
} from "../canvas/overrides";

/** The effects of these functions cannot be tracked, so the next run needs a new stage. */
const SCRIPTING_FUNCTIONS = new Set<unknown>([
  // biome-ignore lint/security/noGlobalEval: only compared with what a program calls
  window.eval,
  Function,
  Document.prototype.open,
  Document.prototype.write,
  Document.prototype.writeln,
  CustomElementRegistry.prototype.define,
]);
/** These mutate their first argument without an intercepted assignment. */
const MUTATING_FUNCTIONS = new Set<unknown>([
  ...[Object.assign, Object.defineProperty, Object.defineProperties, Object.setPrototypeOf],
  ...[Object.freeze, Object.seal, Object.preventExtensions, Reflect.preventExtensions],
  ...[Reflect.set, Reflect.defineProperty, Reflect.deleteProperty, Reflect.setPrototypeOf],
]);
/** The disposal method of each class whose instances stay active in the background. */
const DISPOSE_METHODS: [kind: RegExp, method: string][] = [
  [/Observer$/, "disconnect"],
  [/^(AudioContext|WebSocket|EventSource|BroadcastChannel)$/, "close"],
  [/^Worker$/, "terminate"],
  [/^XMLHttpRequest$/, "abort"],
];

const { addEventListener } = EventTarget.prototype;
const { play } = HTMLMediaElement.prototype;
/** Objects reachable from `window` through property reads. */
const persistentObjects = new WeakSet<object>([window, document]);
const undoActionsByOwner = new Map<object, Map<string, () => void>>();
const examinedFunctions = new WeakSet<object>();
const playingMedia = new Set<HTMLMediaElement>();
const disposers: (() => void)[] = [];
let listenerController = new AbortController();
let initialGlobals: Set<string> | undefined;
let hasRunScript = false;

const isPersistent = (object: unknown): boolean =>
  persistentObjects.has(object as object) ||
  typeof object === "function" ||
  Object.hasOwn(Object(object), "constructor");

// The trace wraps the same members as an override, and neither can be removed beneath the other.
export const hasIrreversibleChanges = (): boolean =>
  hasRunScript || hasOverrides() || document.scripts.length > 0;

export const isReflective = (callee: unknown): boolean => MUTATING_FUNCTIONS.has(callee);

/** Whether the call can replace members of a prototype without an assignment by Python. */
export function mayPatchPrototypes(callee: object, args: unknown[]): boolean {
  if (SCRIPTING_FUNCTIONS.has(callee) || args[0] instanceof HTMLScriptElement) return true;
  if (!hasRunScript) return false;
  if (MUTATING_FUNCTIONS.has(callee)) return isQueuedPrototype(args[0]);
  // Comparing prototypes costs more than a call, so each function is examined only once.
  return !examinedFunctions.has(callee) && Boolean(examinedFunctions.add(callee));
}

export function trackPropertyRead(owner: object, value: object): void {
  if (persistentObjects.has(owner)) persistentObjects.add(value);
}

export function trackCall(callee: CallableFunction, self: unknown, args: unknown[]): void {
  if (SCRIPTING_FUNCTIONS.has(callee) || (MUTATING_FUNCTIONS.has(callee) && isPersistent(args[0])))
    hasRunScript = true;
  if (callee === addEventListener && isPersistent(self) && args.length > 1) {
    const options = typeof args[2] === "object" ? args[2] : { capture: Boolean(args[2]) };
    const own = (options as AddEventListenerOptions | null)?.signal;
    args[2] = {
      ...options,
      signal: own ? AbortSignal.any([own, listenerController.signal]) : listenerController.signal,
    };
  }
  if (callee === play && self instanceof HTMLMediaElement && !playingMedia.has(self)) {
    playingMedia.add(self);
    self.addEventListener("pause", () => playingMedia.delete(self), { once: true });
  }
}

export function trackConstruction(callee: NewableFunction, instance: object): void {
  if (SCRIPTING_FUNCTIONS.has(callee)) hasRunScript = true;
  const method = DISPOSE_METHODS.find(([kind]) => kind.test(callee.name))?.[1];
  if (method)
    disposers.push(() =>
      Promise.resolve(Reflect.get(instance, method).call(instance)).catch(ignoreError),
    );
}

export function trackPropertyChange(owner: object, key: string): void {
  if (!isPersistent(owner)) return;
  if (isQueuedPrototype(owner)) recordOverride(owner, key);
  const undoActions = undoActionsByOwner.get(owner) ?? new Map<string, () => void>();
  undoActionsByOwner.set(owner, undoActions);
  if (undoActions.has(key)) return;
  const own = Object.getOwnPropertyDescriptor(owner, key);
  const value =
    own && "value" in own ? own.value : callIgnoringErrors(() => Reflect.get(owner, key));
  const didExist = key in owner;
  undoActions.set(key, () => {
    if (own) Object.defineProperty(owner, key, own);
    else Reflect.deleteProperty(owner, key);
    if (didExist && Reflect.get(owner, key) !== value) Reflect.set(owner, key, value);
  });
}

/** Stops a program's listeners, media, connections and animations. Its elements stay visible. */
export function releaseResources(): void {
  listenerController.abort();
  listenerController = new AbortController();
  for (const media of [...playingMedia, ...document.querySelectorAll("audio, video")]) {
    (media as HTMLMediaElement).pause();
  }
  playingMedia.clear();
  for (const dispose of disposers.splice(0)) callIgnoringErrors(dispose);
  for (const animation of document.getAnimations()) animation.pause();
  if (document.pointerLockElement) document.exitPointerLock();
  if (document.fullscreenElement) document.exitFullscreen().catch(ignoreError);
}

export function undoChanges(): void {
  for (const undoActions of [...undoActionsByOwner.values()].reverse())
    undoActions.forEach(callIgnoringErrors);
  undoActionsByOwner.clear();
  hasRunScript ||= hasOverrides();
  restorePrototypes();
  // An `onclick="..."` attribute can make globals too.
  initialGlobals ??= new Set(Object.keys(window));
  for (const key of Object.keys(window))
    if (!initialGlobals.has(key)) Reflect.deleteProperty(window, key);
  document.fonts.clear();
}

function ignoreError(): void {}

/** A program can leave an object in a state in which `action` throws. */
function callIgnoringErrors(action: () => unknown): unknown {
  try {
    return action();
  } catch {
    return undefined;
  }
}
