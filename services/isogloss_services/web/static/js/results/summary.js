// What a result with no report holds, laid out from its fields and their descriptions.
import { plain } from "../controls.js";
import { cautions, folded, grid, h, own } from "../dom.js";
import { decimal, titled } from "../words.js";

const LEFT_OUT = /^(id|name|created|notes|warnings|format|digest|.*_digest)$/;
const IS_ID = /^[0-9a-f]{24}(-\d+)?$/;
const MOST_ROWS = 100;

const isRecord = (value) => value?.constructor === Object;
const isFlat = (value) => !isRecord(value) && !(Array.isArray(value) && value.some(isRecord));
const isEmpty = (value) =>
  value == null || (typeof value === "object" && Object.keys(value).length === 0);

export function shown(value) {
  if (Array.isArray(value))
    return value.slice(0, 30).map(shown).join(", ") + (value.length > 30 ? ", …" : "");
  if (typeof value === "number") return decimal(value);
  return typeof value === "boolean" ? (value ? "yes" : "no") : (value ?? "");
}

export function summary(result, schema = {}) {
  const entries = Object.entries(result).filter(
    ([name, value]) => !LEFT_OUT.test(name) && !isEmpty(value) && !IS_ID.test(String(value)),
  );
  const declared = (name) => schema.properties?.[name] && plain(schema.properties[name]);
  const label = (name) => (declared(name) || name.includes("_") ? titled(name) : own(name));
  const facts = entries.filter(([, value]) => isFlat(value));
  const fact = ([name, value]) => [
    h("dt", label(name)),
    h("dd", own(shown(value)), h("span.hint", declared(name)?.description?.replaceAll("`", ""))),
  ];
  const part = ([name, value]) => {
    const content = isRecord(value) ? summary(value, declared(name)) : records(titled(name), value);
    const isLong = Object.keys(value).length > 12 || name === "options";
    return isLong ? folded(label(name), content) : [h("h3", label(name)), content];
  };
  return [
    cautions([...(result.notes ?? []), ...(result.warnings ?? [])]),
    facts.length > 0 && h("dl.facts", facts.map(fact)),
    entries.filter(([, value]) => !isFlat(value)).map(part),
  ];
}

/** Records as a table of their plain fields. */
export function records(label, rows) {
  const columns = Object.keys(rows[0] ?? {}).filter(
    (name) => rows.every((row) => isFlat(row[name])) && rows.some((row) => !isEmpty(row[name])),
  );
  const cells = rows.slice(0, MOST_ROWS).map((row) => columns.map((name) => shown(row[name])));
  return [
    grid(label, columns.map(titled), cells),
    rows.length > MOST_ROWS && h("p.hint", `These are the first ${MOST_ROWS} of ${rows.length}.`),
  ];
}
