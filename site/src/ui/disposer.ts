export type Dispose = () => void;

/** Collects the cleanup functions of one owner. */
export interface Disposer {
  readonly isDisposed: boolean;
  /** After `dispose`, each of `cleanups` runs at once. */
  add(...cleanups: Dispose[]): void;
  listen<Type extends string>(
    target: EventTarget,
    type: Type,
    listener: (event: Type extends keyof WindowEventMap ? WindowEventMap[Type] : Event) => void,
    options?: AddEventListenerOptions,
  ): void;
  setTimeout(callback: () => void, delayMs?: number): void;
  /** Runs the cleanups in reverse order. It is idempotent. */
  dispose(): void;
}

export function createDisposer(): Disposer {
  const cleanups = new Set<Dispose>();
  let isDisposed = false;

  function add(...added: Dispose[]): void {
    for (const cleanup of added) {
      if (isDisposed) cleanup();
      else cleanups.add(cleanup);
    }
  }

  return {
    get isDisposed() {
      return isDisposed;
    },
    add,
    listen(target, type, listener, options) {
      target.addEventListener(type, listener as EventListener, options);
      add(() => target.removeEventListener(type, listener as EventListener, options));
    },
    setTimeout(callback, delayMs) {
      const cancel = () => clearTimeout(timer);
      const timer = setTimeout(() => {
        cleanups.delete(cancel);
        callback();
      }, delayMs);
      add(cancel);
    },
    dispose() {
      isDisposed = true;
      const pending = [...cleanups].reverse();
      cleanups.clear();
      for (const cleanup of pending) cleanup();
    },
  };
}
