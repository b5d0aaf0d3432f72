// The words of the interface, from i18n/. A bundle carries only the labels whose keys it spells out in full, as in
// t("copied"), or whose start it spells out up to an underscore, as in t(`kind_${kind}`).

/** The bundler supplies these. A label is a text, or a text for each plural form. */
declare const RELNOTES_LABELS: {
  language: string;
  labels: Record<string, string | Partial<Record<Intl.LDMLPluralRule, string>> | undefined>;
};

let pluralRules: Intl.PluralRules | undefined;
let dateFormat: Intl.DateTimeFormat | undefined;

/** Returns a label with its placeholders filled in. A number named Count chooses the plural form. */
export function t(key: string, values: Record<string, string | number> = {}): string {
  return parts<never>(key, values).join("");
}

/** Is like t, but a value may be an element, so that a translation decides where in the sentence a link stands. */
export function parts<T extends object>(key: string, values: Record<string, string | number | T>): (string | T)[] {
  // Splitting at a pattern with a group leaves the placeholders' names at the odd indexes.
  return template(key, values.Count)
    .split(/\{\{\s*\.(\w+)\s*\}\}/)
    .map((piece, index) => {
      const value = index % 2 === 0 ? piece : (values[piece] ?? "");
      return typeof value === "number" ? formatNumber(value) : value;
    });
}

function template(key: string, count: unknown): string {
  const label = RELNOTES_LABELS.labels[key] ?? key;
  if (typeof label === "string") return label;
  pluralRules ??= new Intl.PluralRules(RELNOTES_LABELS.language);
  const form = typeof count === "number" ? pluralRules.select(count) : "other";
  return label[form] ?? label.other ?? key;
}

/** Writes 1204 as "1,204". The first call of toLocaleString would hold up a slow phone for a tenth of a second. */
export function formatNumber(number: number): string {
  return String(number).replace(/\B(?=(?:\d{3})+$)/g, template("number_separator", undefined));
}

/** Writes a date given as YYYY-MM-DD in the site's language. */
export function formatDate(date: string): string {
  dateFormat ??= new Intl.DateTimeFormat(RELNOTES_LABELS.language, { dateStyle: "medium", timeZone: "UTC" });
  return dateFormat.format(new Date(date));
}

/** Writes a version as readers see it. These two are our own words. */
export function formatVersion(version: string): string {
  if (version === "Unreleased") return t("unreleased");
  return version === "Unversioned" ? t("unversioned") : version;
}
