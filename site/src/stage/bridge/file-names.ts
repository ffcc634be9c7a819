/** Lists the browser's members that take a file's name, and gives each the file's URL instead. */
import { replaceFileUrls, resolveFileUrl } from "../dom/files";
import { trackImage } from "../dom/loading";

const { setAttribute, insertAdjacentHTML } = Element.prototype;
/** The second argument of each of these is HTML or CSS. */
const MARKUP_FUNCTIONS = new Set<unknown>([
  insertAdjacentHTML,
  CSSStyleDeclaration.prototype.setProperty,
  FontFace,
]);

const resolveMarkup = (value: unknown) =>
  typeof value === "string" ? replaceFileUrls(value) : value;

/** Returns the value to assign to the property or attribute `key` of `owner`. */
export function resolveAssignedValue(owner: unknown, key: unknown, value: unknown): unknown {
  if (key === "src" && owner instanceof HTMLImageElement) trackImage(owner);
  if (key === "src" || key === "poster" || (key === "href" && owner instanceof HTMLLinkElement)) {
    return resolveFileUrl(value);
  }
  const isCss =
    key === "style" || owner instanceof CSSStyleDeclaration || owner instanceof HTMLStyleElement;
  return isCss || key === "innerHTML" || key === "outerHTML" ? resolveMarkup(value) : value;
}

/** Modifies `args`, which `callee` is about to be called or constructed with. */
export function resolveArguments(callee: unknown, self: unknown, args: unknown[]): void {
  if (!args.length) return;
  if (callee === fetch || callee === Audio || callee === Request) args[0] = resolveFileUrl(args[0]);
  else if (callee === CSSStyleSheet.prototype.insertRule) args[0] = resolveMarkup(args[0]);
  else if (args.length < 2) return;
  else if (callee === setAttribute) args[1] = resolveAssignedValue(self, args[0], args[1]);
  else if (callee === XMLHttpRequest.prototype.open) args[1] = resolveFileUrl(args[1]);
  else if (MARKUP_FUNCTIONS.has(callee)) args[1] = resolveMarkup(args[1]);
}
