/** Finds a program's definitions, and infers the kinds of its objects, from its source text. */
import { pythonLanguage } from "@codemirror/lang-python";
import type { SyntaxNode } from "@lezer/common";
import { gettext } from "../../../i18n";
import type { Help } from "./card";
import type { ObjectKind } from "./reference";

const MAX_VALUE_LENGTH = 60;
/** The typical initializer and variable name of each kind of object. */
const KIND_PATTERNS: [ObjectKind, initializer: RegExp, name: RegExp][] = [
  ["context", /getContext\(/, /(^|_)(ctx|context)$/i],
  ["path", /Path2D/, /^$/],
  ["gradient", /create\w+Gradient\(/, /^$/],
  ["canvas", /\(["']#?canvas["']\)$/, /(^|_)canvas$/i],
  ["document", /^$/, /^document$/],
  ["window", /^$/, /^(window|js)$/],
];

/** In such a program, `canvas` and `window` are Tk's, and not the browser's. */
const TK_IMPORT = /^(from|import) .*\b(tkinter|turtle)\b/m;

/** Splits the dotted name at the end of `text` into its owner and its last word. */
export function parseTrailingName(text: string): { owner: string | null; word: string } {
  const [, chain = "", word = ""] =
    /((?:[\p{L}\d_]*\.)*)([\p{L}\d_]*)$/u.exec(text.slice(-200)) ?? [];
  return { owner: chain ? chain.slice(0, -1) : null, word };
}

function describeDefinition(
  name: SyntaxNode,
  definition: SyntaxNode,
  source: string,
  file?: string,
): Help {
  const getText = (node?: SyntaxNode | null) => (node ? source.slice(node.from, node.to) : "");
  const line = source.slice(0, name.from).split("\n").length;
  const location = file
    ? gettext("line {line} of {file}", { line, file })
    : gettext("line {line}", { line });
  if (definition.name === "AssignStatement") {
    const value = name.nextSibling || name.parent?.nextSibling;
    const assignment = value?.name === "AssignOp" ? ` = ${getText(definition.lastChild)}` : "";
    const signature =
      assignment.length > MAX_VALUE_LENGTH
        ? `${assignment.slice(0, MAX_VALUE_LENGTH)}…`
        : assignment;
    return {
      name: getText(name),
      signature,
      help: gettext("First set on {location}.", { location }),
    };
  }
  const firstNode = definition.getChild("Body")?.getChild("Statement")?.firstChild;
  const docstring =
    firstNode?.name === "String" ? getText(firstNode).replace(/^["']+|["']+$/g, "") : "";
  const signature = getText(definition.getChild("ParamList")).replace(/^\(self\b,? ?/, "(");
  const help =
    docstring.trim().split(/\n\s*\n/)[0] || gettext("Defined on {location}.", { location });
  return { name: getText(name), signature, help };
}

interface DefinitionFilter {
  /** Named in the help. Omit it for the file that is being edited. */
  file?: string;
  /** Keeps only what is inside this top-level class or function. Null keeps what is outside all. */
  scope?: string | null;
}

function getTopLevelScope(node: SyntaxNode, source: string): string | null {
  let name: SyntaxNode | null = null;
  for (let parent = node.parent; parent; parent = parent.parent) {
    if (parent.name.endsWith("Definition")) name = parent.getChild("VariableName");
  }
  return name && source.slice(name.from, name.to);
}

/** The first definition of each name. `members` are those that follow a dot. */
export function findDefinitions(
  source: string,
  { file, scope }: DefinitionFilter = {},
): Record<"variables" | "members", Help[]> {
  const definitions = { variables: new Map<string, Help>(), members: new Map<string, Help>() };
  const addDefinition = (name: SyntaxNode | null, definition: SyntaxNode, isMember: boolean) => {
    const helpByName = isMember ? definitions.members : definitions.variables;
    const key = name && source.slice(name.from, name.to);
    if (name && key && !helpByName.has(key))
      helpByName.set(key, describeDefinition(name, definition, source, file));
  };
  pythonLanguage.parser.parse(source).iterate({
    enter({ name, node }) {
      if (!/^(FunctionDefinition|ClassDefinition|AssignStatement)$/.test(name)) return;
      if (scope !== undefined && getTopLevelScope(node, source) !== scope) return;
      const isInClass = node.parent?.parent?.name === "ClassDefinition";
      const target = node.firstChild;
      if (target?.name === "MemberExpression")
        addDefinition(target.getChild("PropertyName"), node, true);
      else addDefinition(node.getChild("VariableName"), node, isInClass);
    },
  });
  return {
    variables: [...definitions.variables.values()],
    members: [...definitions.members.values()],
  };
}

const getLastName = (dottedName: string) => dottedName.slice(dottedName.lastIndexOf(".") + 1);

const findInitializer = (name: string, source: string) =>
  name && new RegExp(`\\b${name} *= *([^#\\n]*)`).exec(source)?.[1]?.trim();

/** Returns `Ship` for the `owner` of `owner = Ship()`. */
export function findConstructorName(owner: string, source: string): string | undefined {
  return /^([\p{L}\d_.]+)\(/u.exec(findInitializer(getLastName(owner), source) ?? "")?.[1];
}

export function inferObjectKind(owner: string, source: string): ObjectKind | undefined {
  const name = getLastName(owner);
  if (!name) return undefined;
  const value = findInitializer(name, source) || "?";
  const match =
    KIND_PATTERNS.find(([, initializer]) => initializer.test(value)) ??
    (TK_IMPORT.test(source) ? undefined : KIND_PATTERNS.find((each) => each[2].test(name)));
  return match?.[0];
}
