/** Highlighting and layout for editors and comparisons. ui/styles/ defines the colors. */
import { pythonLanguage } from "@codemirror/lang-python";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { countColumn, type Extension, RangeSetBuilder } from "@codemirror/state";
import { Decoration, EditorView, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { MAIN_FILE } from "../protocol/project";
import { editorPhrases } from "./phrases";

const highlightStyle = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], color: "var(--code-keyword)" },
  { tag: [tags.string, tags.escape], color: "var(--code-string)" },
  { tag: tags.number, color: "var(--code-number)" },
  { tag: tags.comment, color: "var(--code-comment)", fontStyle: "italic" },
  {
    tag: [
      tags.function(tags.variableName),
      tags.function(tags.propertyName),
      tags.function(tags.definition(tags.variableName)),
      tags.className,
      tags.meta,
    ],
    color: "var(--code-function)",
  },
]);

/** Indents the continuation of a wrapped line, so that Python's block structure stays visible. */
const hangingIndent = EditorView.decorations.compute(["doc"], ({ doc }) => {
  const lines = new RangeSetBuilder<Decoration>();
  let from = 0;
  for (const text of doc.iterLines()) {
    const depth = countColumn(text, 4, Math.max(0, text.search(/\S/)));
    if (depth)
      lines.add(from, from, Decoration.line({ attributes: { style: `--depth:${depth}` } }));
    from += text.length + 1;
  }
  return lines.finish();
});

export function isPythonPath(path: string): boolean {
  return /\.py$/i.test(path);
}

export function createCodeExtensions(label: string, path = MAIN_FILE): Extension {
  return [
    isPythonPath(path) ? pythonLanguage : [],
    syntaxHighlighting(highlightStyle),
    lineNumbers(),
    EditorView.lineWrapping,
    hangingIndent,
    editorPhrases,
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
  ];
}
