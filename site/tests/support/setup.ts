import * as fc from "fast-check";
import { afterEach, vi } from "vitest";

fc.configureGlobal({ seed: 1, numRuns: 100 });

afterEach(() => {
  vi.useRealTimers();
});
