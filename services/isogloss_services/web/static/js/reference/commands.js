// A shell command for each route, which works as it is shown, on the invented examples.
import { keysInUse } from "../key.js";
import { exampleName, STUDIES } from "../studies/index.js";
import { exampleRequest, prerequisites } from "../study/examples.js";

/** The examples' values for parameters, and the studies whose results some routes need. */
const VALUES = {
  language: "en",
  word: "house",
  first: "Highfold",
  second: "Cragside",
  before: "example-audit",
  model: "example-model",
};
const BY_KIND = { changes: { word: "boat", site: "Aldermere" } };
const ALIGNMENTS = "/v1/changes/{name}/alignments";
const INCLUDED = { "/v1/models/{name}/predict": "auto", "/v1/models/{name}/centre": "pt" };
const RESULT_OF = { "/v1/audits/{name}/sample": "inferred-audit" };
/** These need what no example can have, or act on the whole server. */
const BY_HAND =
  /^\/v1\/(keys\/|backup\/restore|guises\/.|audits\/\{name\}\/answers|.*\/(recording|costs)$)/;

const quoted = (text) =>
  `'${text.replaceAll("'", "'\\''").replaceAll(/\$([A-Z_0-9]+)/g, "'\"$$$1\"'")}'`.replace(
    /''$/,
    "",
  );
const auth = () => (keysInUse() ? ' -H "Authorization: Bearer $ISOGLOSS_API_KEY"' : "");
const curl = (route, more = "") => `curl -sS${auth()} ${quoted(location.origin + route)}${more}`;
const json = (body) => ` \\\n  -d ${quoted(JSON.stringify(body))}`;
/** Sets a variable to the nth quoted word of an answer, which is its id unless `nth` is given. */
const capture = (name, command, nth = 4) => `${name}=$(${command} | cut -d'"' -f${nth})`;

const sending = (name, source, filename) =>
  capture(name, `${source} |\n  ${curl(`/v1/uploads?filename=${filename}`, " --data-binary @-")}`);

const fetching = (file) => `curl -sS ${quoted(`${location.origin}/static/${file}`)}`;
const sendingExample = (name, file) => sending(name, fetching(file), file.split("/").at(-1));
const wait = () => curl("/v1/operations/$JOB?wait=30");

/** Upload a study's example, start its job and wait for that. */
function job(key) {
  const uploads = [];
  const request = exampleRequest(key, (file) => {
    const name = `FILE${uploads.length ? uploads.length + 1 : ""}`;
    uploads.push(sendingExample(name, file));
    return `$${name}`;
  });
  return [...uploads, capture("JOB", curl(STUDIES[key].route, json(request))), wait()];
}

const hasExample = (key) => STUDIES[key].example;
const maker = (route) => {
  const prefix = route.split("/").slice(0, 3).join("/");
  const own = (key) => `${STUDIES[key].route}/`.startsWith(`${prefix}/`);
  return RESULT_OF[route] ?? Object.keys(STUDIES).filter(hasExample).find(own);
};

/** The `lines` of a route's command, and the studies whose commands must have run `before`. */
export function command(method, route, { parameters = [], requestBody, responses }) {
  const starts =
    method === "post" &&
    "202" in responses &&
    Object.keys(STUDIES)
      .filter(hasExample)
      .find((key) => STUDIES[key].route === route);
  if (starts) return { lines: job(starts), before: prerequisites(starts) };

  const [, , kind] = route.split("/");
  const source = /\{name\}|\/import$/.test(route) && maker(route);
  const isByHand = BY_HAND.test(route) || (method === "post" && ["keys", "guises"].includes(kind));
  const lines = [];
  const value = ({ name, schema }) => {
    if (isByHand) return name.toUpperCase();
    if (name === "name") return INCLUDED[route] ?? exampleName(source);
    if (name === "id") return kind === "uploads" ? "$FILE" : "$JOB";
    if (name === "figure") return "$FIGURE";
    return BY_KIND[kind]?.[name] ?? VALUES[name] ?? schema.enum?.[0] ?? schema.examples?.[0];
  };
  const named = (name) => parameters.find((one) => one.name === name);
  const query = parameters
    .filter(
      (one) =>
        one.in === "query" && (one.required || (route === ALIGNMENTS && one.name === "word")),
    )
    .map((one) => `${one.name}=${value(one)}`);
  const url =
    route.replaceAll(/\{(\w+)\}/g, (_, name) => value(named(name))) +
    (query.length ? `?${query.join("&")}` : "");
  const stored = `/v1/${kind}/${exampleName(source)}`;
  let body = requestBody?.content["application/json"]?.schema;
  body &&= exampleBody(body, lines);

  if (route.endsWith("/import") && source) {
    lines.push(sending("FILE", curl(`${stored}/export`), "export.zip"));
    body = { upload: "$FILE", name: "imported" };
  } else if (route.endsWith("/exported")) {
    lines.push(sending("FILE", curl("/v1/models/pt/export"), "export.zip"));
  } else if (url.includes("$FILE")) lines.push(sendingExample("FILE", "examples/town_notes.csv"));
  if (url.includes("$JOB")) lines.push(...job("audit").slice(0, -1), `${wait()} > /dev/null`);
  if (url.includes("$FIGURE")) lines.push(capture("FIGURE", curl(`${stored}/report/figures`), 6));

  const isFile = Object.values(responses[200]?.content ?? {}).some(
    ({ schema }) => schema?.format === "binary",
  );
  const verb = method === "get" || requestBody ? "" : ` -X ${method.toUpperCase()}`;
  const main = curl(url, `${verb}${isFile ? " -o answer" : ""}${body ? json(body) : ""}`);
  lines.push(
    requestBody && !body
      ? `${fetching("examples/town_notes.csv")} |\n  ${main} --data-binary @-`
      : main,
  );
  const needs = Object.keys(STUDIES).filter(
    (key) => lines.join().includes(`${exampleName(key)}`) && !url.includes("$JOB"),
  );
  return { lines, before: needs, isByHand };
}

/** A schema's own example, with our files and results in place of those that it names. */
function exampleBody(schema, lines) {
  const body = { ...schema.examples?.[0] };
  if (body.upload?.startsWith("inbox/") && "into" in body) {
    lines.push(sendingExample("FILE", "examples/review_pairs.csv"));
    body.upload = "$FILE";
  }
  for (const name of ["model", "other"]) if (name in body) body[name] = exampleName("model");
  return body;
}
