/** While the tools are open, sends their settings to the stage and polls its inspector state. */
import { computed, effect, type ReadonlySignal, signal, untracked } from "@preact/signals";
import type { SourceLocation } from "../../editor/handle";
import { gettext } from "../../i18n";
import type {
  DebugAction,
  InspectorState,
  ToolEvent,
  ToolSettings,
} from "../../protocol/tool-messages";
import { createDisposer } from "../../ui/disposer";
import type { ToolClient } from "./client";
import { coalesceCalls } from "./coalesce";
import { formatLocation } from "./locations";
import { resetSettings } from "./settings";
import type { Tools } from "./state";

const RUNNING_POLL_INTERVAL_MS = 100;
const IDLE_POLL_INTERVAL_MS = 400;

type Point = { x: number; y: number };
/** `"miss"` means that no traced shape is at the clicked point. */
type PickedLocation = SourceLocation | "miss" | null;

export interface Inspector {
  state: ReadonlySignal<InspectorState | null>;
  /** In the coordinates of the canvas under the pointer. */
  pointerPosition: ReadonlySignal<Point | null>;
  /** The line that drew the shape last clicked. */
  pickedLocation: ReadonlySignal<PickedLocation>;
  stageSettings: ReadonlySignal<ToolSettings>;
  /** At most one request is in flight, so requests do not accumulate in a slow stage. */
  fetchState(): Promise<void>;
  sendDebugAction(action: DebugAction): void;
  dispose(): void;
}

export function createInspector(tools: Tools, client: ToolClient): Inspector {
  const { isOpen, selectedEntryId, settings } = tools;
  const { capture, draft, editor, notices, runs, stage } = tools.session;
  const state = signal<InspectorState | null>(null);
  const pointerPosition = signal<Point | null>(null);
  const pickedLocation = signal<PickedLocation>(null);

  /** Breakpoints are disabled during a recording, so that the video shows the animation. */
  const activeBreakpoints = computed(() =>
    capture.isRecording.value ? {} : settings.breakpoints.value,
  );
  const breakpointCount = computed(() => Object.values(activeBreakpoints.value).flat().length);
  const isMeterShown = computed(() => tools.activeTab.value === "Time");
  const pausedFile = computed(() => state.value?.pause?.file);
  const pausedLine = computed(() => state.value?.pause?.line);
  const pausedLocation = computed((): SourceLocation | null =>
    pausedFile.value && pausedLine.value
      ? { file: pausedFile.value, line: pausedLine.value }
      : null,
  );
  const newestEntryId = computed(() => state.value?.history.at(-1)?.id);
  const stageSettings = computed(
    (): ToolSettings => ({
      ...settings.pace.value,
      breakpoints: activeBreakpoints.value,
      isMeterShown: isMeterShown.value,
      expandedPaths: settings.expandedPaths.value,
      plottedPaths: settings.plottedPaths.value,
    }),
  );

  const fetchState = coalesceCalls(async () => {
    if (!isOpen.peek() || !runs.currentRun.peek()) return;
    const response = await client.sendRequest("inspect", { entryId: selectedEntryId.peek() });
    if (response && isOpen.peek()) state.value = response;
  });

  function sendDebugAction(action: DebugAction): void {
    selectedEntryId.value = null;
    client.sendCommand({ type: "debug", action });
  }

  /** Runs in an effect, which depends on the signals that it reads. */
  function sendSettings(): void {
    void [settings.pace.value, settings.expandedPaths.value, settings.plottedPaths.value];
    // Only the count: an edit moves the breakpoints, but not the lines of the running program.
    void [breakpointCount.value, stage.loading.value, isMeterShown.value];
    client.sendCommand({ type: "open", settings: stageSettings.peek() });
    // The `resume` command does not release a program that is paused at a line.
    if (capture.isRecording.value && stage.status.peek() === "paused") sendDebugAction("continue");
    untracked(fetchState);
  }

  /** Returns the function that stops the polling and resets the tools. */
  function startInspection(): () => void {
    let pollTimer: ReturnType<typeof setInterval> | undefined;
    const subscriptions = [
      stageSettings.subscribe((value) => {
        runs.toolSettings.value = value;
      }),
      effect(sendSettings),
      selectedEntryId.subscribe(fetchState),
      stage.status.subscribe((status) => {
        if (status === "running") selectedEntryId.value = null;
        fetchState();
        const intervalMs = status === "running" ? RUNNING_POLL_INTERVAL_MS : IDLE_POLL_INTERVAL_MS;
        clearInterval(pollTimer);
        pollTimer = setInterval(() => document.hidden || fetchState(), intervalMs);
      }),
    ];
    return () => {
      for (const unsubscribe of subscriptions) unsubscribe();
      clearInterval(pollTimer);
      client.sendCommand({ type: "close" });
      // No setting may affect a run while its control is hidden.
      runs.toolSettings.value = undefined;
      resetSettings(settings);
      state.value = selectedEntryId.value = pickedLocation.value = null;
    };
  }

  function showLocation(kind: string, location: SourceLocation | null): void {
    // The file may have been renamed or deleted since the run started.
    const isShown = location && location.file in draft.project.peek();
    editor.setMark(kind, isShown ? location : null);
    if (isShown) editor.openFile(location.file);
  }

  function handleToolEvent(event: ToolEvent): void {
    if (!isOpen.value) return;
    if (event.type === "changed") fetchState();
    else if (event.type === "pointer") pointerPosition.value = event.position;
    else if (event.type === "picked" && stage.status.value !== "running") {
      const { location } = event;
      pickedLocation.value = location ?? "miss";
      notices.announce(
        location
          ? gettext("This shape was drawn by {location}.", {
              location: formatLocation(location, draft.project.peek()),
            })
          : gettext("No shape is known there."),
      );
    }
  }

  const disposer = createDisposer();
  disposer.add(
    effect(() => (isOpen.value ? untracked(startInspection) : undefined)),
    stage.onEvent(({ type }) => {
      // A run that waited for Python to load may have the settings of tools that are now closed.
      if (type === "ready" && !isOpen.value) client.sendCommand({ type: "close" });
    }),
    runs.currentRun.subscribe((run) => {
      selectedEntryId.value = pickedLocation.value = null;
      // A tweak starts many runs, and the panels would flicker.
      const previous = state.peek();
      state.value = previous && run?.cause === "tool" ? { ...previous, pause: null } : null;
    }),
    pausedLocation.subscribe((location) => {
      tools.resumeDebugger.value = location ? sendDebugAction : null;
      showLocation("paused", location);
      if (location)
        notices.announce(
          gettext("Paused before {location}.", {
            location: formatLocation(location, draft.project.peek()),
          }),
        );
    }),
    effect(() => {
      void [newestEntryId.value, selectedEntryId.value];
      pickedLocation.value = null;
    }),
    pickedLocation.subscribe((location) =>
      showLocation("picked", location === "miss" ? null : location),
    ),
    client.onEvent(handleToolEvent),
  );
  // The iframe does not always receive `pointerout`.
  disposer.listen(window, "pointerover", () => {
    pointerPosition.value = null;
  });

  const dispose = () => disposer.dispose();
  return {
    state,
    pointerPosition,
    pickedLocation,
    stageSettings,
    fetchState,
    sendDebugAction,
    dispose,
  };
}
