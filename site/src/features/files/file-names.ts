/** Completes and checks a name that the student types. The project's own rules apply afterwards. */

import { gettext } from "../../i18n";
import { getExtension, getMediaKind } from "./file-types";

const cleanInput = (input: string) => input.trim().replaceAll("\\", "/").normalize();

/** Removes the trailing slash with which the file list displays a directory. */
export function completeDirectoryName(input: string): string {
  return cleanInput(input).replace(/\/$/, "");
}

/** Adds the extension that a beginner omits: that of `oldPath` in a rename, and otherwise `.py`. */
export function completeFileName(input: string, oldPath?: string): string {
  const path = cleanInput(input);
  const extension = oldPath === undefined ? "py" : getExtension(oldPath);
  return extension && /(^|\/)[^./]+$/.test(path) ? `${path}.${extension}` : path;
}

/** Returns the reason to refuse `path` for a new file, or as the new name of `oldPath`. */
export function findNameProblem(
  path: string,
  labPaths: string[],
  oldPath?: string,
): string | undefined {
  if (!path) return gettext("Type a name, such as ship.py.");
  if (path.endsWith("/"))
    return gettext("Add a file’s name after the folder, such as {path}ship.py.", { path });
  const isBinaryMedia = (name: string) => getMediaKind(name) && getExtension(name) !== "svg";
  // A picture may take the name of the lab's picture. An empty file would only break the lab.
  if (labPaths.includes(path) && !(oldPath && getMediaKind(oldPath))) {
    return gettext("This lab already has a file called {path}. Choose another name.", { path });
  }
  if (oldPath === undefined && isBinaryMedia(path)) {
    return gettext("{path} is not a text file, so you cannot type it. Upload it instead.", {
      path,
    });
  }
}
