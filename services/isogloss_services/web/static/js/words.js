// Numbers, dates and the API's names, as people read them.

export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** A probability is never rounded to certainty. */
export function percent(share) {
  if (share > 0.99) return ">99%";
  return share < 0.01 ? "<1%" : `${Math.round(share * 100)}%`;
}

export const decimal = (value) => value.toLocaleString("en", { maximumFractionDigits: 3 });

export const when = (timestamp) =>
  new Date(timestamp).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

export function bytes(size) {
  const power = Math.min(Math.floor(Math.log10(size || 1) / 3), 3);
  return `${Number((size / 1000 ** power).toFixed(1))} ${["bytes", "kB", "MB", "GB"][power]}`;
}

/** `sample_words` is "Sample words". */
export const titled = (name) => name[0].toUpperCase() + name.slice(1).replaceAll(/[-_]/g, " ");

// As in the library's errors.py: a user's own text, an option, or a step to take.
const MENTION = new RegExp(
  [
    /(?<![\p{L}\d_])(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|“.*?”)(?![\p{L}\d_])/u.source,
    /(?<![^ (])`(?:[a-z_]+\.)*([a-z0-9_]+)`(?=[.,;:)]*(?: |$))/.source,
    / \(`([A-Z]+ \/v1\/[a-z-]+)`\)/.source,
  ].join("|"),
  "gu",
);

/** An error or a note, in which the option `sample_words` is the field “Sample words”. */
export const spelt = (message, labelOf = (_option) => undefined) =>
  message.replaceAll(MENTION, (own, option, route) =>
    option ? `“${labelOf(option) ?? titled(option)}”` : route ? "" : own,
  );

const languages = new Intl.DisplayNames("en", { type: "language" });
const regions = new Intl.DisplayNames("en", { type: "region" });

export const language = (code) => (/^[a-z]{2,3}$/.test(code) ? languages.of(code) : code);

export function country(code) {
  if (code === "US-AAE") return "African American English";
  return /^[A-Z]{2}$/.test(code) ? regions.of(code) : code;
}

/** The direction of most of a text's letters. A browser would go by the first. */
export function direction(text) {
  const count = (letters) => text.slice(0, 5000).match(letters)?.length ?? 0;
  return 2 * count(/[\p{sc=Arabic}\p{sc=Hebrew}]/gu) > count(/\p{L}/gu) ? "rtl" : "ltr";
}
