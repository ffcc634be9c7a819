import { createStep, createTestSession } from "./session";
import { createTestStore } from "./store";

/** A session whose only step has a cell for each of `codes`. */
export function createCellSession(
  codes: string[],
  { store = createTestStore(), starter = null as string | null } = {},
) {
  const cells = codes.map((code) => ({ code, isBroken: code.startsWith("broken") }));
  const steps = [{ ...createStep("cells", starter), cells }];
  return createTestSession({ store, labFields: { steps } });
}
