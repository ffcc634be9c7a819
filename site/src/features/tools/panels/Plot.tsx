import { useEffect, useRef } from "preact/hooks";
import { gettext } from "../../../i18n";
import { formatFixed } from "../../../ui/format";
import type { PanelProps } from "./props";

/** A variable's value is written as in Python, whatever the language. */
const formatValue = (value: number) => String(Number(value.toPrecision(4)));

/** Plots one variable against time, with a gap wherever its value was not a finite number. */
export function Plot({
  tools,
  inspector,
  path,
  name,
}: PanelProps & { path: string; name: string }) {
  const state = inspector.state.value;
  const plot = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const row = plot.current?.parentElement;
    if (row?.contains(document.activeElement)) row.scrollIntoView({ block: "nearest" });
  }, []);
  const samples = state?.plots[path] ?? [];
  const values = samples.flatMap(([, value]) => value ?? []);
  const [minimum, maximum] = values.length ? [Math.min(...values), Math.max(...values)] : [0, 0];
  const [start, end] = [samples[0]?.[0] ?? 0, samples.at(-1)?.[0] ?? 0];
  const getX = (time: number) => ((100 * (time - start)) / (end - start || 1)).toFixed(2);
  const getY = (value: number) =>
    (maximum > minimum ? (100 * (maximum - value)) / (maximum - minimum) : 50).toFixed(1);
  const pathCommands = samples.map(([time, value], index) => {
    const isConnected = (samples[index - 1]?.[1] ?? null) !== null;
    return value === null ? "" : `${isConnected ? "L" : "M"}${getX(time)} ${getY(value)}`;
  });
  const selectedEntry = state?.history.find(({ id }) => id === tools.selectedEntryId.value);
  const seconds = formatFixed((end - start) / 1000, 1);
  return (
    <div
      ref={plot}
      class="plot"
      role="img"
      aria-label={gettext("{name} over {seconds} seconds, between {minimum} and {maximum}", {
        name,
        seconds,
        minimum: formatValue(minimum),
        maximum: formatValue(maximum),
      })}
    >
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        <path d={pathCommands.join("")} />
        {selectedEntry && selectedEntry.time >= start && (
          <path class="guide" d={`M${getX(selectedEntry.time)} 0v100`} />
        )}
      </svg>
      <span>{formatValue(maximum)}</span>
      <span>{formatValue(minimum)}</span>
    </div>
  );
}
