import { SerializationError } from "../storage/errors";
import { ProjectError } from "../storage/project-errors";
import type { Notices } from "./notices";

/** Whether `error` is about a link's or a project's content, and has a message for students. */
export function isContentError(error: unknown): error is SerializationError | ProjectError {
  return error instanceof SerializationError || error instanceof ProjectError;
}

/** Shows why a project could not be read or written. Any other error is a module's failed download. */
export function reportFailure(notices: Notices, error: unknown): void {
  if (isContentError(error)) notices.showWarning(error.message);
  else notices.loadModule(Promise.reject(error), () => {});
}
