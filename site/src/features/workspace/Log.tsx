/** A program's or a cell's output, problems and `input()`. */
import type { ComponentChildren, ComponentProps, ComponentType } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { SourceLocation } from "../../editor/handle";
import { gettext, gettextParts } from "../../i18n";
import type { Problem, Verdict } from "../../protocol/messages";
import type { LogEntry, OutputLog } from "../../session/output-log";
import { Button, Icon, InlineCodeText } from "../../ui/controls";
import { useSession } from "./context";
import { RichOutput } from "./RichOutput";

interface LocationProps {
  /** Names a file and line, and may link to it. */
  Location: ComponentType<SourceLocation>;
}

interface InputProps {
  /** Called as a prompt appears. If it returns false, the prompt is announced and not focused. */
  canFocusInput: () => boolean;
  onAnswer: (text: string) => void;
}

interface LogProps extends LocationProps, InputProps {
  defersScrolling?: boolean;
  log: OutputLog | undefined;
  /** The prompt of the `input()` call that is waiting. */
  prompt: string | null;
  /** A new value resets the scroll position. */
  runKey: unknown;
  attributes: ComponentProps<"div"> & { "data-placeholder"?: string };
  renderVerdict?: (verdict: Verdict) => ComponentChildren;
}

function FrameCaption({
  frame,
  isCaller,
  Location,
}: LocationProps & { frame: Problem["frames"][number]; isCaller: boolean }) {
  const location = <Location {...frame} />;
  if (!frame.function || frame.function === "<module>") {
    return isCaller ? gettextParts("Called from {location}", { location }) : location;
  }
  const values = { location, function: frame.function };
  return isCaller
    ? gettextParts("Called from {location}, in {function}", values)
    : gettextParts("{location}, in {function}", values);
}

function ProblemCard({ problem, Location }: LocationProps & { problem: Problem }) {
  const { kind, message, advice, file, line, frames } = problem;
  return (
    <div class={`card-message ${kind}`}>
      <p class="headline">
        <Icon name={kind === "error" ? "alert" : "hint"} />
        {kind === "error" ? (
          <samp>{message}</samp>
        ) : (
          <span>
            <InlineCodeText text={message} />
          </span>
        )}
      </p>
      {advice && (
        <p class="advice">
          <InlineCodeText text={advice} />
        </p>
      )}
      {frames.toReversed().map((frame, index) => (
        <div class="frame" key={index}>
          <FrameCaption frame={frame} isCaller={index > 0} Location={Location} />
          {frame.source && <pre>{frame.source}</pre>}
        </div>
      ))}
      {frames.length === 0 && !!line && (
        <div class="frame">
          <Location file={file} line={line} />
        </div>
      )}
    </div>
  );
}

function LogItem({
  entry,
  Location,
  renderVerdict,
}: Pick<LogProps, "Location" | "renderVerdict"> & { entry: LogEntry }) {
  if (entry.type === "problem") return <ProblemCard problem={entry.problem} Location={Location} />;
  if (entry.type === "verdict") return renderVerdict?.(entry.verdict);
  if (entry.type === "display") return <RichOutput display={entry.display} />;
  return <samp class={entry.stream}>{entry.text}</samp>;
}

function InputForm({ prompt, canFocusInput, onAnswer }: InputProps & { prompt: string }) {
  const { notices } = useSession();
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (canFocusInput()) input.current?.focus();
    else notices.announce(gettext("The program asks for input: {prompt}", { prompt }));
  }, []);
  return (
    <form
      class="input-form"
      onSubmit={(event) => {
        event.preventDefault();
        onAnswer(input.current?.value ?? "");
      }}
    >
      <input
        ref={input}
        aria-label={prompt.trim() || gettext("Input for the program")}
        placeholder={gettext("Type your answer")}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
      />
      <Button type="submit" variant="small">
        {gettext("Enter")}
      </Button>
    </form>
  );
}

export function Log(props: LogProps) {
  const { log, prompt, runKey, attributes, Location, renderVerdict } = props;
  const container = useRef<HTMLDivElement>(null);
  const isAutoScrolling = useRef(true);
  const lastScrollTop = useRef(0);
  const entries = log?.entries.value ?? [];
  const setScrollTop = (top: number) => {
    container.current?.scrollTo(0, top);
    lastScrollTop.current = container.current?.scrollTop ?? 0;
  };

  // Scrolls to the end until the student scrolls away, or a message arrives that has to be read.
  const messageCount = entries.filter(
    (entry) => entry.type === "problem" || entry.type === "verdict",
  ).length;
  // Scrolling forces a layout. Logs that change together share one, if they wait for the frame.
  const scheduleScroll = (scroll: () => void) => () => {
    if (!props.defersScrolling) return scroll();
    const handle = requestAnimationFrame(scroll);
    return () => cancelAnimationFrame(handle);
  };
  function scrollToMessage(): void {
    // Of errors and of hints, the first is the one whose line is marked.
    const card = [".verdict", ".error", ".hint"]
      .map((kind) => container.current?.querySelector<HTMLElement>(kind))
      .find(Boolean);
    isAutoScrolling.current = !card;
    if (entries.length) setScrollTop(card ? card.offsetTop - 8 : 0);
  }
  useLayoutEffect(scheduleScroll(scrollToMessage), [messageCount, runKey]);
  function scrollToEnd(): void {
    if (entries.length && (isAutoScrolling.current || prompt !== null))
      setScrollTop(container.current?.scrollHeight ?? 0);
  }
  useLayoutEffect(scheduleScroll(scrollToEnd), [entries, prompt]);

  function submitAnswer(text: string): void {
    // The form is about to be removed, with the focus in it.
    container.current?.focus({ preventScroll: true });
    props.onAnswer(text);
  }

  return (
    <>
      <div
        class="log"
        role="log"
        // A program may print sixty times a second. Problems and verdicts are announced separately.
        aria-live="off"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, also by keyboard
        tabIndex={0}
        {...attributes}
        ref={container}
        // An image has no height until it has loaded.
        onLoadCapture={scrollToEnd}
        onScroll={({ currentTarget: { scrollTop, clientHeight, scrollHeight } }) => {
          if (scrollTop === lastScrollTop.current) return;
          isAutoScrolling.current = scrollTop + clientHeight >= scrollHeight - 8;
        }}
      >
        {log?.isTruncated.value && <p class="faint">{gettext("Earlier output is not shown.")}</p>}
        {entries.map((entry) => (
          <LogItem key={entry.id} entry={entry} Location={Location} renderVerdict={renderVerdict} />
        ))}
        {prompt && <samp>{prompt}</samp>}
      </div>
      {prompt !== null && (
        <InputForm prompt={prompt} canFocusInput={props.canFocusInput} onAnswer={submitAnswer} />
      )}
    </>
  );
}
