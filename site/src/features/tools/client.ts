/** Sends commands and requests to the stage's tools, and validates their untrusted events. */
import * as v from "valibot";
import {
  RESPONSE_SCHEMAS,
  type ToolCommand,
  ToolEvent,
  type ToolRequests,
  type ToolResponse,
} from "../../protocol/tool-messages";
import type { LabSession } from "../../session/lab-session";
import { createDisposer } from "../../ui/disposer";

export interface ToolClient {
  /** Resolves when Python has loaded for the first time. */
  ready: Promise<void>;
  sendCommand(command: ToolCommand): void;
  /** Resolves to null if the stage cannot respond, the run is replaced, or `timeoutMs` elapses. */
  sendRequest<Type extends keyof ToolRequests>(
    type: Type,
    parameters: ToolRequests[Type],
    timeoutMs?: number,
  ): Promise<ToolResponse<Type> | null>;
  /** Returns the function that removes `listener`. */
  onEvent(listener: (event: ToolEvent) => void): () => void;
  dispose(): void;
}

export function createToolClient({ draft, runs, stage }: LabSession): ToolClient {
  const disposer = createDisposer();
  const pendingRequests = new Map<number, (value: unknown) => void>();
  let lastRequestId = 0;
  let hasUntrustedProgram = false;

  async function sendRequest<Type extends keyof ToolRequests>(
    type: Type,
    parameters: ToolRequests[Type],
  ): Promise<ToolResponse<Type> | null> {
    // The session sets `currentRun` before it sends the run, and the old run's events are dropped.
    await Promise.resolve();
    // A shared program must not receive the student's own code.
    const isSafe = !hasUntrustedProgram || draft.sharedProject.peek() !== null;
    if (disposer.isDisposed || stage.loading.peek().type !== "ready" || !isSafe) return null;
    const id = ++lastRequestId;
    stage.send({ type: "tool", request: { type, id, ...parameters } });
    return new Promise((resolve) => {
      pendingRequests.set(id, (value) => {
        pendingRequests.delete(id);
        const parsed = v.safeParse(RESPONSE_SCHEMAS[type], value);
        resolve(parsed.success ? (parsed.output as ToolResponse<Type>) : null);
      });
    });
  }

  function onEvent(listener: (event: ToolEvent) => void): () => void {
    return stage.onEvent((event) => {
      if (event.type !== "tool") return;
      const parsed = v.safeParse(ToolEvent, event.payload);
      if (parsed.success) listener(parsed.output);
    });
  }

  function cancelPendingRequests(): void {
    for (const resolve of [...pendingRequests.values()]) resolve(null);
  }

  disposer.add(
    cancelPendingRequests,
    onEvent((event) => {
      if (event.type === "response") pendingRequests.get(event.id)?.(event.value);
    }),
    stage.onEvent((event) => {
      const isStopped = event.type === "status" && event.status === "stopped";
      // A new iframe has not received the requests that were sent to the old one.
      if (event.type === "ready" || isStopped) cancelPendingRequests();
    }),
    runs.currentRun.subscribe((run) => {
      if (run) hasUntrustedProgram = Boolean(run.program.untrusted);
      cancelPendingRequests();
    }),
  );

  return {
    ready: new Promise((resolve) => {
      disposer.add(stage.loading.subscribe(({ type }) => type === "ready" && resolve()));
    }),
    sendCommand: (command) => stage.send({ type: "tool", request: command }),
    sendRequest(type, parameters, timeoutMs) {
      const response = sendRequest(type, parameters);
      if (timeoutMs === undefined) return response;
      const timeout = new Promise<null>((resolve) => setTimeout(resolve, timeoutMs, null));
      return Promise.race([response, timeout]);
    },
    onEvent,
    dispose: () => disposer.dispose(),
  };
}
