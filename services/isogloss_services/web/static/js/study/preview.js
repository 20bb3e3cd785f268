// Shows how a table was read, and lets the user say which column is which.
import { path, post } from "../api.js";
import { fill, folded, grid, h, own, problem } from "../dom.js";
import { only, schemaFields, without } from "../fields.js";
import { counted } from "../words.js";
import { roleFields } from "./roles.js";

const MOST_COLUMNS = 60;
const DELIMITERS = { ",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars" };
const NOT_TABLES =
  /\.(kml|kmz|conllu|warc|wet|bib|zip|wav|flac|ogg|dif)(\.gz)?$|metadata\.json$|\/.*\.(txt|text|md)$/i;
const COLUMN = /^(A long table's|The) column /;

/**
 * `roles` are the columns to ask about. `properties` are all the options for reading this file, of
 * which `tableOptions` change the preview, and those that are `featured` are not folded away.
 */
export function preview(roles, properties, tableOptions, featured, onchange) {
  const [shown, asked, settings] = [h("div", { "aria-live": "polite" }), h("div"), h("div")];
  const element = h("div", { hidden: true }, shown, asked, settings);
  const others = without(properties, Object.keys(roles));
  let [file, groups, columns, table] = [null, [], null, null];
  let [failure, turn, refreshing] = [null, 0, Promise.resolve()];
  const reading = () => Object.assign({}, ...groups.map(({ values }) => values()));

  async function refresh(given) {
    const mine = ++turn;
    const ask = (what) => post(path("uploads", file.id, what), only(reading(), tableOptions));
    const found =
      file && (await Promise.all([ask("preview"), ask("profile")]).catch((error) => error));
    if (mine !== turn) return;
    failure = found instanceof Error ? found : null;
    table = found && !failure ? { ...found[0], profile: found[1], isText: isText(found[0]) } : null;
    columns = table && !table.isText ? roleFields(roles, properties, table, given) : null;
    fill(shown, failure ? problem(failure, element) : table && [description(table), rows(table)]);
    fill(asked, columns?.element);
    if (failure && failure.code !== "not_text") settings.querySelector("details").open = true;
    const names = table?.columns.filter(Boolean).map((column) => [column, column]);
    for (const [name, { description = "" }] of Object.entries(others))
      if (COLUMN.test(description)) for (const group of groups) group.offer(name, names);
    markUsed();
  }

  function markUsed() {
    for (const cell of shown.querySelectorAll("th"))
      cell.classList.toggle("used", columns?.used().includes(cell.textContent) ?? false);
  }

  function readAgain() {
    refreshing = refresh(columns?.values() ?? {}).then(onchange);
  }

  asked.addEventListener("change", () => {
    markUsed();
    onchange();
  });
  settings.addEventListener("change", readAgain);
  // Enter applies an option here, and does not start the job.
  settings.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches("input")) return;
    event.preventDefault();
    readAgain();
  });
  return {
    element,
    async show(uploads, given) {
      file = uploads.find(({ filename }) => !NOT_TABLES.test(filename));
      groups = [only(others, featured), without(others, featured)].map((some) =>
        schemaFields(some, given),
      );
      fill(
        settings,
        groups[0].count > 0 && groups[0].element,
        folded("If it was read wrongly", groups[1].element),
      );
      await refresh(given);
      element.hidden = !uploads.length;
    },
    settled: () => refreshing,
    /** The table's columns, the column of each role, and the values that a role's column has. */
    found: () => ({
      columns: table?.columns.filter(Boolean),
      column: (role) => columns?.column(role),
      values: (role) => columns?.valuesOf(role) ?? [],
    }),
    lack: () =>
      failure?.code === "not_text" || failure?.code === "undecodable_file"
        ? failure.message
        : columns?.lack(),
    values: () => ({ ...reading(), ...columns?.values() }),
  };
}

/** A file with a text on each line has no columns to choose. */
const isText = ({ file }) => /\.(txt|text)(\.gz)?$/i.test(file);

function description({
  file,
  file_format: format,
  columns,
  delimiter,
  encoding,
  sheet,
  header,
  profile,
}) {
  const form = {
    csv: `${encoding?.toUpperCase()} text with ${DELIMITERS[delimiter] ?? `“${delimiter}”`} between cells`,
    xlsx: `the sheet “${sheet}” of a workbook`,
    jsonl: "JSON records",
  };
  const size = `${profile.whole ? "" : "over "}${counted(profile.rows, "row")} and ${counted(columns.length, "column")}`;
  const names = header ? `, named in row ${header}` : "";
  return h("p.hint", own(file), ` is read as ${form[format]}. It has ${size}${names}.`);
}

const rows = ({ columns, rows: first }) =>
  grid(
    "The first rows",
    columns.slice(0, MOST_COLUMNS),
    first.map((row) => row.slice(0, MOST_COLUMNS)),
    ".preview",
  );
