// Shows a report. A plain link would not do, since it could not carry the key.
import { download, path } from "./api.js";
import { ask, button, fill, h, problem, saveAs } from "./dom.js";
import { schemaFields } from "./fields.js";
import { fileButtons, saveButton } from "./results.js";
import { storedKinds } from "./spec.js";

const FORMATS = ["svg", "png", "pdf", "csv", "xlsx"];

const { kind, id, ...chosen } = Object.fromEntries(new URLSearchParams(location.search));
const route = (...parts) => `${path(kind, id, "report", ...parts)}?${new URLSearchParams(chosen)}`;
const [status, tools] = ["#status", "#tools"].map((selector) => document.querySelector(selector));

async function show() {
  fill(status, h("p.waiting", { role: "status" }, "Drawing the report…"));
  const described = (await storedKinds()).kinds.get(kind)?.report;
  // Only what the API calls a report is ever shown as markup.
  if (!described || /^\.*$/.test(id ?? ""))
    throw new Error("There is no such report, or its service does not answer.");
  offerOptions(described.parameters.filter((parameter) => parameter.in === "query"));
  const file = await download(route());
  const report = new DOMParser().parseFromString(await file.text(), "text/html");
  document.title = report.title;
  document.head.prepend(report.querySelector("head style"));
  document.querySelector("main").replaceWith(report.querySelector("main"));
  document.querySelectorAll("figure").forEach(offerFormats);
  const filename = `${document.querySelector("h1").textContent}.html`;
  fill(status);
  tools.append(
    ...(await fileButtons(kind, id, status)),
    button("Save the report", () => saveAs(file, filename), ".primary"),
  );
}

function offerOptions(parameters) {
  const properties = Object.fromEntries(parameters.map(({ name, schema }) => [name, schema]));
  const change = async () => {
    const form = schemaFields(properties, chosen);
    if (await ask("Options of this report", form.element, "Draw again")) {
      location.search = new URLSearchParams({ kind, id, ...form.values() });
    }
  };
  if (parameters.length) tools.append(button("Options", change));
}

function offerFormats(figure) {
  const output = figure.appendChild(h("div"));
  const filenames = FORMATS.map((format) => [
    format.toUpperCase(),
    `${figure.dataset.name}.${format}`,
  ]);
  const buttons = filenames.map(([label, name]) =>
    saveButton(label, route("figures", name), name, output),
  );
  fill(figure.querySelector(".save"), "Save", buttons);
}

show().catch((error) => fill(status, problem(error)));
