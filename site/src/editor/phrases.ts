/** Translations of CodeMirror's own text. The keys are its phrases, in which `$` is the value. */
import { EditorState } from "@codemirror/state";
import { gettext, pgettext } from "../i18n";

export const editorPhrases = EditorState.phrases.of({
  Find: pgettext("search", "Find"),
  Replace: pgettext("search", "Replace"),
  next: pgettext("search", "next"),
  previous: pgettext("search", "previous"),
  all: pgettext("search", "all"),
  "match case": pgettext("search", "match case"),
  regexp: pgettext("search", "regexp"),
  "by word": pgettext("search", "by word"),
  replace: pgettext("search", "replace"),
  "replace all": pgettext("search", "replace all"),
  close: pgettext("search", "close"),
  "current match": pgettext("search", "current match"),
  "on line": pgettext("search", "on line"),
  "replaced $ matches": gettext("replaced {count} matches", { count: "$" }),
  "replaced match on line $": gettext("replaced match on line {line}", { line: "$" }),
  "Go to line": gettext("Go to line"),
  go: pgettext("go to line", "go"),
  "$ unchanged lines": gettext("{count} unchanged lines", { count: "$" }),
  "$ more lines": gettext("{count} more lines", { count: "$" }),
  Completions: gettext("Completions"),
  "Control character": gettext("Control character"),
  "Selection deleted": gettext("Selection deleted"),
});
