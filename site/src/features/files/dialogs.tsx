/** The lazy chunk with the dialogs that create, rename, upload and find files. */
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { gettext } from "../../i18n";
import { getFile, getFileSize, STAGE_FILE } from "../../protocol/project";
import { expectProjectError } from "../../storage/project-errors";
import { Button, InlineCodeText } from "../../ui/controls";
import { showDialog } from "../../ui/dialog";
import { formatSize } from "../../ui/format";
import { completeDirectoryName, completeFileName, findNameProblem } from "./file-names";
import { getBaseName, getExtension, listDirectories, removeExtension } from "./file-types";
import { getImportStatement } from "./snippets";
import type { FileState } from "./state";

/** Each function opens the browser's file picker. */
export interface FilePickers {
  pickFilesToAdd(): void;
  pickCodeToOpen(): void;
}

const DEFAULT_STAGE = '<canvas id="canvas" width="600" height="600"></canvas>\n';

function describeFileName(path: string): string {
  if (path === STAGE_FILE)
    return gettext("This file holds the HTML of the page that your program runs in.");
  if (getExtension(path) !== "py") {
    return gettext("For example `ship.py` or `levels.txt`. `enemies/boss.py` goes in a folder.");
  }
  const statement = getImportStatement(path);
  return statement
    ? gettext("Use it in your program with `{statement}`.", { statement })
    : gettext("Python cannot import this name. Use letters, digits and `_`, as in `my_ship.py`.");
}

interface NameFormProps {
  files: FileState;
  /** Undefined for a new file. */
  oldPath?: string;
  isDirectory?: boolean;
  /** Throws `ProjectError` to refuse `path`. */
  onSubmit(path: string): void;
}

function NameForm({ files, oldPath, isDirectory, onSubmit }: NameFormProps) {
  const input = useRef<HTMLInputElement>(null);
  const [text, setText] = useState(oldPath ?? "");
  const [problem, setProblem] = useState<string>();
  useLayoutEffect(() => {
    const path = oldPath ?? "";
    const start = path.length - getBaseName(path).length;
    input.current?.setSelectionRange(start, removeExtension(path).length);
  }, []);

  function handleSubmit(event: Event): void {
    event.preventDefault();
    const typedPath = input.current?.value ?? "";
    const path = isDirectory
      ? completeDirectoryName(typedPath)
      : completeFileName(typedPath, oldPath);
    const nameProblem = isDirectory
      ? undefined
      : findNameProblem(path, files.labPaths.value, oldPath);
    setProblem(nameProblem);
    try {
      if (!nameProblem) onSubmit(path);
    } catch (error) {
      setProblem(expectProjectError(error).message);
    }
  }

  return (
    <form class="field file-name" onSubmit={handleSubmit}>
      <label for="fl-file-name">
        {isDirectory ? gettext("Folder name") : gettext("File name")}
      </label>
      <input
        id="fl-file-name"
        ref={input}
        defaultValue={oldPath}
        autofocus
        autocomplete="off"
        autocapitalize="off"
        autocorrect="off"
        spellcheck={false}
        aria-invalid={problem !== undefined}
        aria-describedby="fl-file-name-help"
        onInput={({ currentTarget }) => {
          setText(currentTarget.value);
          setProblem(undefined);
        }}
      />
      <Button type="submit" variant="primary">
        {oldPath === undefined ? gettext("Create") : gettext("Rename")}
      </Button>
      <p id="fl-file-name-help" class="faint">
        <span role="alert">{problem}</span>
        {!problem && !isDirectory && (
          <InlineCodeText text={describeFileName(completeFileName(text, oldPath))} />
        )}
      </p>
    </form>
  );
}

interface PickerSectionProps {
  title: string;
  description: string;
  buttonLabel: string;
  close(): void;
  onPick(): void;
}

function PickerSection({ title, description, buttonLabel, close, onPick }: PickerSectionProps) {
  const handleClick = () => {
    close();
    onPick();
  };
  return (
    <section class="with-action file-picker">
      <div>
        <h3>{title}</h3>
        <p>{description}</p>
      </div>
      <Button icon="upload" onClick={handleClick}>
        {buttonLabel}
      </Button>
    </section>
  );
}

function AddFilesSection(props: Pick<PickerSectionProps, "close" | "onPick">) {
  return (
    <PickerSection
      title={gettext("Add pictures, sounds, fonts or other files")}
      description={gettext("You can also drop or paste them on this page.")}
      buttonLabel={gettext("Choose files")}
      {...props}
    />
  );
}

export function showNewFileDialog(files: FileState, pickers: FilePickers): void {
  const { draft, editor } = files.session;
  showDialog(gettext("New file"), (close) => {
    const createFile = (path: string) => {
      // An empty stage.html would remove the canvas.
      files.createFile(path, path === STAGE_FILE ? (draft.step.value.stage ?? DEFAULT_STAGE) : "");
      close();
      editor.focusLocation({ file: files.activePath.value, line: 1 });
    };
    return (
      <>
        <NameForm files={files} onSubmit={createFile} />
        <AddFilesSection close={close} onPick={pickers.pickFilesToAdd} />
      </>
    );
  });
}

export function showRenameDialog(files: FileState, oldPath: string, isDirectory = false): void {
  showDialog(gettext("Rename {oldPath}", { oldPath }), (close) => {
    const renameFile = (path: string) => {
      if (path !== oldPath) files.renameFile(oldPath, path);
      close();
      files.session.editor.focus();
    };
    return (
      <NameForm files={files} oldPath={oldPath} isDirectory={isDirectory} onSubmit={renameFile} />
    );
  });
}

export function showUploadDialog(pickers: FilePickers): void {
  showDialog(gettext("Upload"), (close) => (
    <>
      <AddFilesSection close={close} onPick={pickers.pickFilesToAdd} />
      <PickerSection
        title={gettext("Open a program that you downloaded")}
        description={gettext("It opens in the editor. The code that you have now is not lost.")}
        buttonLabel={gettext("Open a .py file or a zip")}
        close={close}
        onPick={pickers.pickCodeToOpen}
      />
    </>
  ));
}

function DirectoryRow({ files, path, close }: { files: FileState; path: string; close(): void }) {
  const renameDirectory = () => {
    close();
    showRenameDialog(files, path, true);
  };
  const deleteDirectory = () => {
    close();
    files.deleteDirectory(path);
    files.session.editor.focus();
  };
  return (
    <li class="directory-row">
      <strong>{path}/</strong>
      <Button icon="pencil" label={gettext("Rename {path}", { path })} onClick={renameDirectory} />
      <Button icon="trash" label={gettext("Delete {path}", { path })} onClick={deleteDirectory} />
    </li>
  );
}

function FileList({ files, close }: { files: FileState; close(): void }) {
  const { draft, editor } = files.session;
  const [query, setQuery] = useState("");
  const filterPaths = (
    text: string,
    paths = [...files.projectPaths.value, ...files.labPaths.value],
  ) => paths.filter((path) => path.toLowerCase().includes(text.trim().normalize().toLowerCase()));
  const matches = filterPaths(query);
  const directories = filterPaths(query, listDirectories(files.projectPaths.value));
  const openFile = (path: string) => {
    close();
    editor.openFile(path);
    editor.focus();
  };
  const describeFile = (path: string) => {
    const entry = getFile(draft.project.value, path);
    return entry === undefined ? gettext("Part of the lab") : formatSize(getFileSize(entry));
  };
  return (
    <>
      <form
        class="field"
        onSubmit={(event) => {
          event.preventDefault();
          const [path] = filterPaths(event.currentTarget.querySelector("input")?.value ?? "");
          if (path) openFile(path);
        }}
      >
        <label for="fl-file-query">{gettext("Find a file by its name")}</label>
        <input
          id="fl-file-query"
          autofocus
          autocomplete="off"
          autocapitalize="off"
          onInput={(event) => setQuery(event.currentTarget.value)}
        />
      </form>
      <ul class="file-list">
        {directories.map((path) => (
          <DirectoryRow key={path} files={files} path={path} close={close} />
        ))}
        {matches.map((path) => (
          <li key={path}>
            <button
              type="button"
              aria-current={path === files.activePath.value || undefined}
              onClick={() => openFile(path)}
            >
              {path} <span class="faint">{describeFile(path)}</span>
            </button>
          </li>
        ))}
        {matches.length === 0 && <li class="faint">{gettext("No file has that name.")}</li>}
      </ul>
    </>
  );
}

export function showFileListDialog(files: FileState): void {
  showDialog(gettext("All files"), (close) => <FileList files={files} close={close} />);
  document.querySelector(".file-list [aria-current]")?.scrollIntoView({ block: "nearest" });
}
