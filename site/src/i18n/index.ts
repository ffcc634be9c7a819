/**
 * Translates the text that students read. The message arguments of each function must be string
 * literals, which py_src/framelab/i18n/extraction.py extracts. See docs/languages.md.
 */
import createRuntime from "gettext.js";

/** What py_src/framelab/i18n/language.py compiles. A key is `msgid`, or `msgctxt\x04msgid`. */
export interface Catalog {
  pluralForms: string;
  messages: Record<string, string | string[]>;
}

type Values = Record<string, string | number>;

const PLACEHOLDER = /\{([A-Za-z_]\w*)\}/g;
/** A runtime holds one catalog, in which the builder has already resolved any fallback. */
const RUNTIME_LOCALE = "site";

/** The runtime expands `%1`, unless `%` is doubled. */
const escapePercent = (text: string) => text.replaceAll("%", "%%");

let runtime = createRuntime({ locale: RUNTIME_LOCALE });

export function installCatalog({ pluralForms, messages }: Catalog): void {
  const entries = Object.entries(messages).map(([key, translation]) => [
    escapePercent(key),
    Array.isArray(translation) ? translation.map(escapePercent) : escapePercent(translation),
  ]);
  runtime = createRuntime({ locale: RUNTIME_LOCALE });
  runtime.setMessages("messages", RUNTIME_LOCALE, Object.fromEntries(entries), pluralForms);
}

// base.html loads the page's catalog before any module, so a module's constants can be translated.
const { framelabCatalog } = globalThis as { framelabCatalog?: Catalog };
if (framelabCatalog) installCatalog(framelabCatalog);

function findTranslation(message: string, context?: string): string {
  return runtime.dcnpgettext(undefined, context, escapePercent(message));
}

/** Braces around a name that `values` lacks are literal, as in a quoted f-string. */
function fillPlaceholders(text: string, values: Values): string {
  return text.replace(PLACEHOLDER, (match, name) =>
    Object.hasOwn(values, name) ? String(values[name]) : match,
  );
}

/** The site's language, as a BCP 47 tag. */
export function getLocale(): string {
  return globalThis.document?.documentElement?.lang || "en";
}

export function formatNumber(value: number, options?: Intl.NumberFormatOptions): string {
  return value.toLocaleString(getLocale(), options);
}

export function gettext(message: string, values: Values = {}): string {
  return fillPlaceholders(findTranslation(message), values);
}

/** `context` distinguishes messages that are the same only in English. */
export function pgettext(context: string, message: string, values: Values = {}): string {
  return fillPlaceholders(findTranslation(message, context), values);
}

/** `{count}` defaults to `count`, in the site's number format. */
export function ngettext(singular: string, plural: string, count: number, values?: Values): string {
  // A Plural-Forms expression is defined only for natural numbers.
  const selector = Number.isInteger(count) ? Math.abs(count) : 2;
  const forms = [escapePercent(singular), escapePercent(plural)] as const;
  const text = runtime.dcnpgettext(undefined, undefined, ...forms, selector);
  return fillPlaceholders(text, { count: formatNumber(count), ...values });
}

/** For a sentence that contains elements. Returns its text and `values`, in order, as children. */
export function gettextParts<T extends Record<string, unknown>>(
  message: string,
  values: T,
): (string | T[keyof T])[] {
  return findTranslation(message)
    .split(PLACEHOLDER)
    .map((part, index) => {
      if (index % 2 === 0) return part;
      return Object.hasOwn(values, part) ? (values[part] as T[keyof T]) : `{${part}}`;
    });
}
