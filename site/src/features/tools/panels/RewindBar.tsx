import { gettext, gettextParts } from "../../../i18n";
import { formatFixed } from "../../../ui/format";
/** Under the stage: the rewind slider, and a message that describes the displayed frame. */
import { formatLocation } from "../locations";
import type { PanelProps } from "./props";

/** The time from the selected history entry to the newest one. */
export function formatEntryAge({ tools, inspector }: PanelProps): string {
  const entries = inspector.state.value?.history ?? [];
  const newest = entries.at(-1);
  const selected = entries.find(({ id }) => id === tools.selectedEntryId.value);
  if (!newest || !selected) return gettext("now");
  return gettext("{seconds} s ago", {
    seconds: formatFixed((newest.time - selected.time) / 1000, 2),
  });
}

function RewindSlider(props: PanelProps) {
  const { selectedEntryId, session } = props.tools;
  const state = props.inspector.state.value;
  const entries = state?.history ?? [];
  // A frame that is paused at a line is newer than every history entry.
  const maxIndex = Math.max(entries.length - (state?.pause ? 0 : 1), 1);
  const selectedIndex = entries.findIndex(({ id }) => id === selectedEntryId.value);
  return (
    <label class="rewind">
      {gettext("Rewind")}
      <input
        type="range"
        max={maxIndex}
        value={selectedIndex < 0 ? maxIndex : selectedIndex}
        disabled={session.stage.status.value === "running" || entries.length < 2}
        aria-valuetext={formatEntryAge(props)}
        onInput={({ currentTarget: { valueAsNumber: index } }) => {
          selectedEntryId.value = index < maxIndex ? (entries[index]?.id ?? null) : null;
        }}
      />
      <span class="reading" aria-hidden="true">
        {formatEntryAge(props)}
      </span>
    </label>
  );
}

function StatusMessage({ tools, inspector }: PanelProps) {
  const { draft, editor, runs } = tools.session;
  const { status } = tools.session.stage;
  const location = inspector.pickedLocation.value;
  if (status.value === "running") {
    const meter = inspector.state.value?.meter;
    return (
      meter && gettext("{fps} frames a second. Pause to rewind.", { fps: Math.round(meter.fps) })
    );
  }
  if (!inspector.state.value) return null;
  const isRewound = tools.selectedEntryId.value !== null;
  if (location === null) {
    return isRewound
      ? gettext("The picture and the variables as they were.")
      : gettext("Click a shape to find its line.");
  }
  if (location === "miss") {
    if (isRewound) return gettext("No shape known there.");
    return status.value === "paused"
      ? gettext("No shape known there. If there is one, press Step or Run.")
      : gettext("No shape known there. If there is one, press Run.");
  }
  const link = (
    <button type="button" class="link" onClick={() => editor.focusLocation(location)}>
      {formatLocation(location, draft.project.value)}
    </button>
  );
  return runs.isRunCurrent()
    ? gettextParts("Drawn by {location}.", { location: link })
    : gettextParts("Drawn by {location}, before your edits.", { location: link });
}

function Coordinates({ inspector }: PanelProps) {
  const position = inspector.pointerPosition.value;
  return (
    position && (
      <span class="coordinates">{`x ${Math.floor(position.x)}, y ${Math.floor(position.y)}`}</span>
    )
  );
}

export function RewindBar(props: PanelProps) {
  return (
    <div class="rewind-bar">
      <RewindSlider {...props} />
      <p>
        <span class="remark">
          <StatusMessage {...props} />
        </span>
        <Coordinates {...props} />
      </p>
    </div>
  );
}
