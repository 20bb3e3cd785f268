// The files that a result offers, which are found among the routes below it.
import { download, path } from "../api.js";
import { action, button, h, saveAs } from "../dom.js";
import { language, titled } from "../words.js";

/** Better names than the routes' own, by kind and file. A function may also withhold a file. */
const NAMES = {
  "audits/sample": ({ inference, judge }) => (inference || judge) && "Sample to label",
  "audits/answers": ({ system }) => system && "The system’s answers",
  "audits/junit": () => "Verdicts as JUnit",
  "changes/observations": () => "Every word at every site",
  "cost-tables/table": () => "Costs",
  "distance-matrices/table": () => "Distances",
  "distance-matrices/word-distances": ({ data_kind: kind }) =>
    kind !== "matrix" && "Distances for each word",
  "distance-matrices/costs": ({ costs }) => costs && "Costs",
  "distance-matrices/geojson": ({ local_incoherence: placed }) => placed != null && "Map",
  "predictions/rows": () => "Answers",
  export: () => "Everything, to import elsewhere",
};
const ENDINGS = {
  "application/xml": "xml",
  "application/zip": "zip",
  "application/jsonl": "jsonl",
};
const OFFERED = ["xlsx", "csv"];

/** A button that saves what a route answers. */
export const saveButton = (label, url, filename, output, look) =>
  button(
    label,
    action(output, async () => saveAs(await download(url), filename)),
    look,
  );

/** A list with a row for each file, and a button for each of its formats. */
export function fileList(kind, result, routes, output) {
  const row = ({ label, url, formats }) =>
    h(
      "li",
      { "aria-label": label },
      h("span", label),
      h(
        "div.row",
        formats.map(([ending, query]) => {
          const what = ending === "zip" ? "" : ` ${label.toLowerCase()}`;
          const filename = `${result.name ?? result.id}${what}.${ending}`;
          return saveButton(ending.toUpperCase(), url + query, filename, output, ".quiet");
        }),
      ),
    );
  const files = Object.entries(routes).flatMap(([rest, get]) => filesAt(kind, result, rest, get));
  return h("ul.list.files", files.sort((a, b) => Number(a.isWhole) - Number(b.isWhole)).map(row));
}

function filesAt(kind, result, rest, { parameters, responses }) {
  const types = Object.keys(responses[200].content ?? {});
  const choices = (name) => parameters.find((one) => one.name === name)?.schema.enum;
  const ending = rest === "geojson" ? rest : ENDINGS[types.at(-1)];
  const formats = choices("format")
    ? OFFERED.filter((one) => choices("format").includes(one)).map((one) => [one, `?format=${one}`])
    : [[ending, ""]];
  if (rest.includes("{format}") || !formats[0]?.[0]) return []; // a figure is saved where it is seen
  const url = (end) => `${path(kind, result.id)}/${end}`;
  const variable = rest.match(/\{(\w+)\}/)?.[1];
  if (variable === "language")
    return result.corpora.map(({ language: code }) => ({
      label: `Corpus of ${language(code)}`,
      url: url(`corpora/${code}`),
      formats,
    }));
  return (variable ? (choices(variable) ?? []) : [rest]).flatMap((name) => {
    const label = (NAMES[`${kind}/${name}`] ?? NAMES[name] ?? (() => titled(name)))(result);
    const end = rest.replace(`{${variable}}`, name);
    return label ? [{ label, url: url(end), formats, isWhole: name === "export" }] : [];
  });
}
