import { gettext, gettextParts } from "../../../i18n";
import { Button } from "../../../ui/controls";
import { toggleBreakpoint } from "../editor/breakpoints";
import { formatLines, formatLocation } from "../locations";
import type { PanelProps } from "./props";
import { VariableList } from "./Variables";

function StepControls({ tools, inspector }: PanelProps) {
  const {
    editor,
    runs,
    stage: { status },
  } = tools.session;
  const { sendDebugAction } = inspector;
  const isActive =
    (status.value === "running" || status.value === "paused") && !runs.isChecking.value;
  return (
    <div class="row">
      <Button
        icon="over"
        variant="small"
        isDisabled={!isActive}
        onClick={() => sendDebugAction("over")}
      >
        {gettext("Next line")}
      </Button>
      <Button
        icon="into"
        variant="small"
        isDisabled={!isActive}
        onClick={() => sendDebugAction("into")}
      >
        {gettext("Into call")}
      </Button>
      <Button
        icon="play"
        variant="small"
        isDisabled={!inspector.state.value?.pause}
        onClick={() => sendDebugAction("continue")}
      >
        {gettext("Continue")}
      </Button>
      <span class="spacer" />
      <Button
        variant="small quiet"
        title={gettext("Set or remove a breakpoint on the cursor's line (F9)")}
        onClick={() => editor.view.value && toggleBreakpoint(tools, editor.view.value)}
      >
        <span class="breakpoint-dot" />
        {gettext("Breakpoint")}
      </Button>
    </div>
  );
}

/** The keyboard equivalent of a click on a shape. */
function ShapeFinder({ tools, client, inspector }: PanelProps) {
  const isDisabled = tools.session.stage.status.value === "running" || !inspector.state.value;
  const pickShape = (form: HTMLFormElement) => {
    const fields = new FormData(form);
    client.sendCommand({ type: "pick", x: Number(fields.get("x")), y: Number(fields.get("y")) });
  };
  return (
    <form
      class="row field finder"
      onSubmit={(event) => {
        event.preventDefault();
        if (!isDisabled) pickShape(event.currentTarget);
      }}
    >
      <span>{gettext("While paused, find the shape at")}</span>
      {["x", "y"].map((name) => (
        <label>
          {name} <input name={name} type="number" defaultValue="300" />
        </label>
      ))}
      <Button type="submit" variant="small" isDisabled={isDisabled}>
        {gettext("Find")}
      </Button>
    </form>
  );
}

function BreakpointStatus(props: PanelProps) {
  const {
    draft,
    stage: { status },
  } = props.tools.session;
  const lineList = Object.entries(props.tools.settings.breakpoints.value)
    .map(([file, lines]) => formatLines(file, lines, draft.project.value))
    .reduce(
      (first, second) => (first ? gettext("{first}, or {second}", { first, second }) : second),
      "",
    );
  const hasEnded = status.value === "finished" || status.value === "stopped";
  return (
    <>
      <p class="faint">
        {!lineList && gettext("Click a line's number to set a breakpoint, or press Next line.")}
        {lineList &&
          gettext("The program will pause when it comes to {location}.", { location: lineList })}
        {lineList && hasEnded && ` ${gettext("Press Run.")}`}
      </p>
      <ShapeFinder {...props} />
    </>
  );
}

export function Debugger(props: PanelProps) {
  const { draft, runs } = props.tools.session;
  const state = props.inspector.state.value;
  if (state && !state.canPauseAtLine) {
    return (
      <div class="scrolling">
        <p class="faint">
          {gettext("This browser is too old to pause at a line. Pause and Step still work.")}
        </p>
        <ShapeFinder {...props} />
      </div>
    );
  }
  const pause = state?.pause;
  const run = runs.currentRun.value;
  const isStale = run !== null && !runs.isRunCurrent();
  return (
    <div class="debugger">
      <StepControls {...props} />
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, also by keyboard */}
      <div class="scrolling" tabIndex={0}>
        {isStale && (
          <p class="stale">{gettext("The code has changed. Press Run, or lines may not match.")}</p>
        )}
        {pause ? (
          <>
            <p class="place">
              {gettext("Paused before {location}", {
                location: formatLocation(pause, draft.project.value),
              })}
              {pause.callStack.map((name, depth) => {
                const values = { function: <code>{name}</code> };
                return (
                  <>
                    ,{" "}
                    {depth
                      ? gettextParts("called by {function}", values)
                      : gettextParts("in {function}", values)}
                  </>
                );
              })}
            </p>
            <div class="scopes">
              {pause.locals.length > 0 && (
                <div class="locals">
                  <h2>{gettext("Local")}</h2>
                  <VariableList {...props} rows={pause.locals} />
                </div>
              )}
              <div>
                <h2>{gettext("Global")}</h2>
                <VariableList {...props} rows={pause.moduleVariables ?? state.variables} />
              </div>
            </div>
          </>
        ) : (
          <BreakpointStatus {...props} />
        )}
      </div>
    </div>
  );
}
