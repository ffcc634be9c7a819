/** Reduces a program's HTML to text, tables and embedded images: nothing that acts or loads. */
import createPurifier from "dompurify";

const ALLOWED_TAGS = `b blockquote br caption code col colgroup dd del details div dl dt em
  figcaption figure h1 h2 h3 h4 h5 h6 hr i img ins kbd li mark ol p pre s samp small span strong
  sub summary sup table tbody td tfoot th thead tr u ul`.split(/\s+/);
const ALLOWED_ATTR = "align alt colspan height open rowspan src start style width".split(" ");
/** None of these takes a URL, or can move an element out of the output. */
const ALLOWED_PROPERTY =
  /^(?:color|background-color|display|width|height|vertical-align|(?:font|text|padding|white-space)-.+|border-(?!image).+)$/;

export function sanitizeHtml(html: string): DocumentFragment {
  const purifier = createPurifier();
  purifier.addHook("afterSanitizeAttributes", (element) => {
    if (!element.getAttribute("src")?.startsWith("data:image/")) element.removeAttribute("src");
    if (!(element instanceof HTMLElement)) return;
    const declarations = [...element.style]
      .filter((property) => ALLOWED_PROPERTY.test(property))
      .map((property) => [property, element.style.getPropertyValue(property)] as const);
    element.removeAttribute("style");
    for (const [property, value] of declarations) element.style.setProperty(property, value);
  });
  const fragment = purifier.sanitize(html, {
    ALLOWED_TAGS,
    ALLOWED_ATTR,
    ALLOW_ARIA_ATTR: false,
    ALLOW_DATA_ATTR: false,
    RETURN_DOM_FRAGMENT: true,
  });
  return fragment ?? new DocumentFragment();
}
