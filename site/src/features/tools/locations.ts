/** Names lines for the student. The file is named only in a project that has several modules. */
import type { SourceLocation } from "../../editor/handle";
import { ngettext } from "../../i18n";
import { MAIN_FILE, type Project } from "../../protocol/project";

export function formatLines(file: string, lines: number[], project: Project): string {
  const values = { lines: lines.join(", "), file };
  const hasModules = Object.keys(project).some(
    (path) => path !== MAIN_FILE && path.endsWith(".py"),
  );
  return hasModules || file !== MAIN_FILE
    ? ngettext("line {lines} of {file}", "lines {lines} of {file}", lines.length, values)
    : ngettext("line {lines}", "lines {lines}", lines.length, values);
}

export const formatLocation = ({ file, line }: SourceLocation, project: Project): string =>
  formatLines(file, [line], project);
