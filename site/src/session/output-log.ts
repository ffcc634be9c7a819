/** The output panel's entries: the tail of the printed text and rich output, and the first problems. */
import { computed, signal } from "@preact/signals";
import type { Display, Problem, Verdict } from "../protocol/messages";
import type { Disposer } from "../ui/disposer";

const MAX_CHARACTERS = 50_000;
const MAX_LINES = 1000;
const MAX_PROBLEMS = 20;
const MAX_DISPLAYS = 50;
const MAX_DISPLAY_CHARACTERS = 32_000_000;
const FLUSH_INTERVAL_MS = 60;

type TextChunk = { type: "text"; stream: "out" | "err" | "typed" | "value"; text: string };
type OutputChunk = TextChunk | { type: "display"; display: Display };
type CheckResult = { type: "verdict"; verdict: Verdict };
type EntryContent = OutputChunk | { type: "problem"; problem: Problem } | CheckResult;
export type LogEntry = EntryContent & { id: number };

export type OutputLog = ReturnType<typeof createOutputLog>;

function findDisplayEntry(entries: LogEntry[], id: number | undefined): LogEntry | undefined {
  if (id === undefined) return undefined;
  return entries.find((entry) => entry.type === "display" && entry.display.id === id);
}

export function createOutputLog(disposer: Disposer) {
  const entries = signal<LogEntry[]>([]);
  /** The start of the output has been dropped. */
  const isTruncated = signal(false);
  const problems = computed(() =>
    entries.value.flatMap((entry) => (entry.type === "problem" ? entry.problem : [])),
  );
  const hasError = computed(() => problems.value.some(({ kind }) => kind === "error"));

  let nextId = 0;
  /** Text is buffered, because a layout for every printed line would freeze the page. */
  let bufferedChunks: OutputChunk[] = [];
  let flushTimer: ReturnType<typeof setTimeout> | undefined;
  disposer.add(() => clearTimeout(flushTimer));

  function clear(): void {
    bufferedChunks = [];
    entries.value = [];
    isTruncated.value = false;
  }

  function appendChunk(chunk: OutputChunk): void {
    bufferedChunks.push(chunk);
    flushTimer ??= setTimeout(flush, FLUSH_INTERVAL_MS);
  }

  function flush(): void {
    clearTimeout(flushTimer);
    flushTimer = undefined;
    if (bufferedChunks.length === 0) return;
    const merged = [...entries.value];
    for (const chunk of bufferedChunks.splice(0)) {
      const last = merged.at(-1);
      const replaced = chunk.type === "display" && findDisplayEntry(merged, chunk.display.id);
      if (chunk.type === "text" && last?.type === "text" && last.stream === chunk.stream) {
        merged[merged.length - 1] = { ...last, text: last.text + chunk.text };
      } else if (replaced) {
        merged[merged.indexOf(replaced)] = { ...chunk, id: replaced.id };
      } else {
        merged.push({ ...chunk, id: nextId++ });
      }
    }
    entries.value = truncateEntries(merged);
  }

  function truncateEntries(allEntries: LogEntry[]): LogEntry[] {
    let remainingCharacters = MAX_CHARACTERS;
    let remainingLines = MAX_LINES;
    let remainingDisplays = MAX_DISPLAYS;
    let remainingDisplayCharacters = MAX_DISPLAY_CHARACTERS;
    const truncateEntry = (entry: LogEntry): LogEntry[] => {
      if (entry.type === "display") {
        remainingDisplayCharacters -= entry.display.content.length;
        if (--remainingDisplays >= 0 && remainingDisplayCharacters >= 0) return [entry];
        isTruncated.value = true;
        return [];
      }
      if (entry.type !== "text") return [entry];
      const hasCapacity = remainingCharacters > 0 && remainingLines > 0;
      const lines = hasCapacity ? entry.text.slice(-remainingCharacters).split("\n") : [];
      const text = lines.slice(-remainingLines).join("\n");
      remainingCharacters -= text.length;
      remainingLines -= lines.length;
      if (text.length === entry.text.length) return [entry];
      isTruncated.value = true;
      return text ? [{ ...entry, text }] : [];
    };
    return allEntries.toReversed().flatMap(truncateEntry).reverse();
  }

  /** Returns false if the log has `MAX_PROBLEMS`, or has `problem` already from a check. */
  function appendProblem(problem: Problem): boolean {
    const isDuplicate = ({ message, file, line }: Problem) =>
      message === problem.message && file === problem.file && line === problem.line;
    if (problems.value.length >= MAX_PROBLEMS || problems.value.some(isDuplicate)) return false;
    flush();
    entries.value = [...entries.value, { type: "problem", problem, id: nextId++ }];
    return true;
  }

  /** Puts `verdict` first, followed by `checkProblems`, which may be its cause. */
  function setVerdict(verdict: Verdict, checkProblems: Problem[]): void {
    flush();
    entries.value = [
      { type: "verdict", verdict, id: nextId++ },
      ...checkProblems.map((problem): LogEntry => ({ type: "problem", problem, id: nextId++ })),
      ...entries.value.filter((entry) => entry.type === "text" || entry.type === "display"),
    ];
  }

  function appendAnswer(prompt: string, text: string): void {
    appendChunk({ type: "text", stream: "out", text: prompt });
    appendChunk({ type: "text", stream: "typed", text: `${text}\n` });
    flush();
  }

  function removeVerdict(): void {
    entries.value = entries.value.filter((entry) => entry.type !== "verdict");
  }

  return {
    entries,
    isTruncated,
    problems,
    hasError,
    clear,
    appendText: (stream: TextChunk["stream"], text: string) =>
      appendChunk({ type: "text", stream, text }),
    appendDisplay: (display: Display) => appendChunk({ type: "display", display }),
    appendAnswer,
    flush,
    appendProblem,
    setVerdict,
    removeVerdict,
  };
}
