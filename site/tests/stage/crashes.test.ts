// @vitest-environment happy-dom
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { connectPort } from "../../src/stage/platform/channel";
import { appendCrashLog, reportCrash, setProjectPaths } from "../../src/stage/platform/crashes";

const PROJECT_PATH = "../../../py_src/framelab/core/project.py";

test("a crash has the innermost line of the file that Python names MAIN_FILE", async () => {
  const source = await readFile(join(import.meta.dirname, PROJECT_PATH), "utf8");
  const mainFile = source.match(/^MAIN_FILE = "(.+)"$/m)?.[1];
  const postMessage = vi.fn();
  connectPort({ postMessage } as unknown as MessagePort);

  appendCrashLog("Stack (most recent call first):");
  appendCrashLog('  File "/lib/python314.zip/json/encoder.py", line 200 in encode');
  appendCrashLog(`  File "${mainFile}", line 7 in __repr__`);
  appendCrashLog(`  File "${mainFile}", line 9 in <module>`);
  reportCrash(new RangeError("Maximum call stack size exceeded"));

  expect(postMessage).toHaveBeenCalledExactlyOnceWith({
    type: "crashed",
    problem: expect.objectContaining({ code: "stack-overflow", line: 7 }),
  });
});

test("a crash in a module has that file, and skips a lab's file", () => {
  const postMessage = vi.fn();
  connectPort({ postMessage } as unknown as MessagePort);
  setProjectPaths(["main.py", "game/fusée.py"]);

  appendCrashLog("Stack (most recent call first):");
  appendCrashLog('  File "/lab/vectors.py", line 2 in length');
  appendCrashLog('  File "/lab/game/fus\\xe9e.py", line 5 in __repr__');
  reportCrash(new RangeError("Maximum call stack size exceeded"));

  expect(postMessage.mock.lastCall?.[0].problem).toMatchObject({ file: "game/fusée.py", line: 5 });
});
