// A schema's fields, with their types, limits and descriptions.
import { plain } from "../controls.js";
import { h, opening, prose } from "../dom.js";

export function members({ properties = {}, required = [] }, isInput = false) {
  return h(
    "dl.members",
    Object.entries(properties).map(([name, declared]) => {
      const schema = plain(declared);
      const inner = innermost(schema);
      const facts = [
        typeName(declared),
        isInput && required.includes(name) && "required",
        isInput && schema.default != null && `default ${JSON.stringify(schema.default)}`,
        ...Object.entries(BOUNDS).map(
          ([key, words]) =>
            key in schema &&
            `${words} ${schema[key].toLocaleString("en", { maximumFractionDigits: 9 })}`,
        ),
      ];
      return [
        h("dt", h("code", name), " ", h("span.hint", facts.filter(Boolean).join(" · "))),
        h(
          "dd",
          prose(schema.description),
          inner.properties && opening("Fields", () => members(inner, isInput)),
        ),
      ];
    }),
  );
}

const BOUNDS = {
  minimum: "at least",
  exclusiveMinimum: "above",
  maximum: "at most",
  exclusiveMaximum: "below",
  maxItems: "items up to",
  maxLength: "characters up to",
};

function innermost(declared) {
  const schema = plain(declared);
  const inner = schema.items ?? schema.additionalProperties;
  return inner?.constructor === Object ? innermost(inner) : schema;
}

function typeName(schema) {
  const choices = schema.anyOf ?? schema.oneOf;
  if (choices) return choices.map(typeName).join(" or ");
  if (schema.enum || "const" in schema)
    return (schema.enum ?? [schema.const]).map((value) => JSON.stringify(value)).join(" or ");
  if (schema.prefixItems) return `[${schema.prefixItems.map(typeName).join(", ")}]`;
  if (schema.type === "array") return `list of ${typeName(schema.items ?? {})}`;
  if (schema.additionalProperties?.constructor === Object)
    return `map to ${typeName(schema.additionalProperties)}`;
  return schema.format === "date-time" ? "time" : (schema.type ?? "anything");
}
