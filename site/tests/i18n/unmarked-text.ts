/** A lint that finds English text which does not pass through gettext. */
import { parseSync } from "oxc-parser";

// biome-ignore lint/suspicious/noExplicitAny: the traversal visits every kind of syntax node
type SyntaxNode = Record<string, any>;

const TEXT_PROPERTY =
  /^(aria-(label|description|valuetext)|alt|placeholder|title|label|text|textContent|message|advice)$/;
const CODE_ELEMENT = /^(code|kbd|pre|samp)$/;
/** Attributes, functions and constructors whose strings are not for students. */
const TECHNICAL_CONSUMER =
  /^(class|className|variant|style|d|aria-keyshortcuts|querySelector(All)?|closest|matches|getChild(ren)?|(Type|Range)?Error|DOMException)$/;
const WORD = /\p{L}{2}/u;
/** A capitalised word, or two consecutive words. `§` stands for an interpolated value. */
const PROSE = /^\W*\p{Lu}\p{Ll}+([ ,.…:!?]|(-\p{Ll}+)?$)|(\p{L}{2}|§),? \p{Ll}{2}|\p{Ll}{2} §/u;

function getName(node: SyntaxNode | undefined): string {
  return String(node?.property?.name ?? node?.name ?? node?.value ?? "");
}

function getLiteralText(node: SyntaxNode): string | undefined {
  if (node.type === "TemplateLiteral") {
    return node.quasis.map((quasi: SyntaxNode) => quasi.value.cooked).join("§");
  }
  return /^(Literal|JSXText)$/.test(node.type) && typeof node.value === "string"
    ? node.value
    : undefined;
}

/** The children to search, each with whether its value is certain to be displayed. */
function listChildren(node: SyntaxNode, isDisplayed: boolean): [unknown, boolean][] {
  switch (node.type) {
    case "ImportDeclaration":
    case "TSLiteralType":
    case "TSModuleDeclaration":
      return [];
    case "CallExpression":
    case "NewExpression": {
      const name = getName(node.callee);
      if (TECHNICAL_CONSUMER.test(name)) return [[node.callee, false]];
      const isValues = (argument: SyntaxNode) => argument.type === "ObjectExpression";
      const isMarked = /^[np]?gettext(Parts)?$/.test(name);
      return [[[node.callee, isMarked ? node.arguments.filter(isValues) : node.arguments], false]];
    }
    case "JSXElement":
    case "JSXFragment":
      return [
        [node.openingElement, false],
        [CODE_ELEMENT.test(getName(node.openingElement?.name)) ? null : node.children, true],
      ];
    case "JSXAttribute":
    case "Property": {
      const name = getName(node.key ?? node.name);
      return TECHNICAL_CONSUMER.test(name) ? [] : [[node.value, TEXT_PROPERTY.test(name)]];
    }
    case "AssignmentExpression":
      return [[node.right, TEXT_PROPERTY.test(getName(node.left))]];
    case "BinaryExpression":
      return node.operator === "+" ? [[[node.left, node.right], isDisplayed]] : [];
    case "SwitchCase":
      return [[node.consequent, false]];
    default: {
      const passesValue =
        /^(JSXExpressionContainer|(Conditional|Logical)Expression|TemplateLiteral)$/;
      return [[Object.values(node), isDisplayed && passesValue.test(node.type)]];
    }
  }
}

export function findUnmarkedText(path: string, source: string): string[] {
  const findInNode = (value: unknown, isDisplayed: boolean): string[] => {
    if (Array.isArray(value)) return value.flatMap((each) => findInNode(each, isDisplayed));
    if (!value || typeof value !== "object") return [];
    const text = getLiteralText(value)?.trim() ?? "";
    return [
      ...((isDisplayed ? WORD : PROSE).test(text) ? [text.replace(/\s+/g, " ")] : []),
      ...listChildren(value, isDisplayed).flatMap((child) => findInNode(...child)),
    ];
  };
  const { program, errors } = parseSync(path, source);
  if (errors.length) throw new Error(`${path} does not parse: ${errors[0]?.message}`);
  return findInNode(program, false);
}
