/** Reports a fatal interpreter error as a `Problem`. */

import type { PyodideAPI } from "pyodide";
import { gettext } from "../../i18n";
import type { Problem } from "../../protocol/messages";
import { MAIN_FILE } from "../../protocol/project";
import { flushPending, sendMessage } from "./channel";
import { emscripten, type Untyped } from "./emscripten";

const MAX_LOG_LINES = 200;
const crashLog: string[] = [];
let projectPaths = [MAIN_FILE];

export function setProjectPaths(paths: string[]): void {
  projectPaths = paths;
}

/** CPython's fault handler escapes each character outside ASCII. */
const decodeEscapes = (text: string) =>
  text.replace(/\\(x\w{2}|u\w{4}|U\w{8})/g, (_, code: string) =>
    String.fromCodePoint(Number.parseInt(code.slice(1), 16)),
  );

/** Pyodide prints the Python stack on a fatal error, innermost frame first. */
export function appendCrashLog(line: string): void {
  if (line.startsWith("Stack (")) crashLog.length = 0;
  if (crashLog.length < MAX_LOG_LINES) crashLog.push(line);
}

function createCrashProblem(error: Error): Problem {
  const frames = crashLog.join("\n").matchAll(/File "(?:\/lab\/)?(.+)", line (\d+)/g);
  const [, file = MAIN_FILE, line] =
    [...frames].find(([, path = ""]) => projectPaths.includes(decodeEscapes(path))) ?? [];
  const common = {
    kind: "error" as const,
    file: decodeEscapes(file),
    line: line ? Number(line) : null,
    frames: [],
    parameters: {},
  };
  if (/call stack|too much recursion|out of bounds/i.test(error.message)) {
    return {
      ...common,
      code: "stack-overflow",
      message: "RecursionError: maximum recursion depth exceeded",
      advice: gettext(
        "Something calls itself without end. Look for a `__repr__`, `__str__`, `__getattr__` or " +
          "property that uses itself, or for a function with no case that stops it.",
      ),
    };
  }
  return {
    ...common,
    code: "crashed",
    message: gettext("Python has crashed: {reason}", {
      reason: error.message.trim().split("\n").at(-1) ?? "",
    }),
    advice: gettext(
      "It has been started again, and your code is safe. Press Run to try once more.",
    ),
  };
}

/** Also handles errors in the stage's Python, which a program can cause by replacing a builtin. */
export function reportCrash(error: Error): void {
  flushPending();
  sendMessage({ type: "crashed", problem: createCrashProblem(error) });
}

export function watchFatalErrors(pyodide: PyodideAPI): void {
  const { API } = emscripten;
  const handleFatalError = API.fatal_error;
  API.fatal_error = (error: Untyped) => {
    // Pyodide is about to dump the Python stack to file descriptor 1.
    if (!error?.pyodide_fatal_error) pyodide.setStdout({ batched: appendCrashLog });
    handleFatalError(error);
  };
  API.on_fatal = reportCrash;
}
