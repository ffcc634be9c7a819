import { gettext } from "../i18n";
import { formatSize } from "../ui/format";

interface ErrorParameters {
  "empty-name": { path: string };
  "outside-project": { path: string };
  "invalid-character": { path: string };
  "invalid-edge": { path: string };
  "reserved-name": { path: string };
  "path-too-long": { path: string; maxBytes: number };
  "path-conflict": { path: string; otherPath: string };
  "too-many-files": { path: string; maxCount: number };
  "file-too-large": { path: string; maxBytes: number };
  "project-too-large": { path: string; maxBytes: number };
  "main-file-required": { path: string };
  "text-required": { path: string };
  "invalid-encoding": { path: string };
  "file-unreadable": { path: string };
  "storage-full": { path: string };
}
type ErrorCode = keyof ErrorParameters;

const MESSAGES: { [Code in ErrorCode]: (parameters: ErrorParameters[Code]) => string } = {
  "empty-name": ({ path }) =>
    path
      ? gettext("“{path}” needs a name before and after each slash.", { path })
      : gettext("A file needs a name."),
  "outside-project": ({ path }) =>
    gettext(
      "“{path}” must stay inside the project. Leave out any “.” or “..” folder, and any slash at the start.",
      { path },
    ),
  "invalid-character": ({ path }) =>
    gettext('“{path}” has a character that a file name cannot have, such as \\ : * ? " < > or |.', {
      path,
    }),
  "invalid-edge": ({ path }) =>
    gettext(
      "“{path}” cannot be used, as a name cannot start with a space, or end with a space or a dot.",
      { path },
    ),
  "reserved-name": ({ path }) =>
    gettext("“{path}” cannot be used, as Windows keeps that name for itself.", { path }),
  "path-too-long": ({ path, maxBytes }) =>
    gettext("The name “{path}” is too long: the limit is {maxBytes} plain letters.", {
      path,
      maxBytes,
    }),
  "path-conflict": ({ path, otherPath }) =>
    path === otherPath
      ? gettext("This project already has “{path}”.", { path })
      : gettext("“{path}” cannot be used, as this project already has “{otherPath}”.", {
          path,
          otherPath,
        }),
  "too-many-files": ({ path, maxCount }) =>
    gettext("There is no room for {path}: the limit for a project is {maxCount} files.", {
      path,
      maxCount,
    }),
  "file-too-large": ({ path, maxBytes }) =>
    gettext("{path} is too large: the limit for a file is {size}.", {
      path,
      size: formatSize(maxBytes),
    }),
  "project-too-large": ({ path, maxBytes }) =>
    gettext("There is no room for {path}: the limit for a project is {size}.", {
      path,
      size: formatSize(maxBytes),
    }),
  "main-file-required": ({ path }) =>
    gettext("Every project needs {path}, as the program starts there.", { path }),
  "text-required": ({ path }) =>
    gettext("“{path}” is a name for code, and this file is not code.", { path }),
  "invalid-encoding": ({ path }) =>
    gettext("{path} is not UTF-8 text. Save it as UTF-8, and try again.", { path }),
  "file-unreadable": ({ path }) => gettext("{path} could not be read.", { path }),
  "storage-full": ({ path }) =>
    gettext("There is no room for {path}, as this browser’s storage is full.", { path }),
};

/** A file cannot be part of a project. Branch on `code`: `message` is for display. */
export class ProjectError<Code extends ErrorCode = ErrorCode> extends Error {
  constructor(
    readonly code: Code,
    readonly parameters: ErrorParameters[Code],
  ) {
    super(MESSAGES[code](parameters));
  }
}

/** Returns `error` if it is a `ProjectError`, and throws it otherwise. */
export function expectProjectError(error: unknown): ProjectError {
  if (error instanceof ProjectError) return error;
  throw error;
}
