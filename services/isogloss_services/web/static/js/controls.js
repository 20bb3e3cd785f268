// The control for one property of a schema: an `input`, and `read()` for its value or null.
import { h, own } from "./dom.js";

/** Choices are pairs of a value and its label. */
export const options = (choices, chosen) =>
  choices.map(([value, label]) => h("option", { value, selected: value === chosen }, label));

export const select = (choices, chosen) => h("select", options(choices, chosen));

/** A schema without its "or null". */
export function plain(schema) {
  const choices = schema.anyOf?.filter((choice) => choice.type !== "null");
  if (choices?.length !== 1) return schema;
  const { anyOf: _, ...rest } = schema;
  return { ...choices[0], ...rest };
}

/** Beside JSON Schema's own keys, `choices` offers values and `unset` names the lack of one. */
export function control(schema, value) {
  const choices = choicesOf(schema);
  if (choices && schema.type === "array") return ticks(choices, value ?? []);
  if (choices) return oneOf(choices, schema, value);
  if (schema.type === "boolean") {
    const input = h("input", { type: "checkbox", checked: String(value) === "true" });
    return { input, read: () => input.checked };
  }
  if (schema.type === "integer" || schema.type === "number") return number(schema, value);
  if (schema.type === "string" || schema.anyOf?.some((choice) => choice.type === "string")) {
    const attributes = { value, dir: "auto", autocapitalize: "off", spellcheck: "false" };
    const input = h(schema.maxLength > 1000 ? "textarea" : "input", attributes);
    input.value = value ?? "";
    return { input, read: () => input.value.trim() || null };
  }
  if (schema.type === "array" && plain(schema.items ?? {}).type === "string")
    return lineByLine("One on each line", value ?? [], (lines) => lines);
  return mapping(schema.additionalProperties?.type, value ?? {});
}

function choicesOf(schema) {
  const open = schema.type === "boolean" && schema.default == null;
  const values = schema.enum ?? schema.items?.enum ?? (open && [true, false]);
  const label = (value) => ({ true: "yes", false: "no" })[value] ?? String(value);
  return schema.choices ?? (values ? values.map((value) => [value, label(value)]) : null);
}

function oneOf(choices, schema, value) {
  const all = schema.default == null ? [[null, schema.unset ?? "automatic"], ...choices] : choices;
  const input = select(
    all.map(([choice, label]) => [String(choice ?? ""), label]),
    String(value ?? ""),
  );
  return { input, read: () => all[input.selectedIndex]?.[0] ?? null };
}

function ticks(choices, chosen) {
  const boxes = choices.map(([value]) =>
    h("input", { type: "checkbox", checked: chosen.includes(value) }),
  );
  const labels = choices.map(([, label], index) => h("label", boxes[index], own(label)));
  const read = () => {
    const ticked = choices.filter((_, index) => boxes[index].checked).map(([value]) => value);
    return ticked.length ? ticked : null;
  };
  return { input: h("div.ticks", { role: "group" }, labels), read };
}

function number(schema, value) {
  const step = schema.type === "integer" ? 1 : "any";
  const [min, max] = [
    schema.minimum ?? schema.exclusiveMinimum,
    schema.maximum ?? schema.exclusiveMaximum,
  ];
  const input = h("input", { type: "number", value, step, min, max });
  return { input, read: () => (input.value === "" ? null : input.valueAsNumber) };
}

function mapping(type, given) {
  if (!["string", "number", "array"].includes(type)) return null;
  const pair = (line) => {
    const [, name, value = ""] = line.match(/^(.+?)\s*(?:=\s*(.*))?$/);
    return [name, type === "array" ? value.split(/\s*,\s*/) : value];
  };
  return lineByLine(
    type === "array" ? "name = a, b, one on each line" : "name = value, one on each line",
    Object.entries(given).map(([name, value]) => `${name} = ${[value].flat().join(", ")}`),
    (lines) => Object.fromEntries(lines.map(pair)),
  );
}

function lineByLine(placeholder, given, convert) {
  const attributes = { rows: given.length || 1, dir: "auto", placeholder, spellcheck: "false" };
  const input = h("textarea", attributes, given.join("\n"));
  const read = () => {
    const lines = input.value
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean);
    return lines.length ? convert(lines) : null;
  };
  return { input, read };
}
