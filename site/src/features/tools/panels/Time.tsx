import type { Signal } from "@preact/signals";
import { gettext, gettextParts } from "../../../i18n";
import type { Pace } from "../../../protocol/tool-messages";
import { formatFixed } from "../../../ui/format";
import type { PanelProps } from "./props";

const SPEEDS: [string, number][] = [
  [gettext("Normal"), 1],
  ["½", 0.5],
  ["¼", 0.25],
  ["⅒", 0.1],
];
const RATES: [string, Pace["rate"]][] = [
  [gettext("Screen"), null],
  ...[10, 30, 60, 144].map((rate): [string, number] => [String(rate), rate]),
  [gettext("Uneven"), "uneven"],
];
const DEFAULT_RATE = 60;
const CHART_FRAME_COUNT = 120;

interface PaceSelectorProps<Key extends keyof Pace> {
  pace: Signal<Pace>;
  title: string;
  setting: Key;
  options: [label: string, value: Pace[Key]][];
}

function PaceSelector<Key extends keyof Pace>({
  pace,
  title,
  setting,
  options,
}: PaceSelectorProps<Key>) {
  return (
    <div class="choice" role="radiogroup" aria-label={title}>
      <span aria-hidden="true">{title}</span>
      <div class="segments">
        {options.map(([label, value]) => (
          <label>
            <input
              type="radio"
              name={setting}
              checked={pace.value[setting] === value}
              onChange={() => {
                pace.value = { ...pace.value, [setting]: value };
              }}
            />
            {label}
          </label>
        ))}
      </div>
    </div>
  );
}

function Meter({ tools, inspector }: PanelProps) {
  const meter = inspector.state.value?.meter;
  if (!meter)
    return (
      <p class="faint">{gettext("While your program animates, its frames are measured here.")}</p>
    );
  const { rate } = tools.settings.pace.value;
  const budget = 1000 / (typeof rate === "number" ? rate : DEFAULT_RATE);
  const chartHeight = 1.5 * Math.max(budget, meter.averageWorkMs);
  const buildBarPath = (isIncluded: (work: number) => boolean) =>
    meter.workMs
      .map((work, index) => {
        const x = CHART_FRAME_COUNT - meter.workMs.length + index;
        return isIncluded(work)
          ? `M${x} ${chartHeight}v${-Math.max(work, chartHeight / 40)}h0.7V${chartHeight}z`
          : "";
      })
      .join("");
  return (
    <div class="meter">
      <p>
        <span>
          {gettextParts("{fps} frames a second", {
            fps: <b class="fps">{Math.round(meter.fps)}</b>,
          })}
        </span>
        <span class={meter.averageWorkMs > budget ? "over" : undefined}>
          {gettextParts("{work} of work in a budget of {budget} ms", {
            work: <b>{formatFixed(meter.averageWorkMs, 1)} ms</b>,
            budget: formatFixed(budget, 1),
          })}
        </span>
      </p>
      <svg
        viewBox={`0 0 ${CHART_FRAME_COUNT} ${chartHeight}`}
        preserveAspectRatio="none"
        aria-hidden="true"
      >
        <path class="within" d={buildBarPath((work) => work <= budget)} />
        <path class="over" d={buildBarPath((work) => work > budget)} />
        <path class="guide" d={`M0 ${chartHeight - budget}h${CHART_FRAME_COUNT}`} />
      </svg>
    </div>
  );
}

export function Time(props: PanelProps) {
  const { pace } = props.tools.settings;
  return (
    <div class="scrolling time">
      <PaceSelector pace={pace} title={gettext("Speed")} setting="speed" options={SPEEDS} />
      <PaceSelector pace={pace} title={gettext("Frame rate")} setting="rate" options={RATES} />
      <Meter {...props} />
    </div>
  );
}
