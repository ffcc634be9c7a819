/** Parses a number as a student types it. py_src/framelab/grading/number_input.py is its twin. */

export interface TypedNumber {
  value: number;
  /** The value if the separator of `1,000` or `1.000` groups thousands. */
  groupedValue?: number;
  unit: string;
}

const NUMBER = /^([-+]?) ?([.,]?\d(?:[\d.,]|[ '](?=\d))*)(e[-+]?\d+)? ?(.*)$/i;
const DECIMAL = /^(?:\d+[.,]?|\d*[.,]\d+)$/;
const GROUPED = /^([1-9]\d{0,2}([ '.,])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/;

/** Replaces the characters that keyboards and word processors substitute for ASCII. */
export function normalizeTypography(text: string): string {
  return text
    .replace(/[\u00ad\u200b\ufeff]/g, "")
    .replace(/[\uff01-\uff5e]/g, (character) => character.normalize("NFKC"))
    .replace(/[\u2010-\u2015\u2212]/g, "-")
    .replace(/[‘’‚‛‹›´]/g, "'")
    .replace(/[“”„‟«»]/g, '"')
    .replace(/\s+/g, " ")
    .trim()
    .normalize("NFC");
}

/** Letter case is kept, as mW is not MW. */
export function normalizeUnit(unit: string): string {
  return normalizeTypography(unit.normalize("NFKC")).replace(/ |\^|\*\*/g, "");
}

export function parseTypedNumber(text: string): TypedNumber | undefined {
  const [, sign, digits, exponent = "", unit = ""] = NUMBER.exec(normalizeTypography(text)) ?? [];
  if (digits === undefined) return;
  const [, groups, , fraction = "0"] = GROUPED.exec(digits) ?? [];
  const [value, groupedValue] = [
    DECIMAL.test(digits) && digits.replace(",", "."),
    groups && `${groups.replace(/\D/g, "")}.${fraction}`,
  ].flatMap((mantissa) => (mantissa ? Number(sign + mantissa + exponent) : []));
  if (value === undefined || !Number.isFinite(value)) return;
  return { value, groupedValue, unit: normalizeUnit(unit) };
}
