// Chooses files, by a button or by dropping them, and uploads them. Or chooses what is stored.
import { get, page, path, remove, upload } from "../api.js";
import { options } from "../controls.js";
import { button, caution, fill, h, own, problem } from "../dom.js";
import { storedChoices } from "../stored_choices.js";
import { bytes, counted, when } from "../words.js";

const INVITATION = "or drop it here";

/** It starts with `given.ids` or `given.stored`. `onchange` gets the uploads after each change. */
export async function picker({ label, hint, many, folder, stored: kind }, given, onchange) {
  const status = h("span", { role: "status" });
  const clear = button("Remove", () => queue(async () => ({})), ".quiet");
  const bar = h("progress", { hidden: true, "aria-label": "Upload" });
  const output = h("div");
  const list = await storedList(kind, given.stored, (found) => queue(async () => found));
  let chosen = { uploads: await stillThere(given.ids), stored: given.stored, isFresh: false };
  let working = Promise.resolve();
  if (given.ids.length > chosen.uploads.length)
    fill(output, caution("The file that was used before is no longer stored. Choose it again."));

  function describe() {
    const { uploads, stored } = chosen;
    const size = uploads.reduce((sum, file) => sum + file.size, 0);
    const name = uploads.length === 1 ? own(uploads[0].filename) : counted(uploads.length, "file");
    fill(status, uploads.length ? [h("strong", name), ` · ${bytes(size)}`] : !stored && INVITATION);
    clear.hidden = !uploads.length && !stored;
    if (list) [list.value, list.hidden] = [stored ? `result ${stored}` : "", uploads.length > 0];
  }

  async function replace(find) {
    // What was chosen by mistake is deleted. What a job may be reading is left to expire.
    if (chosen.isFresh)
      for (const { id } of chosen.uploads) remove(path("uploads", id)).catch(() => {});
    chosen = { uploads: [], stored: null, isFresh: false };
    fill(output);
    await onchange([]);
    try {
      chosen = { ...chosen, ...(await find()) };
    } catch (error) {
      fill(output, problem(error));
    }
    bar.hidden = true;
    describe();
    await onchange(chosen.uploads);
  }

  async function send(files) {
    const total = files.reduce((sum, file) => sum + file.size, 0);
    Object.assign(bar, { hidden: false, value: 0, max: total || 1 });
    fill(status, "Sending…");
    const uploads = [];
    let size = 0;
    for (const file of files) {
      uploads.push(await upload(file, (part) => Object.assign(bar, { value: size + part })));
      size += file.size;
    }
    return { uploads, isFresh: true };
  }

  function queue(find) {
    working = working.then(() => replace(find));
  }
  function take(offered) {
    const files = [...offered].filter((file) => !/(^|\/)\./.test(file.webkitRelativePath));
    if (files.length) queue(() => send(many ? files : files.slice(0, 1)));
  }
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
    list,
    clear,
    bar,
  );
  describe();
  return {
    element: h(
      "div",
      { role: "group", "aria-label": label },
      h("h3", label),
      h("p.hint", hint),
      zone,
      output,
    ),
    uploads: () => chosen.uploads,
    stored: () => chosen.stored,
    settled: () => working,
    handOver: () => Object.assign(chosen, { isFresh: false }),
  };
}

async function stillThere(ids) {
  const found = await Promise.all(ids.map((id) => get(path("uploads", id)).catch(() => null)));
  return found.includes(null) ? [] : found;
}

/** Stored results of a kind, and recent uploads. It is null if there are none. */
async function storedList(stored, wanted, onchoose) {
  const [results, { items }] = await Promise.all([
    stored ? storedChoices(stored.kind, wanted).catch(() => []) : [],
    page("uploads").catch(() => ({ items: [] })),
  ]);
  const group = (label, choices) =>
    choices.length > 0 && h("optgroup", { label }, options(choices));
  const onchange = ({ target: { value } }) => {
    const [, source, reference] = value.match(/^(\w+) (.*)/) ?? [];
    const uploads = items.filter(({ id }) => id === reference);
    onchoose(source === "result" ? { stored: reference } : { uploads });
  };
  if (!results.length && !items.length) return null;
  return h(
    "select",
    { "aria-label": "Or choose something stored", onchange },
    h("option", { value: "" }, "or choose something stored…"),
    group(
      stored?.label,
      results.map(([value, name]) => [`result ${value}`, name]),
    ),
    group(
      "Uploads",
      items.map(({ id, filename, created }) => [`upload ${id}`, `${filename}, ${when(created)}`]),
    ),
  );
}
