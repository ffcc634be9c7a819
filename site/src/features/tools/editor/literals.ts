/** Finds the number and color literals in the code, and computes their tweaked text. */
import { syntaxTree } from "@codemirror/language";
import type { EditorState } from "@codemirror/state";

export interface Literal {
  kind: "number" | "color";
  /** A number with its minus sign, or a color without its quotes. */
  from: number;
  to: number;
  text: string;
}

const DECIMAL = /^-?(\d+\.?\d*|\.\d+)$/;
/** `CSS.supports` accepts these as colors too. */
const CSS_KEYWORD = /^(current|inherit|initial|unset|revert|transparent|var\()/i;
/** System colors, such as "canvas" and "menu", are far more often ids or plain words. */
const SYSTEM_COLOR =
  /canvas|text|button|field|highlight|mark|menu|window|border|caption|background|scrollbar|item|color$|workspace|threed/i;

const isColor = (text: string) =>
  !CSS_KEYWORD.test(text) && !SYSTEM_COLOR.test(text) && CSS.supports("color", text);

export function findLiterals(state: EditorState, from: number, to: number): Literal[] {
  const literals: Literal[] = [];
  const createLiteral = (kind: Literal["kind"], from: number, to: number): Literal => {
    return { kind, from, to, text: state.sliceDoc(from, to) };
  };
  syntaxTree(state).iterate({
    from,
    to,
    enter({ name, node, from, to }) {
      if (name === "Number") {
        const start = node.parent?.name === "UnaryExpression" ? node.parent.from : from;
        const candidates = [createLiteral("number", start, to), createLiteral("number", from, to)];
        literals.push(...candidates.filter(({ text }) => DECIMAL.test(text)).slice(0, 1));
      } else if (name === "String" && isColor(state.sliceDoc(from + 1, to - 1))) {
        literals.push(createLiteral("color", from + 1, to - 1));
      }
    },
  });
  return literals;
}

/** Adds `steps` to the last digit of `text`, so that an int stays an int, and a float a float. */
export function incrementNumber(text: string, steps: number): string {
  const decimals = text.includes(".") ? Math.max(text.length - text.indexOf(".") - 1, 1) : 0;
  const digitCount = Math.min(decimals, 12);
  const units = Math.round(Number(text) * 10 ** digitCount) + steps;
  return (units / 10 ** digitCount).toFixed(digitCount);
}

/** `rgb` is `#rrggbb`, as a color input requires. `alpha` is two digits, or empty if opaque. */
export function convertToHex(color: string): { rgb: string; alpha: string } {
  const context = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!context) return { rgb: "#000000", alpha: "" };
  context.globalCompositeOperation = "copy";
  context.fillStyle = color;
  context.fillRect(0, 0, 1, 1);
  const hexChannels = [...context.getImageData(0, 0, 1, 1).data].map((channel) =>
    channel.toString(16).padStart(2, "0"),
  );
  const alpha = hexChannels.pop() as string;
  return { rgb: `#${hexChannels.join("")}`, alpha: alpha === "ff" ? "" : alpha };
}
