import * as fc from "fast-check";
import { beforeEach, expect, test, vi } from "vitest";
import { gettext, gettextParts, installCatalog, ngettext, pgettext } from "../../src/i18n";
import { formatDateTime, formatFixed, formatSize } from "../../src/ui/format";

const POLISH_FORMS =
  "nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);";

beforeEach(() =>
  installCatalog({
    pluralForms: POLISH_FORMS,
    messages: {
      "{a} before {b}": "{b} po {a}",
      "verb\x04Step": "Dalej",
      "{count} file": ["{count} plik", "{count} pliki", "{count} plików"],
    },
  }),
);

test("a translation can reorder placeholders, and a value is not expanded again", () => {
  expect(gettext("{a} before {b}", { a: "{b}", b: "$& %1" })).toBe("$& %1 po {b}");
});

test("a context selects its own translation", () => {
  expect([pgettext("verb", "Step"), pgettext("noun", "Step"), gettext("Step")]).toEqual([
    "Dalej",
    "Step",
    "Step",
  ]);
});

test("the catalog's rule selects the plural form, and English applies to an untranslated one", () => {
  const texts = [1, 22, 112].map((count) => ngettext("{count} file", "{count} files", count));
  expect(texts).toEqual(["1 plik", "22 pliki", "112 plików"]);
  expect(ngettext("{count} cell", "{count} cells", 1000)).toBe("1,000 cells");
});

test("elements keep their identity and follow the translation's order", () => {
  const [a, b] = [{ type: "kbd" }, { type: "code" }];
  expect(gettextParts("{a} before {b}", { a, b }).filter(Boolean)).toEqual([b, " po ", a]);
});

test("any text is returned unchanged, as a message or as a translation", () => {
  const unit = fc.constantFrom("%", "1", " ", "{x}", "$", "&", "<b>", "\\", "constructor");
  fc.assert(
    fc.property(fc.string({ unit, minLength: 1 }), (text) => {
      installCatalog({ pluralForms: POLISH_FORMS, messages: { "100%": text } });
      expect([gettext("100%"), gettext(text)]).toEqual([text, text]);
    }),
  );
});

test("numbers and dates follow the page's language", () => {
  vi.stubGlobal("document", { documentElement: { lang: "de-AT" } });
  expect([formatSize(1500), formatFixed(0.5, 2)]).toEqual(["1,5 kB", "0,50"]);
  expect(formatDateTime(Date.UTC(2027, 0, 15), { month: "long" })).toBe("Jänner");
});
