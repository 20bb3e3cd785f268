// Chooses files, by a button or by dropping them, and uploads them.
import { path, remove, upload } from "../api.js";
import { button, fill, h, own, problem } from "../dom.js";
import { bytes, counted } from "../words.js";

const INVITATION = "or drop it here";

/** `onchange` gets the uploads once they are all on the server, and none while they are replaced. */
export function picker({ label, hint, many, folder }, onchange) {
  const status = h("span", { role: "status" }, INVITATION);
  const clear = button("Remove", () => queue([]), ".quiet");
  clear.hidden = true;
  const bar = h("progress", { hidden: true, "aria-label": "Upload" });
  const output = h("div");
  let uploads = [];
  let handedOver = false;
  let sending = Promise.resolve();

  async function send(files) {
    // What was chosen by mistake is deleted. What a job may be reading is left to expire.
    if (!handedOver) for (const { id } of uploads) remove(path("uploads", id)).catch(() => {});
    [uploads, handedOver] = [[], false];
    await onchange([]);
    fill(output);
    fill(status, INVITATION);
    clear.hidden = true;
    if (!files.length) return;
    Object.assign(bar, {
      hidden: false,
      value: 0,
      max: files.reduce((sum, file) => sum + file.size, 0) || 1,
    });
    const name = files.length === 1 ? own(files[0].name) : counted(files.length, "file");
    fill(status, "Sending ", name);
    try {
      const sent = [];
      let size = 0;
      for (const file of files) {
        sent.push(await upload(file, (part) => (bar.value = size + part)));
        size += file.size;
      }
      fill(status, h("strong", name), ` · ${bytes(size)}`);
      clear.hidden = false;
      await onchange((uploads = sent));
    } catch (error) {
      fill(status, "Nothing was sent.");
      fill(output, problem(error));
    } finally {
      bar.hidden = true;
    }
  }

  const queue = (files) => (sending = sending.then(() => send(files)));
  const take = (chosen) => {
    const files = [...chosen].filter((file) => !/(^|\/)\./.test(file.webkitRelativePath));
    if (files.length) queue(many ? files : files.slice(0, 1));
  };
  const chooser = (text, attributes) => {
    const input = h("input", { type: "file", hidden: true, ...attributes });
    input.addEventListener("change", () => {
      take(input.files);
      input.value = ""; // so that the same file can be chosen again once it is corrected
    });
    return [input, button(text, () => input.click())];
  };
  const zone = h(
    "div.drop",
    {
      ondragover: () => zone.classList.add("over"),
      ondragleave: () => zone.classList.remove("over"),
      ondrop: (event) => {
        zone.classList.remove("over");
        const { items, files } = event.dataTransfer;
        if (![...items].some((item) => item.webkitGetAsEntry()?.isDirectory)) return take(files);
        const remedy = folder ? "Press “Choose a folder”." : "Drop the files in it.";
        fill(output, problem({ message: `A folder cannot be dropped. ${remedy}` }));
      },
    },
    chooser(many ? "Choose files" : "Choose a file", { multiple: many }),
    folder && chooser("Choose a folder", { webkitdirectory: true }),
    status,
    clear,
    bar,
  );
  return {
    element: h(
      "div",
      { role: "group", "aria-label": label },
      h("h3", label),
      h("p.hint", hint),
      zone,
      output,
    ),
    async uploaded() {
      await sending;
      handedOver = true;
      return uploads;
    },
  };
}
