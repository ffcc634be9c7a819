/**
 * Records which steps hung when they last ran. A hang can freeze the whole tab, so the flag is
 * stored provisionally before the code starts, and cleared once the stage has responded.
 */
import * as v from "valibot";
import { HANG_TIMEOUT_MS } from "../client/watchdog";
import { getStepKey } from "../storage/keys";
import type { StepRef } from "../storage/model";
import type { Store } from "../storage/store";

/** The stage reports `responsive` after a second. Until then, its absence does not imply a hang. */
const GRACE_PERIOD_MS = 2000;

const getKey = (stepRef: StepRef) => getStepKey("hangFlag", stepRef);

export type HangFlags = ReturnType<typeof createHangFlags>;

export function createHangFlags(store: Store) {
  let provisionalFlag: { stepRef: StepRef; startTime: number } | null = null;

  function hasFlag(stepRef: StepRef): boolean {
    return store.read(getKey(stepRef), v.boolean()) === true;
  }

  function setFlag(stepRef: StepRef): void {
    provisionalFlag = null;
    store.write(getKey(stepRef), true);
  }

  function setProvisionalFlag(stepRef: StepRef): void {
    setFlag(stepRef);
    provisionalFlag = { stepRef, startTime: performance.now() };
  }

  /** The provisional flag becomes permanent if it is `maxAgeMs` old. */
  function settleProvisionalFlag(maxAgeMs: number): void {
    if (provisionalFlag && performance.now() - provisionalFlag.startTime < maxAgeMs) {
      store.write(getKey(provisionalFlag.stepRef), undefined);
    }
    provisionalFlag = null;
  }

  return {
    hasFlag,
    setFlag,
    setProvisionalFlag,
    /** If the whole tab froze, the response arrives after `HANG_MS`, and the flag stays. */
    handleResponsiveRun: () => settleProvisionalFlag(HANG_TIMEOUT_MS),
    /** The student has left the run before the stage responded. */
    handleAbandonedRun: () => settleProvisionalFlag(GRACE_PERIOD_MS),
  };
}
