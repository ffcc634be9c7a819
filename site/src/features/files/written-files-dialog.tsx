/** The files that the last run wrote, to view, to download, or to add to the project. */
import { useEffect, useState } from "preact/hooks";
import { gettext } from "../../i18n";
import type { WrittenFile } from "../../protocol/messages";
import type { LabSession } from "../../session/lab-session";
import { MAX_FILE_BYTES, MAX_PROJECT_BYTES } from "../../storage/project-rules";
import { Button } from "../../ui/controls";
import { showDialog } from "../../ui/dialog";
import { formatSize } from "../../ui/format";
import { downloadContent } from "./download";
import { getMediaKind } from "./file-types";
import { MediaPreview } from "./MediaPreview";
import { readText } from "./read-text";

/** The layout of more text would freeze the page. */
const MAX_PREVIEW_LENGTH = 50_000;

function ContentPreview({ path, blob }: { path: string; blob: Blob }) {
  /** Null until it has been read. */
  const [text, setText] = useState<string | undefined | null>(
    getMediaKind(path) ? undefined : null,
  );
  useEffect(() => {
    if (text === null) readText(path, blob).then(setText, () => setText(undefined));
  }, []);
  if (text === null) return null;
  if (text === undefined) return <MediaPreview path={path} blob={blob} />;
  if (text === "") return <p class="faint">{gettext("This file is empty.")}</p>;
  return (
    <>
      <pre>{text.slice(0, MAX_PREVIEW_LENGTH)}</pre>
      {text.length > MAX_PREVIEW_LENGTH && (
        <p class="faint">{gettext("Download the file to see the rest.")}</p>
      )}
    </>
  );
}

interface Props {
  session: LabSession;
  writtenFiles: WrittenFile[];
  close(): void;
}

function WrittenFilePicker({ session, writtenFiles, close }: Props) {
  const [selected, setSelected] = useState(writtenFiles[0]);
  if (!selected) return <p>{gettext("The last run wrote no files.")}</p>;
  const { name, content } = selected;

  async function addToProject(addedFiles: WrittenFile[]): Promise<void> {
    close();
    const [firstPath] = await session.projectFiles.addFiles(
      addedFiles.flatMap((file) =>
        file.content ? { path: file.name, content: file.content } : [],
      ),
    );
    if (firstPath) session.editor.openFile(firstPath);
  }

  return (
    <>
      <p>
        {gettext("The next run starts without these files, unless you add them to your project.")}
      </p>
      <div class="history">
        <fieldset class="choices" aria-label={gettext("Files")}>
          {writtenFiles.map((file) => (
            <label key={file}>
              <input
                type="radio"
                name="written-file"
                checked={file === selected}
                onChange={() => setSelected(file)}
              />
              <span>
                <strong>{file.name}</strong>
                <small>{formatSize(file.size)}</small>
              </span>
            </label>
          ))}
        </fieldset>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, also by keyboard */}
        <div class="file-preview" tabIndex={0}>
          {content ? (
            <ContentPreview key={selected} path={name} blob={content} />
          ) : (
            <p class="notice warning">
              {gettext(
                "{name} is too large to keep. The limits are {fileSize} for a file, and {totalSize} for all of them.",
                {
                  name,
                  fileSize: formatSize(MAX_FILE_BYTES),
                  totalSize: formatSize(MAX_PROJECT_BYTES),
                },
              )}
            </p>
          )}
        </div>
      </div>
      <div class="row end">
        <Button
          icon="download"
          isDisabled={!content}
          onClick={() => content && downloadContent(name, content)}
        >
          {gettext("Download")}
        </Button>
        {writtenFiles.length > 1 && writtenFiles.every((file) => file.content) && (
          <Button onClick={() => addToProject(writtenFiles)}>{gettext("Add all")}</Button>
        )}
        <Button variant="primary" isDisabled={!content} onClick={() => addToProject([selected])}>
          {gettext("Add to the project")}
        </Button>
      </div>
    </>
  );
}

export function showWrittenFilesDialog(session: LabSession): void {
  // A snapshot, as a running program may rewrite a file while the student reads it.
  const writtenFiles = session.runs.writtenFiles.peek();
  showDialog(
    gettext("Files that your program wrote"),
    (close) => <WrittenFilePicker session={session} writtenFiles={writtenFiles} close={close} />,
    "wide",
  );
}
