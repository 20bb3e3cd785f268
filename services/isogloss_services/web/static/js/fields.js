// Labelled controls, and forms made from the API's schemas, so that an option is declared once.
import { h, prose } from "./dom.js";
import { titled } from "./words.js";

let made = 0;

export function field(label, control, hint) {
  control.id = `field-${++made}`;
  const parts = [h("label", { for: control.id }, label), control];
  const help = hint ? h("p.hint", { id: `${control.id}-hint` }, prose(hint)) : null;
  if (help) control.setAttribute("aria-describedby", help.id);
  return control.type === "checkbox"
    ? h("div.field.check", parts.reverse(), help)
    : h("div.field", parts, help);
}

/** Choices are pairs of a value and its label. */
export const options = (choices, chosen) =>
  choices.map(([value, label]) => h("option", { value, selected: value === chosen }, label));

export const select = (choices, chosen) => h("select", options(choices, chosen));

/** A schema without its "or null". */
export function plain(schema) {
  const choices = schema.anyOf?.filter((choice) => choice.type !== "null");
  if (choices?.length !== 1) return schema;
  const { anyOf, ...own } = schema;
  return { ...choices[0], ...own };
}

/**
 * A field for each property that a person can type, and `values()` for those that they changed.
 * `given` holds values to start from.
 */
export function schemaFields(properties, given = {}) {
  const controls = Object.entries(properties).flatMap(([name, declared]) => {
    const schema = plain(declared);
    const found = control(schema, given[name] ?? schema.default);
    return found ? [{ name, schema, ...found }] : [];
  });
  const changed = ({ read, schema }) => read() != null && read() !== schema.default;
  return {
    count: controls.length,
    element: h(
      "div.fields",
      controls.map(({ name, input, schema }) => field(titled(name), input, schema.description)),
    ),
    values: () =>
      Object.fromEntries(controls.filter(changed).map(({ name, read }) => [name, read()])),
  };
}

function control(schema, value) {
  const choices =
    schema.enum ?? (schema.type === "boolean" && schema.default == null && [true, false]);
  if (choices) {
    const all = schema.default == null ? [null, ...choices] : choices;
    const label = (choice) =>
      choice === null
        ? (schema.unset ?? "automatic")
        : ({ true: "yes", false: "no" }[choice] ?? String(choice));
    const input = select(
      all.map((choice) => [String(choice), label(choice)]),
      String(value ?? null),
    );
    return { input, read: () => all[input.selectedIndex] };
  }
  if (schema.type === "boolean") {
    const input = h("input", { type: "checkbox", checked: String(value) === "true" });
    return { input, read: () => input.checked };
  }
  if (schema.type === "integer" || schema.type === "number") {
    const step = schema.type === "integer" ? 1 : "any";
    const input = h("input", {
      type: "number",
      value,
      step,
      min: schema.minimum,
      max: schema.maximum,
    });
    return { input, read: () => (input.value === "" ? null : input.valueAsNumber) };
  }
  if (schema.type === "string" || schema.anyOf?.some((choice) => choice.type === "string")) {
    const input = h("input", { value, dir: "auto", autocapitalize: "off", spellcheck: "false" });
    return { input, read: () => input.value.trim() || null };
  }
  if (schema.type === "array" && plain(schema.items ?? {}).type === "string") {
    return lineByLine("One on each line", (lines) => lines);
  }
  const mapped = schema.additionalProperties?.type;
  if (mapped === "string" || mapped === "number") {
    const pair = (line) =>
      line
        .match(/^(.+?)\s*(?:=\s*(.*))?$/)
        .slice(1)
        .map((part) => part ?? "");
    return lineByLine("name = value, one on each line", (lines) =>
      Object.fromEntries(lines.map(pair)),
    );
  }
  return null;
}

function lineByLine(placeholder, convert) {
  const input = h("textarea", { rows: 1, dir: "auto", placeholder, spellcheck: "false" });
  const read = () => {
    const lines = input.value
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean);
    return lines.length ? convert(lines) : null;
  };
  return { input, read };
}

/** The properties with these names, in this order. */
export const only = (properties, names) =>
  Object.fromEntries(
    names.filter((name) => name in properties).map((name) => [name, properties[name]]),
  );

export const without = (properties, names) =>
  Object.fromEntries(Object.entries(properties).filter(([name]) => !names.includes(name)));
