/** The tools' settings, which persist from run to run. */
import { signal } from "@preact/signals";
import type { Breakpoints, Pace } from "../../protocol/tool-messages";

const DEFAULT_PACE: Pace = { speed: 1, rate: null };

export function createSettings() {
  return {
    pace: signal(DEFAULT_PACE),
    /** The editor updates them as the code changes. */
    breakpoints: signal<Breakpoints>({}),
    /** The paths of variable rows. */
    expandedPaths: signal<string[]>([]),
    plottedPaths: signal<string[]>([]),
    /** Whether the code is run as it is typed. */
    isLive: signal(false),
  };
}
export type Settings = ReturnType<typeof createSettings>;

/** Clears the settings that refer to one program's lines and variables. */
export function clearProgramSettings(settings: Settings): void {
  settings.breakpoints.value = {};
  settings.expandedPaths.value = settings.plottedPaths.value = [];
}

export function resetSettings(settings: Settings): void {
  settings.pace.value = DEFAULT_PACE;
  settings.isLive.value = false;
  clearProgramSettings(settings);
}
