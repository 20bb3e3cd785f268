// The services' OpenAPI documents, from which the reference, the options and the kinds are made.
import { get } from "./api.js";

const SERVICES = ["featurizer", "classifier", "similarity", "phonetic", "auditor"];
const documents = new Map();

/** A service's document, with every reference replaced by what it refers to. */
export async function describe(service) {
  if (!documents.has(service)) {
    const found = await get(`/openapi/${service}.json`).catch((error) => {
      if (error.status >= 500)
        error.message = `The ${service} service does not answer. Try again in a moment.`;
      throw error;
    });
    documents.set(service, linked(found));
  }
  return documents.get(service);
}

/** The documents of the services that answer, and the names of those that do not. */
export async function describeAll() {
  const outcomes = await Promise.allSettled(SERVICES.map(describe));
  if (!documents.size && outcomes[0].status === "rejected") throw outcomes[0].reason;
  return {
    running: SERVICES.filter((name) => documents.has(name)).map((name) => [
      name,
      documents.get(name),
    ]),
    down: SERVICES.filter((name) => !documents.has(name)),
  };
}

/** The kinds of stored result, each with its `schema` and the GET `routes` below one result. */
export async function storedKinds() {
  const { running, down } = await describeAll();
  const kinds = new Map();
  for (const [, { paths }] of running) {
    for (const [route, { get: operation }] of Object.entries(paths)) {
      const [, kind, rest] = route.match(/^\/v1\/([^/]+)\/\{name\}\/(.+)$/) ?? [];
      if (!operation || !(`/v1/${kind}/{name}/export` in paths)) continue;
      const { schema } = paths[`/v1/${kind}/{name}`].get.responses[200].content["application/json"];
      if (!kinds.has(kind)) kinds.set(kind, { schema, routes: {} });
      kinds.get(kind).routes[rest] = operation;
    }
  }
  return { kinds, down };
}

/** A route's query parameters, as the properties of a schema. */
export const queryProperties = ({ parameters }) =>
  Object.fromEntries(
    parameters.filter((one) => one.in === "query").map((one) => [one.name, one.schema]),
  );

export async function requestSchema(service, route) {
  const { paths } = await describe(service);
  return paths[route].post.requestBody.content["application/json"].schema;
}

function linked(document) {
  const references = [];
  const collect = (node) => {
    if (typeof node?.$ref === "string") references.push(node);
    if (node && typeof node === "object") Object.values(node).forEach(collect);
  };
  collect(document);
  for (const node of references) {
    Object.assign(node, { ...document.components.schemas[node.$ref.split("/").at(-1)], ...node });
  }
  return document;
}
