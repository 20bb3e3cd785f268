// Shows a report. A plain link would not do, since it could not carry the key.
import { download, get, path } from "./api.js";
import { ask, button, fill, h, problem, saveAs } from "./dom.js";
import { schemaFields } from "./fields.js";
import { resultUrl } from "./results/addresses.js";
import { saveButton } from "./results/files.js";
import { againButton } from "./results/steps.js";
import { queryProperties, storedKinds } from "./spec.js";
import { withStored } from "./stored_choices.js";

const FORMATS = ["svg", "png", "pdf", "csv", "xlsx"];

const { kind, id, ...chosen } = Object.fromEntries(new URLSearchParams(location.search));
const route = (...parts) => `${path(kind, id, "report", ...parts)}?${new URLSearchParams(chosen)}`;
const [status, tools] = ["#status", "#tools"].map((selector) => document.querySelector(selector));

async function show() {
  fill(status, h("p.waiting", { role: "status" }, "Drawing the report…"));
  const described = (await storedKinds()).kinds.get(kind)?.routes.report;
  // Only what the API calls a report is ever shown as markup.
  if (!described || /^\.*$/.test(id ?? ""))
    throw new Error("There is no such report, or its service does not answer.");
  const result = await get(path(kind, id));
  const properties = queryProperties(described);
  fill(
    tools,
    Object.keys(properties).length > 0 &&
      button("Options", () => changeOptions(properties, result)),
    againButton(kind, result, status),
    h("a.button", { href: resultUrl(kind, id) }, "Tables and next steps"),
  );
  const file = await download(route());
  const report = new DOMParser().parseFromString(await file.text(), "text/html");
  document.title = report.title;
  document.head.prepend(report.querySelector("head style"));
  document.querySelector("main").replaceWith(report.querySelector("main"));
  const name = result.name ?? result.id;
  for (const figure of document.querySelectorAll("figure")) offerFormats(figure, name);
  fill(status);
  tools.append(button("Save the report", () => saveAs(file, `${name} report.html`), ".primary"));
}

async function changeOptions(properties, result) {
  const form = schemaFields(await withStored(properties, chosen), chosen);
  for (const name of Object.keys(properties)) {
    const [, what] = name.match(/(site|word)$/) ?? [];
    const names = result[`${what}s`]?.map?.((one) => one[what] ?? one.name ?? one);
    if (names)
      form.offer(
        name,
        names.toSorted().map((one) => [one, one]),
      );
  }
  if (await ask("Options of this report", form.element, "Draw again"))
    location.search = String(new URLSearchParams({ kind, id, ...form.values() }));
}

function offerFormats(figure, name) {
  const output = figure.appendChild(h("div"));
  const buttons = FORMATS.map((format) => {
    const file = `${figure.dataset.name}.${format}`;
    return saveButton(format.toUpperCase(), route("figures", file), `${name} ${file}`, output);
  });
  fill(figure.querySelector(".save"), "Save", buttons);
}

show().catch((error) => fill(status, problem(error)));
