// What can be done with a stored result, wherever it is shown.
import { download, get, path } from "./api.js";
import { action, button, fill, h, saveAs } from "./dom.js";

export const reportUrl = (kind, id) => `/static/report.html?${new URLSearchParams({ kind, id })}`;

export const tryUrl = ({ id, name }) => `#/identify/${encodeURIComponent(name ?? id)}`;

/** A button that saves what a route answers. */
export const saveButton = (label, url, filename, output, look) =>
  button(label, action(output, async () => saveAs(await download(url), filename)), look);

/** A button that shows or hides a result's JSON in `output`. */
export function detailsButton(kind, id, output, look) {
  const toggle = async () => {
    const open = output.querySelector("pre");
    fill(output, !open && h("pre", { tabindex: 0 }, JSON.stringify(await get(path(kind, id)), null, 2)));
  };
  return button("Details", action(output, toggle), look);
}
