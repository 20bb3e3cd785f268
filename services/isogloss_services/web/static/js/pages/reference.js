// The API reference: every service's OpenAPI document, in one place.
import { caution, h, heading, prose } from "../dom.js";
import { field, plain } from "../fields.js";
import { keysInUse } from "../key.js";
import { saveButton } from "../results.js";
import { describeAll } from "../spec.js";
import { titled } from "../words.js";

export async function render() {
  const { running, down } = await describeAll();
  const shared = (route) => running.length > 1 && running.every(([, { paths }]) => route in paths);
  const cards = [
    ...running.map(([service, { paths }]) =>
      card(titled(service), paths, (route) => !shared(route), service),
    ),
    running.length > 1 && card("Every service", running[0][1].paths, shared),
  ].filter(Boolean);
  const search = h("input", { type: "search", oninput: () => narrow(cards, search.value) });
  return [
    heading(
      "API reference",
      prose(
        "Bodies are JSON. Long work answers 202 with an operation to follow, and a failure answers with a `code` and a `detail`. Where keys are in use, send `Authorization: Bearer KEY`.",
      ),
    ),
    down.map((service) =>
      caution(`The ${service} service does not answer, so its routes are not listed.`),
    ),
    h("div.fields", field("Find a route", search)),
    cards,
  ];
}

function narrow(cards, query) {
  const words = query.toLowerCase().split(/\s+/);
  for (const section of cards) {
    const routes = [...section.querySelectorAll(".route")];
    for (const route of routes)
      route.hidden = !words.every((word) => route.dataset.words.includes(word));
    section.hidden = routes.every((route) => route.hidden);
  }
}

function card(title, paths, belongs, service) {
  const output = h("div");
  const routes = Object.entries(paths).filter(([route]) => belongs(route));
  const save =
    service &&
    saveButton("Save as OpenAPI", `/openapi/${service}.json`, `${service}.json`, output, ".quiet");
  return h(
    "section.card",
    { "aria-label": title },
    h("div.row.spread", h("h2", title), save),
    output,
    routes.map(([route, methods]) =>
      Object.entries(methods).map(([method, operation]) => entry(method, route, operation)),
    ),
  );
}

function entry(method, route, operation) {
  const { summary = "", description = "" } = operation;
  const title = [
    h(`span.method.${method}`, method.toUpperCase()),
    h("code", route),
    h("span.hint", summary),
  ];
  const details = opening(title, () => explained(method, route, operation));
  details.className = "route";
  details.dataset.words = [method, route, summary, description].join(" ").toLowerCase();
  return details;
}

/** Its content is built when it is first opened, since schemas nest deeply. */
function opening(title, content) {
  const details = h("details", h("summary", title));
  details.addEventListener("toggle", () => details.append(h("div", content())), { once: true });
  return details;
}

function explained(method, route, operation) {
  const { description, parameters = [], requestBody, responses } = operation;
  const json = requestBody?.content["application/json"]?.schema;
  const asSchema = {
    properties: Object.fromEntries(
      parameters.map((one) => [
        one.name,
        { ...one.schema, description: `In the ${one.in}. ${one.description ?? ""}` },
      ]),
    ),
    required: parameters.filter((one) => one.required).map((one) => one.name),
  };
  const answers = Object.entries(responses).filter(([status]) => status.startsWith("2"));
  return [
    description && h("p", prose(description)),
    operation["x-scope"] &&
      h("p.hint", prose(`A key needs the scope \`${operation["x-scope"]}\`.`)),
    h("pre", { tabindex: 0 }, command(method, route, operation)),
    parameters.length > 0 && [h("h3", "Parameters"), members(asSchema, true)],
    requestBody && [h("h3", "Body"), json ? members(json, true) : h("p", "The file’s bytes.")],
    answers.map(([status, { content = {} }]) => {
      const schema = content["application/json"]?.schema;
      return [
        h("h3", `Answer: ${status}`),
        schema?.properties
          ? members(schema)
          : h("p", Object.keys(content).join(", ") || "No content."),
      ];
    }),
  ];
}

function command(method, route, { parameters = [], requestBody }) {
  const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;
  const query = parameters
    .filter((one) => one.in === "query" && one.required)
    .map((one) => `${one.name}=${one.name.toUpperCase()}`);
  const url =
    location.origin +
    route.replaceAll(/\{(\w+)\}/g, (_, name) => name.toUpperCase()) +
    (query.length ? `?${query.join("&")}` : "");
  const json = requestBody?.content["application/json"]?.schema;
  return [
    `curl ${method === "get" || requestBody ? "" : `-X ${method.toUpperCase()} `}${quoted(url)}`,
    keysInUse() && '-H "Authorization: Bearer $ISOGLOSS_API_KEY"',
    requestBody &&
      (json ? `--json ${quoted(JSON.stringify(json.examples?.[0] ?? {}))}` : "--data-binary @FILE"),
  ]
    .filter(Boolean)
    .join(" \\\n  ");
}

function members({ properties = {}, required = [] }, isInput = false) {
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
