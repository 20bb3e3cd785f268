// What can be done with a stored result, wherever it is shown.
import { download, get, path } from "./api.js";
import { action, button, fill, h, saveAs } from "./dom.js";

/** What a kind of result offers besides its report: a label, a route and a file name. */
const FILES = {
  "distance-matrices": () => [["Distances", "table?format=xlsx", "distances.xlsx"]],
  changes: () => [
    ["Every word at every site", "tables/observations?format=xlsx", "observations.xlsx"],
  ],
  audits: ({ inference }) =>
    inference ? [["Sample to label", "sample?format=xlsx", "sample.xlsx"]] : [],
};

export const reportUrl = (kind, id) => `/static/report.html?${new URLSearchParams({ kind, id })}`;

export const tryUrl = ({ id, name }) => `#/identify/${encodeURIComponent(name ?? id)}`;

/** A button that saves what a route answers. */
export const saveButton = (label, url, filename, output, look) =>
  button(
    label,
    action(output, async () => saveAs(await download(url), filename)),
    look,
  );

export async function fileButtons(kind, id, output) {
  const files = kind in FILES ? FILES[kind](await get(path(kind, id))) : [];
  return files.map(([label, route, filename]) =>
    saveButton(label, `${path(kind, id)}/${route}`, filename, output),
  );
}

/** A button that shows or hides a result's JSON in `output`. */
export function detailsButton(kind, id, output, look) {
  const toggle = async () => {
    const open = output.querySelector("pre");
    fill(
      output,
      !open && h("pre", { tabindex: 0 }, JSON.stringify(await get(path(kind, id)), null, 2)),
    );
  };
  return button("Details", action(output, toggle), look);
}
