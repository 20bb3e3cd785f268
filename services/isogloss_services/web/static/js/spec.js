// The services' OpenAPI documents, from which the reference, the options and the kinds are made.
import { get } from "./api.js";

const SERVICES = ["featurizer", "classifier", "similarity", "phonetic", "auditor"];
const documents = new Map();

/** A service's document, with every reference replaced by what it refers to. */
export async function describe(service) {
  if (!documents.has(service))
    documents.set(service, linked(await get(`/openapi/${service}.json`)));
  return documents.get(service);
}

/** The documents of the services that answer, and the names of those that do not. */
export async function describeAll() {
  const outcomes = await Promise.allSettled(SERVICES.map(describe));
  if (outcomes.every((outcome) => outcome.reason)) throw outcomes[0].reason;
  return {
    running: SERVICES.filter((name) => documents.has(name)).map((name) => [
      name,
      documents.get(name),
    ]),
    down: SERVICES.filter((name) => !documents.has(name)),
  };
}

/** The kinds of stored result, each with its service and the route of its report, if it has one. */
export async function storedKinds() {
  const { running, down } = await describeAll();
  const kinds = new Map();
  for (const [service, { paths }] of running) {
    for (const route of Object.keys(paths)) {
      const kind = route.match(/^\/v1\/([^/]+)\/\{name\}\/export$/)?.[1];
      if (kind) kinds.set(kind, { service, report: paths[`/v1/${kind}/{name}/report`]?.get });
    }
  }
  return { kinds, down };
}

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
