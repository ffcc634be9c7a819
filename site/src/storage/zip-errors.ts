import { gettext } from "../i18n";

interface ZipErrorParameters {
  zipName: string;
  /** The entry at fault, or empty if the zip cannot be listed. */
  path: string;
}

const MESSAGES = {
  "zip-corrupt": ({ zipName }) =>
    gettext("{zipName} is not a zip, or it is cut short or damaged.", { zipName }),
  "zip-entry-corrupt": ({ zipName, path }) =>
    gettext(
      "{zipName} is damaged: {path} does not have the size or the content that the zip says it has.",
      { zipName, path },
    ),
  "zip-encrypted": ({ zipName, path }) =>
    gettext("{path} in {zipName} is locked with a password. Make the zip again without one.", {
      path,
      zipName,
    }),
  "zip-method-unsupported": ({ zipName, path }) =>
    gettext(
      "{path} in {zipName} is compressed in a way that Framelab cannot read. Make the zip again with the usual method, Deflate.",
      { path, zipName },
    ),
  "zip-path-outside": ({ zipName, path }) =>
    gettext("{zipName} cannot be opened, as its file {path} would be outside the project.", {
      zipName,
      path,
    }),
  "zip-symlink": ({ zipName, path }) =>
    gettext("{path} in {zipName} is a link to another file. Put the file itself in the zip.", {
      path,
      zipName,
    }),
  "zip-main-missing": ({ zipName, path }) =>
    gettext(
      "{zipName} has no {path} at its top level. Give that name to the file that starts the program, and make the zip again.",
      { zipName, path },
    ),
} satisfies Record<string, (parameters: ZipErrorParameters) => string>;

/** A zip cannot be opened as a project. Branch on `code`: `message` is for display. */
export class ZipError extends Error {
  constructor(
    readonly code: keyof typeof MESSAGES,
    readonly parameters: ZipErrorParameters,
  ) {
    super(MESSAGES[code](parameters));
  }
}
