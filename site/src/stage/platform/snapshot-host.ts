/**
 * The members of `host` that the stage's Python reads on import. The memory snapshot refers to
 * each by its name, and to `host` itself by "". The build fails if Python reads any other.
 */
export const SNAPSHOT_HOST_MEMBERS = ["flushQueue", "enterIdle"] as const;

export type SnapshotHost = Record<(typeof SNAPSHOT_HOST_MEMBERS)[number], CallableFunction>;
