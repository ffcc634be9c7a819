import type { Signal } from "@preact/signals";
import { gettext } from "../../../i18n";
import type { VariableRow } from "../../../protocol/tool-messages";
import { Button, Icon } from "../../../ui/controls";
import { Plot } from "./Plot";
import type { PanelProps } from "./props";
import { formatEntryAge } from "./RewindBar";

/** Each plot is sampled in every frame. Beyond this count, a new plot replaces the oldest. */
const MAX_PLOTS = 6;
const MAX_EXPANDED_ROWS = 50;

function togglePath(paths: Signal<string[]>, path: string, maxCount: number): void {
  const otherPaths = paths.value.filter((each) => each !== path);
  paths.value =
    otherPaths.length < paths.value.length ? otherPaths : [...otherPaths, path].slice(-maxCount);
}

function VariableItem({
  row,
  canPlot,
  ...props
}: PanelProps & { row: VariableRow; canPlot: boolean }) {
  const { expandedPaths, plottedPaths } = props.tools.settings;
  const { path, name, depth, text, kind } = row;
  const isPlotted = plottedPaths.value.includes(path);
  const fullName = path
    .replace(/^\w*\t/, "")
    .replace(".py\t", "\t")
    .replace(/\t(?=\[)/g, "")
    .replaceAll("\t", ".");
  return (
    <li style={{ "--depth": depth }}>
      {kind === "group" ? (
        <button
          type="button"
          class="name"
          aria-label={gettext("Inside {fullName}", { fullName })}
          aria-expanded={expandedPaths.value.includes(path)}
          onClick={() => togglePath(expandedPaths, path, MAX_EXPANDED_ROWS)}
        >
          <Icon name="unfold" />
          {name}
        </button>
      ) : (
        <span class="name">{name}</span>
      )}
      <span class={`value ${kind}`}>{text}</span>
      {canPlot && (kind === "number" || isPlotted) && (
        <Button
          icon="plot"
          label={gettext("Plot {fullName}", { fullName })}
          aria-pressed={isPlotted}
          onClick={() => togglePath(plottedPaths, path, MAX_PLOTS)}
        />
      )}
      {isPlotted && <Plot {...props} path={path} name={fullName} />}
    </li>
  );
}

export function VariableList({
  rows,
  canPlot = false,
  ...props
}: PanelProps & { rows: VariableRow[]; canPlot?: boolean }) {
  return (
    <ul class="variables">
      {rows.map((row) => (
        <VariableItem key={row.path} {...props} row={row} canPlot={canPlot} />
      ))}
    </ul>
  );
}

export function Variables(props: PanelProps) {
  const state = props.inspector.state.value;
  const rows = state?.variables ?? [];
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, also by keyboard
    <div class="scrolling" tabIndex={0}>
      {props.tools.selectedEntryId.value !== null && (
        <p class="faint">{gettext("As they were {age}.", { age: formatEntryAge(props) })}</p>
      )}
      {rows.length > 0 ? (
        <VariableList {...props} rows={rows} canPlot />
      ) : (
        <p class="faint">
          {state
            ? gettext("Variables that your program sets outside its functions appear here.")
            : gettext("Run your program to see its variables.")}
        </p>
      )}
    </div>
  );
}
