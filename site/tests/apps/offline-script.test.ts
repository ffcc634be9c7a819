import { readFileSync } from "node:fs";
import { runInNewContext } from "node:vm";
import { expect, onTestFinished, test, vi } from "vitest";

const SCRIPT_URL = new URL("../../../py_src/framelab/templates/host/offline.js", import.meta.url);

test("the service worker is not registered while Python is loading", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  let isLoading = true;
  const register = vi.fn();
  runInNewContext(readFileSync(SCRIPT_URL, "utf8"), {
    URL,
    setTimeout,
    addEventListener: (_type: string, listener: () => void) => listener(),
    navigator: { serviceWorker: { register } },
    document: {
      currentScript: { src: "https://school.example/labs/assets/scripts/1234/offline.js" },
      querySelector: () => (isLoading ? {} : null),
    },
  });
  await vi.advanceTimersByTimeAsync(60_000);
  expect(register).not.toHaveBeenCalled();
  isLoading = false;
  await vi.advanceTimersByTimeAsync(3000);
  expect(register.mock.calls.map(String)).toEqual(["https://school.example/labs/sw.js"]);
});
