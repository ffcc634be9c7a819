/** Runs the project after each pause in typing, while the `isLive` setting is on. */
import { createDisposer } from "../../../ui/disposer";
import type { Tools } from "../state";

/** Long enough that a partly typed word is seldom run. */
const DEBOUNCE_MS = 600;

/** Returns the disposer. */
export function startLiveMode({ session, settings }: Tools, rerun: () => void): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const scheduleRerun = () => {
    clearTimeout(timer);
    if (settings.isLive.peek()) timer = setTimeout(rerun, DEBOUNCE_MS);
  };
  const disposer = createDisposer();
  disposer.add(
    settings.isLive.subscribe(scheduleRerun),
    session.draft.project.subscribe(scheduleRerun),
    // An iframe that replaces a hung one has not received the latest edit.
    session.stage.onEvent(({ type }) => type === "ready" && scheduleRerun()),
    () => clearTimeout(timer),
  );
  return () => disposer.dispose();
}
