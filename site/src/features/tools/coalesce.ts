/** Serializes calls of `task`. All the calls made while it runs cause one more run. */
export function coalesceCalls(task: () => Promise<void>): () => Promise<void> {
  let isRunning = false;
  let isPending = false;
  return async () => {
    isPending = true;
    if (isRunning) return;
    isRunning = true;
    while (isPending) {
      isPending = false;
      await task();
    }
    isRunning = false;
  };
}
