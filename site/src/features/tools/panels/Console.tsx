/** A Python prompt in the running program's namespace. */
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { gettext, gettextParts } from "../../../i18n";
import type { ToolResponse } from "../../../protocol/tool-messages";
import { InlineCodeText } from "../../../ui/controls";
import { createPrompt } from "../editor/prompt";
import { createCompletion } from "../help/completion";
import type { ConsoleEntry, PanelProps } from "./props";

const MAX_ENTRIES = 100;
const NOT_RUNNING_RESPONSE: ToolResponse<"evaluate"> = {
  result: "",
  error: {
    message: gettext("The program is stopped."),
    advice: gettext("Press Run, and try again."),
  },
};

async function submitInput(props: PanelProps, code: string): Promise<void> {
  const { tools, client, inspector, consoleEntries: entries } = props;
  const { notices, runs } = tools.session;
  const entry: ConsoleEntry = { code };
  entries.value = [...entries.value, entry].slice(-MAX_ENTRIES);
  tools.selectedEntryId.value = null;
  const hasProgram = runs.currentRun.value && !runs.isChecking.value;
  const response =
    (hasProgram && (await client.sendRequest("evaluate", { code }))) || NOT_RUNNING_RESPONSE;
  entries.value = entries.value.map((each) => (each === entry ? { code, response } : each));
  const { error, result } = response;
  notices.announce(error ? `${error.message} ${error.advice}` : result || gettext("Done."));
  inspector.fetchState();
}

function EvaluationResult({ response }: ConsoleEntry) {
  if (!response) return <p class="faint pending">{gettext("Waiting for the program…")}</p>;
  if (!response.error) return response.result ? <pre class="answer">{response.result}</pre> : null;
  return (
    <div class="failure">
      <samp>{response.error.message}</samp>
      <p>
        <InlineCodeText text={response.error.advice} />
      </p>
    </div>
  );
}

export function Console(props: PanelProps) {
  const { tools, client, consoleEntries } = props;
  const transcript = useRef<HTMLDivElement>(null);
  const prompt = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const getInputHistory = () => consoleEntries.value.map((each) => each.code);
    const completion = createCompletion({
      client,
      project: tools.session.draft.project,
      target: "console",
    });
    const onSubmit = (code: string) => submitInput(props, code);
    const view = createPrompt(prompt.current as HTMLElement, completion, getInputHistory, onSubmit);
    // Keep the focus in the tab list while the arrow keys are navigating it.
    if (!document.activeElement?.matches("[role=tab]:focus-visible")) view.focus();
    return () => view.destroy();
  }, []);
  useLayoutEffect(() => transcript.current?.scrollTo(0, 1e9), [consoleEntries.value]);
  return (
    <div class="console">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, also by keyboard */}
      <div class="scrolling transcript" tabIndex={0} ref={transcript}>
        {consoleEntries.value.length === 0 && (
          <p class="faint">
            {gettextParts(
              "Type Python here while your program runs. A variable's name shows its value, and {example} changes it. Tab completes a name, and ↑ brings back a line.",
              { example: <code>x = 400</code> },
            )}
          </p>
        )}
        {consoleEntries.value.map((entry) => (
          <>
            <pre class="typed">{entry.code}</pre>
            <EvaluationResult {...entry} />
          </>
        ))}
      </div>
      <div class="editor prompt" ref={prompt} />
    </div>
  );
}
