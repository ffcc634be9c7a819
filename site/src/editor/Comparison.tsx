import { unifiedMergeView } from "@codemirror/merge";
import { EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { gettext } from "../i18n";
import { MAIN_FILE, type Project } from "../protocol/project";
import { compareProjects, type FileComparison } from "./project-comparison";
import { createCodeExtensions } from "./theme";

/** Each expanded file is an editor, so the rest start collapsed. */
const MAX_EXPANDED_FILES = 5;

const STATUS_LABELS: Record<FileComparison["status"], string> = {
  changed: gettext("Different from yours"),
  added: gettext("You do not have this file"),
  removed: gettext("Only you have this file"),
  same: gettext("The same as yours"),
};

interface FileProps {
  file: FileComparison;
  /** The display name of the other project. */
  name: string;
}

function TextDiff({ file: { path, status, texts }, name }: FileProps) {
  const parent = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const label = gettext("{name}, compared with your code", {
      name: path === MAIN_FILE ? name : path,
    });
    const view = new EditorView({
      parent: parent.current ?? undefined,
      doc: texts?.other,
      extensions: [
        createCodeExtensions(label, path),
        EditorState.readOnly.of(true),
        EditorView.editable.of(false),
        unifiedMergeView({
          original: texts?.student ?? "",
          mergeControls: false,
          gutter: false,
          collapseUnchanged: status === "same" ? undefined : { margin: 3, minSize: 6 },
        }),
      ],
    });
    return () => view.destroy();
  }, [path, texts?.student, texts?.other]);
  return <div class="editor" ref={parent} />;
}

function FileSection({ file, name, isInitiallyOpen }: FileProps & { isInitiallyOpen: boolean }) {
  const [isOpen, setIsOpen] = useState(isInitiallyOpen);
  return (
    <details open={isOpen} onToggle={({ currentTarget }) => setIsOpen(currentTarget.open)}>
      <summary>
        {file.path} <span class="faint">{STATUS_LABELS[file.status]}</span>
      </summary>
      {isOpen && file.texts && <TextDiff file={file} name={name} />}
      {!file.texts && (
        <p class="faint">{gettext("This kind of file cannot be compared line by line.")}</p>
      )}
    </details>
  );
}

interface Props {
  studentProject: Project;
  otherProject: Project;
  /** The display name of `otherProject`. */
  name: string;
  /** The legend for lines that only `otherProject` has. */
  addedLabel: string;
}

/** A unified diff of each file, from `studentProject` to `otherProject`. */
export function Comparison({ studentProject, otherProject, name, addedLabel }: Props) {
  const files = compareProjects(studentProject, otherProject);
  const isSame = files.every(({ status }) => status === "same");
  const expandedFiles = files
    .filter(({ path, status, texts }) => (isSame ? path === MAIN_FILE : status !== "same" && texts))
    .slice(0, MAX_EXPANDED_FILES);
  return (
    <div class="comparison">
      <p class="legend">
        {isSame ? (
          gettext("This is the same as your code.")
        ) : (
          <>
            <span class="removed">− {gettext("Only in your code")}</span>
            <span class="added">+ {addedLabel}</span>
          </>
        )}
      </p>
      {files.length === 1 && files[0] ? (
        <TextDiff file={files[0]} name={name} />
      ) : (
        <div class="compared-files" key={otherProject}>
          {files.map((file) => (
            <FileSection
              key={file.path}
              file={file}
              name={name}
              isInitiallyOpen={expandedFiles.includes(file)}
            />
          ))}
        </div>
      )}
    </div>
  );
}
