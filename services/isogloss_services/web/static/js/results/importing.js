// Imports a result that was exported, here or on another server.
import { get, path, post, remove, upload } from "../api.js";
import { action, button, fill, h } from "../dom.js";
import { resultUrl } from "./addresses.js";

export function importButton(output) {
  async function importFile() {
    const [file] = input.files;
    input.value = "";
    if (!file) return;
    fill(output, h("p.waiting", { role: "status" }, "Importing…"));
    const { id } = await upload(file);
    try {
      const { kind } = await get(path("uploads", id, "exported"));
      location.assign(resultUrl(kind, (await post(path(kind, "import"), { upload: id })).id));
    } finally {
      await remove(path("uploads", id));
    }
  }
  const onchange = action(output, importFile);
  const input = h("input", { type: "file", accept: ".zip", hidden: true, onchange });
  return [input, button("Import an exported result", () => input.click())];
}
