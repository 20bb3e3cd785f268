// Shows how a table was read, and lets the user say which column is which.
import { path, post } from "../api.js";
import { fill, folded, h, own, problem, scrolling } from "../dom.js";
import { field, only, schemaFields, select, without } from "../fields.js";
import { counted } from "../words.js";

const MOST_COLUMNS = 60;
const DELIMITERS = { ",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars" };
const NOT_TABLES = /\.(kml|kmz|conllu|warc|wet|bib)(\.gz)?$|metadata\.json$|\/.*\.(txt|text|md)$/i;

const key = (column) =>
  column
    .trim()
    .toLowerCase()
    .replaceAll(/[\s_-]+/g, "_");

/**
 * `roles` are the columns to ask about. `properties` are all the options for reading this file,
 * and `tableOptions` names those that change the preview.
 */
export function preview(roles, properties, tableOptions) {
  const [shown, asked] = [h("div", { "aria-live": "polite" }), h("div.fields")];
  const reading = schemaFields(without(properties, Object.keys(roles)));
  const settings = folded("If it was read wrongly", reading.element);
  const element = h("div", { hidden: true }, shown, asked, settings);
  let [upload, choices, latest] = [null, [], 0];

  async function refresh() {
    const turn = ++latest;
    const found = await post(
      path("uploads", upload.id, "preview"),
      only(reading.values(), tableOptions),
    ).catch((error) => error);
    if (turn !== latest) return;
    const failed = found instanceof Error;
    choices = failed
      ? []
      : Object.entries(roles).map(([name, role]) => choice(name, role, found.columns, choices));
    fill(shown, failed ? problem(found) : [h("p.hint", description(found)), grid(found)]);
    fill(
      asked,
      choices.map(({ label, hint, input }) => field(label, input, hint)),
    );
    settings.open ||= failed;
    markUsed();
  }

  function markUsed() {
    const used = choices.map(({ input }) => input.value).filter(Boolean);
    for (const cell of shown.querySelectorAll("th"))
      cell.classList.toggle("used", used.includes(cell.textContent));
  }

  asked.addEventListener("change", markUsed);
  settings.addEventListener("change", refresh);
  // Enter applies an option here, and does not start the job.
  settings.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches("input")) return;
    event.preventDefault();
    refresh();
  });
  return {
    element,
    async show(uploads) {
      upload = uploads.find(({ filename }) => !NOT_TABLES.test(filename));
      [choices, element.hidden] = [[], true];
      latest++;
      if (upload) await refresh();
      element.hidden = !upload;
    },
    values() {
      // The server finds a column with a usual name by itself, in each of several files.
      const changed = choices.filter(({ input, guess }) => input.value !== guess);
      const columns = changed.map(({ name, input }) => [
        name,
        properties[name].type === "array" ? [input.value] : input.value,
      ]);
      return { ...reading.values(), ...Object.fromEntries(columns) };
    },
  };
}

function choice(name, { label, hint, usual = [name], unset = "none", removable }, columns, before) {
  const guess =
    usual.map((wanted) => columns.find((column) => key(column) === wanted)).find(Boolean) ?? "";
  const kept = before.find((old) => old.name === name && old.input.value !== old.guess)?.input
    .value;
  const named = columns.filter(Boolean).map((column) => [column, column]);
  const input = select(
    guess && !removable ? named : [["", unset], ...named],
    kept === "" || columns.includes(kept) ? kept : guess,
  );
  return { name, label, hint, guess, input };
}

function description({ file, file_format: format, columns, delimiter, encoding, sheet, header }) {
  const form = {
    csv: `${encoding?.toUpperCase()} text with ${DELIMITERS[delimiter] ?? `“${delimiter}”`} between cells`,
    xlsx: `the sheet “${sheet}” of a workbook`,
    jsonl: "JSON records",
  };
  const names = header ? `, named in row ${header}` : "";
  return [
    own(file),
    ` is read as ${form[format]}. It has ${counted(columns.length, "column")}${names}. These are its first rows.`,
  ];
}

function grid({ columns, rows }) {
  const cells = (tag, row) =>
    h(
      "tr",
      row.slice(0, MOST_COLUMNS).map((cell) => h(tag, { dir: "auto", title: cell }, cell)),
    );
  const table = h(
    "table.grid",
    h("thead", cells("th", columns)),
    h(
      "tbody",
      rows.map((row) => cells("td", row)),
    ),
  );
  return scrolling("The first rows", table, ".preview");
}
