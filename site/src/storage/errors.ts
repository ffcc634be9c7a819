import { gettext } from "../i18n";
import { formatSize } from "../ui/format";

interface ErrorParameters {
  "link-corrupt": Record<string, never>;
  "link-version-unsupported": Record<string, never>;
  "code-too-large": { maxBytes: number };
  "work-too-large": { maxBytes: number };
  "project-too-large": { maxBytes: number };
  "export-too-large": { maxBytes: number };
  "file-too-large": { fileName: string; maxBytes: number };
  "file-corrupt": { fileName: string };
  "file-format-unknown": { fileName: string };
  "file-version-unsupported": { fileName: string };
  "file-field-invalid": { fileName: string; path: string | null };
}
type ErrorCode = keyof ErrorParameters;

export const EXPORT_ADVICE = gettext(
  "Press Export in the course page, then Import in the full lab’s My work.",
);

const MESSAGES: { [Code in ErrorCode]: (parameters: ErrorParameters[Code]) => string } = {
  "link-corrupt": () =>
    gettext(
      "This link is cut short or damaged, so its code cannot be opened. Ask for the whole link again.",
    ),
  "link-version-unsupported": () =>
    gettext("This link comes from a newer Framelab than this site has."),
  "code-too-large": ({ maxBytes }) =>
    gettext("This code is too large for a link: the limit is {size}.", {
      size: formatSize(maxBytes),
    }),
  "work-too-large": () =>
    `${gettext("Your work is too large to come along in a link.")} ${EXPORT_ADVICE}`,
  "project-too-large": () =>
    gettext("This project is too large for a link. Send it as a zip instead."),
  "export-too-large": ({ maxBytes }) =>
    gettext(
      "Your work is too large for one file: the limit is {size}. Download your largest projects as zips and delete them here, then export again.",
      { size: formatSize(maxBytes) },
    ),
  "file-too-large": ({ fileName, maxBytes }) =>
    gettext("{fileName} is too large: the limit for a work file is {size}.", {
      fileName,
      size: formatSize(maxBytes),
    }),
  "file-corrupt": ({ fileName }) =>
    gettext("{fileName} is cut short or damaged. Export it again.", { fileName }),
  "file-format-unknown": ({ fileName }) =>
    gettext("{fileName} is not a Framelab work file. Choose a file that ends in .framelab.json.", {
      fileName,
    }),
  "file-version-unsupported": ({ fileName }) =>
    gettext("{fileName} comes from a newer Framelab than this site has.", { fileName }),
  "file-field-invalid": ({ fileName, path }) =>
    gettext("{fileName} is damaged at {path}. Export it again.", { fileName, path: String(path) }),
};

/** A link or a work file cannot be encoded or decoded. Branch on `code`: `message` is for display. */
export class SerializationError<Code extends ErrorCode = ErrorCode> extends Error {
  constructor(
    readonly code: Code,
    readonly parameters: ErrorParameters[Code],
  ) {
    super(MESSAGES[code](parameters));
  }
}
