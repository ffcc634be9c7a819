import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["tests/**/*.test.ts"],
    setupFiles: ["tests/support/setup.ts"],
    restoreMocks: true,
    unstubGlobals: true,
    // The default of 5 s is too short for the size-limit tests on a busy machine.
    testTimeout: 60_000,
    expect: { poll: { interval: 1, timeout: 20_000 } },
  },
});
