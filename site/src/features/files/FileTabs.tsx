import { useLayoutEffect, useRef } from "preact/hooks";
import { gettext } from "../../i18n";
import { Icon } from "../../ui/controls";
import { getBaseName } from "./file-types";
import { openRenameDialog } from "./lazy-dialogs";
import type { FileState } from "./state";

export const FILE_PANEL_ID = "fl-file-panel";

/** A tab shows the first of these kinds of mark that its file has. */
const MARKS = [
  { kind: "error", icon: "alert", description: gettext("This file has an error.") },
  { kind: "paused", icon: "pause", description: gettext("The program is paused in this file.") },
  { kind: "hint", icon: "hint", description: gettext("There is a hint about this file.") },
];
const READ_ONLY = { kind: "", icon: "lock", description: gettext("This file is part of the lab.") };

function FileTab({ files, path }: { files: FileState; path: string }) {
  const { editor } = files.session;
  const isSelected = path === files.activePath.value;
  const badge =
    MARKS.find(({ kind }) => editor.marks.value[kind]?.file === path) ??
    (files.labPaths.value.includes(path) ? READ_ONLY : undefined);
  const baseName = getBaseName(path);
  return (
    <button
      type="button"
      role="tab"
      data-mark={badge?.kind || undefined}
      title={badge?.description ?? path}
      aria-selected={isSelected}
      aria-controls={FILE_PANEL_ID}
      tabIndex={isSelected ? 0 : -1}
      onClick={() => editor.openFile(path)}
      onDblClick={() => files.isRemovable(path) && openRenameDialog(files, path)}
    >
      {badge && <Icon name={badge.icon} />}
      <span class="file-path">
        <span class="directory">{path.slice(0, -baseName.length)}</span>
        {baseName}
      </span>
    </button>
  );
}

export function FileTabs({ files }: { files: FileState }) {
  const list = useRef<HTMLDivElement>(null);
  const shouldFocus = useRef(false);
  const [paths, activePath] = [files.tabPaths.value, files.activePath.value];
  const index = paths.indexOf(activePath);

  useLayoutEffect(() => {
    const tab = list.current?.children[index] as HTMLElement | undefined;
    if (!list.current || !tab) return;
    // `scrollIntoView` would scroll the page too.
    const { scrollLeft, clientWidth } = list.current;
    const margin = clientWidth / 8;
    const minScrollLeft = tab.offsetLeft + tab.offsetWidth + margin - clientWidth;
    list.current.scrollLeft = Math.min(
      Math.max(scrollLeft, minScrollLeft),
      tab.offsetLeft - margin,
    );
    if (shouldFocus.current) tab.focus({ preventScroll: true });
    shouldFocus.current = false;
  }, [activePath, index]);

  function handleKeyDown(event: KeyboardEvent): void {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const targetIndex = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[
      event.key
    ];
    if (targetIndex !== undefined) {
      const targetPath = paths.at(targetIndex % paths.length) ?? activePath;
      shouldFocus.current = targetPath !== activePath;
      files.session.editor.openFile(targetPath);
    } else if (event.key === "F2" && files.isRemovable(activePath)) {
      openRenameDialog(files, activePath);
    } else if (event.key === "Delete" && !event.repeat && files.isRemovable(activePath)) {
      shouldFocus.current = true;
      files.deleteFile(activePath);
      // The last deletion removes the tabs themselves.
      if (files.tabPaths.value.length === 1) files.session.editor.focus();
    } else return;
    event.preventDefault();
  }

  /** Most mice have no horizontal wheel. */
  function handleWheel(event: WheelEvent): void {
    const element = list.current;
    if (!element || event.ctrlKey || event.deltaX || element.scrollWidth <= element.clientWidth)
      return;
    event.preventDefault();
    element.scrollLeft += event.deltaY;
  }

  return (
    <div
      class="file-tabs"
      role="tablist"
      aria-label={gettext("Files")}
      ref={list}
      onKeyDown={handleKeyDown}
      onWheel={handleWheel}
    >
      {paths.map((path) => (
        <FileTab key={path} files={files} path={path} />
      ))}
    </div>
  );
}
