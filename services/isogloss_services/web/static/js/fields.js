// Labelled controls, and forms made from the API's schemas, so that an option is declared once.
import { control, plain } from "./controls.js";
import { h, prose } from "./dom.js";
import { spelt, titled } from "./words.js";

let made = 0;

/** `option` is the name by which the API's messages know the field. */
export function field(label, input, hint, option) {
  input.id = `field-${++made}`;
  const isGroup = input.matches("[role=group]");
  const caption = h("label", { id: `${input.id}-label`, for: !isGroup && input.id }, label);
  const help = hint ? h("p.hint", { id: `${input.id}-hint` }, prose(hint)) : null;
  if (help) input.setAttribute("aria-describedby", help.id);
  if (isGroup) input.setAttribute("aria-labelledby", caption.id);
  return input.type === "checkbox"
    ? h("div.field.check", { "data-option": option }, input, caption, help)
    : h("div.field", { "data-option": option }, caption, input, help);
}

/**
 * A field for each property that a person can type, and `values()` for those that they changed.
 * `given` holds values to start from. `offer` turns a field into a list to choose from, or back.
 */
export function schemaFields(properties, given = {}) {
  const fields = new Map();
  function build(name, value, choices) {
    const schema = { ...plain(properties[name]), ...(choices && { choices }) };
    const found = control(schema, value ?? schema.default);
    if (!found) return null;
    found.input.required = Boolean(schema.needed);
    const hint = schema.description && hintOf(schema.description, without(properties, [name]));
    const element = field(schema.label ?? titled(name), found.input, hint, name);
    fields.set(name, { ...found, schema, element, offered: JSON.stringify(choices) });
    return element;
  }
  const elements = Object.keys(properties).map((name) => build(name, given[name]));
  const changed = ([, { read, schema }]) => read() != null && read() !== schema.default;
  return {
    count: fields.size,
    element: h("div.fields", elements),
    values: () =>
      Object.fromEntries([...fields].filter(changed).map(([name, { read }]) => [name, read()])),
    offer(name, choices) {
      const old = fields.get(name);
      if (old && old.offered !== JSON.stringify(choices))
        old.element.replaceWith(build(name, old.read(), choices));
    },
  };
}

/** Descriptions mark both options and values as code. An option is named as its field is. */
const hintOf = (description, properties) =>
  description
    .replaceAll(/\s+/g, " ")
    .replaceAll(/`(\w+)`/g, (code, name) => (name in properties ? spelt(code) : code));

/** The properties with these names, in this order. */
export const only = (properties, names) =>
  Object.fromEntries(
    names.filter((name) => name in properties).map((name) => [name, properties[name]]),
  );

export const without = (properties, names) =>
  Object.fromEntries(Object.entries(properties).filter(([name]) => !names.includes(name)));
