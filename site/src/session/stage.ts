/** A session's stage, with its state as signals. */
import { batch, signal } from "@preact/signals";
import type { Stage, StageEvent } from "../client/stage";
import type { Dispose, Disposer } from "../ui/disposer";
import type { SessionEnvironment } from "./environment";

type LoadingState = Extract<StageEvent, { type: "loading" | "ready" | "load-failed" }>;
type Status = Extract<StageEvent, { type: "status" }>["status"];
type StageListener = (event: StageEvent) => void;

/** The part of `Stage` that a session uses. */
export type StageClient = Pick<
  Stage,
  | "run"
  | "check"
  | "stop"
  | "sendCommand"
  | "captureScreenshot"
  | "recordVideo"
  | "prefetchCellRunner"
  | "retryLoading"
  | "focus"
  | "dispose"
>;
export type StageFactory = (onEvent: StageListener) => StageClient;

const INITIAL_LOADING_STATE: LoadingState = { type: "loading", loaded: 0, total: 1 };

export type SessionStage = ReturnType<typeof createSessionStage>;

export function createSessionStage(
  createStage: StageFactory,
  environment: SessionEnvironment,
  disposer: Disposer,
) {
  const loading = signal<LoadingState>(INITIAL_LOADING_STATE);
  const status = signal<Status>("stopped");
  const hasFocus = signal(false);
  const listeners = new Set<StageListener>();

  function dispatchEvent(event: StageEvent): void {
    if (event.type === "ready" || event.type === "load-failed") loading.value = event;
    // The other downloads continue to report progress after one has failed.
    if (event.type === "loading" && loading.value.type !== "load-failed") {
      // After `ready`, only a package that the project imports is still to be downloaded.
      if (loading.value.type === "loading" || event.loaded < event.total) loading.value = event;
    }
    if (event.type === "status") status.value = event.status;
    for (const listener of listeners) listener(event);
  }

  const client = createStage((event) => batch(() => dispatchEvent(event)));
  disposer.add(
    () => {
      listeners.clear();
      client.dispose();
    },
    environment.onFocusChange(() => {
      hasFocus.value = environment.isStageFocused();
    }),
  );

  return {
    client,
    loading,
    status,
    hasFocus,
    send: (command: Parameters<StageClient["sendCommand"]>[0]) => client.sendCommand(command),
    focus: () => client.focus(),
    /** Returns the function that removes `listener`. */
    onEvent(listener: StageListener): Dispose {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    retryLoading(): void {
      loading.value = INITIAL_LOADING_STATE;
      client.retryLoading();
    },
  };
}
