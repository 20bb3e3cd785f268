// The API reference: every service's OpenAPI document, in one place.
import { button, caution, fill, folded, h, heading, opening, prose } from "../dom.js";
import { field } from "../fields.js";
import { command } from "../reference/commands.js";
import { members } from "../reference/members.js";
import { saveButton } from "../results/files.js";
import { describeAll } from "../spec.js";
import { STUDIES } from "../studies/index.js";
import { counted, titled } from "../words.js";

const QUICK_START = [
  ["Identify a text", "/v1/models/{name}/predict"],
  ["Align two transcriptions", "/v1/alignments"],
  ["Upload a file, train a model on it and wait for the job", "/v1/models"],
];

export async function render() {
  const { running, down } = await describeAll();
  const shared = (route) => running.length > 1 && running.every(([, { paths }]) => route in paths);
  const cards = [
    ...running.map(([service, { paths }]) =>
      card(titled(service), paths, (route) => !shared(route), service),
    ),
    running.length > 1 && card("Every service", running[0][1].paths, shared),
  ].filter(Boolean);
  const said = h("p", { role: "status" });
  const search = h("input", { type: "search", oninput: () => narrow(cards, search.value, said) });
  const paths = Object.assign({}, ...running.map(([, document]) => document.paths));
  const first = QUICK_START.filter(([, route]) => route in paths).map(([title, route]) => [
    h("h3", title),
    snippet(command("post", route, paths[route].post)),
  ]);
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
    h("section.card", { "aria-label": "Quick start" }, h("h2", "Quick start"), first),
    h("div.fields", field("Find a route", search)),
    said,
    cards,
  ];
}

function narrow(cards, query, said) {
  const words = query.toLowerCase().split(/\s+/);
  for (const section of cards) {
    const routes = [...section.querySelectorAll(".route")];
    for (const route of routes)
      route.hidden = !words.every((word) => route.dataset.words.includes(word));
    section.hidden = routes.every((route) => route.hidden);
    section.querySelector("details").open = query.trim() !== "";
  }
  fill(said, cards.every((section) => section.hidden) && "No route has those words.");
}

function card(title, paths, belongs, service) {
  const output = h("div");
  const routes = Object.entries(paths)
    .filter(([route]) => belongs(route))
    .flatMap(([route, methods]) =>
      Object.entries(methods).map(([method, operation]) => entry(method, route, operation)),
    );
  const save =
    service &&
    saveButton("Save as OpenAPI", `/openapi/${service}.json`, `${service}.json`, output, ".quiet");
  return h(
    "section.card",
    { "aria-label": title },
    h("div.row.spread", h("h2", title), save),
    output,
    folded(counted(routes.length, "route"), routes),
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
    snippet(command(method, route, operation)),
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

function snippet({ lines, before, isByHand = false }) {
  const text = lines.join("\n");
  const pre = h("pre", { tabindex: 0, "data-by-hand": isByHand }, text);
  const copy = button(
    "Copy",
    async () => {
      getSelection().selectAllChildren(pre); // which serves where the clipboard is out of reach
      await navigator.clipboard?.writeText(text);
      fill(copy, navigator.clipboard ? "Copied" : "Selected");
    },
    ".quiet",
  );
  const routes = [...new Set(before.map((key) => `\`POST ${STUDIES[key].route}\``))];
  const note = isByHand
    ? "Put your own values into this command."
    : routes.length > 0 && `This needs the result of the example under ${routes.join(" and ")}.`;
  return h("div.snippet", pre, h("div.row.spread", h("p.hint", note && prose(note)), copy));
}
