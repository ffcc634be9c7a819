/** Decides when a preempted stack resumes, and whether other stacks may run meanwhile. */
import { waitForNextTask } from "../platform/tasks";

let suspendedImportCount = 0;

/** Import locks are per thread, so another stack would get a partially initialized module. */
export const isImporting = (): boolean => suspendedImportCount > 0;

export async function yieldDuringImport(): Promise<void> {
  suspendedImportCount++;
  await waitForNextTask();
  suspendedImportCount--;
}

export async function yieldToEventLoop(): Promise<void> {
  do await waitForNextTask();
  while (isImporting());
}
