import { formatNumber, getLocale, ngettext } from "../i18n";

/** `formatSize(1500)` is `1.5 kB`. Units are decimal, as a project's limits are. */
export function formatSize(byteCount: number): string {
  if (byteCount < 1000) return ngettext("{count} byte", "{count} bytes", byteCount);
  const [unit, divisor] = byteCount < 999_950 ? ["kB", 1e3] : ["MB", 1e6];
  return `${formatNumber(byteCount / divisor, { maximumFractionDigits: 1 })} ${unit}`;
}

/** `toFixed`, with the decimal separator of the site's language. */
export function formatFixed(value: number, digitCount: number): string {
  return formatNumber(value, {
    minimumFractionDigits: digitCount,
    maximumFractionDigits: digitCount,
    useGrouping: false,
  });
}

/** The default language, `en`, names no region, so the browser's own date order applies. */
export function formatDateTime(time: number, options: Intl.DateTimeFormatOptions): string {
  return new Date(time).toLocaleString(getLocale() === "en" ? undefined : getLocale(), options);
}
