// Give standard text the features of a variety, to test a system with.
import { download, get, post } from "../api.js";
import { action, button, caution, fill, folded, grid, h, heading, saveAs } from "../dom.js";
import { draft, keepDraft } from "../drafts.js";
import { field, only, schemaFields } from "../fields.js";
import { formUrl } from "../results/addresses.js";
import { requestSchema } from "../spec.js";
import { fileInput } from "../study/input.js";
import { language } from "../words.js";

const ROUTE = "/v1/rewrites";
const INVENTED =
  "She doesn't have any idea where those keys are.\nWhat do you want? They were late again.";
const FILE = {
  field: "upload",
  reading: "reading",
  label: "Or rewrite a file",
  hint: "A spreadsheet or CSV file with a text in each row. You get each original and its rewrites, with your other columns.",
  columns: { text: { label: "Text", needed: true } },
};

export async function render() {
  const [{ properties }, preview, { varieties }] = await Promise.all([
    requestSchema("featurizer", `${ROUTE}/table`),
    requestSchema("featurizer", "/v1/uploads/{id}/preview"),
    get(`${ROUTE}/varieties`),
  ]);
  const kept = draft("rewrite");
  const choices = varieties.map(({ code, name }) => [code, name]);
  const target = schemaFields(
    { into: { type: "array", label: "With the features of", choices } },
    { into: kept.into ?? ["US-AAE", "IN"] },
  );
  const settings = schemaFields(only(properties, ["language", "density", "seed", "rule"]), kept);
  const tongues = [...new Set(varieties.map((variety) => variety.language))];
  settings.offer(
    "language",
    tongues.map((code) => [code, language(code)]),
  );
  const text = h("textarea.passage", { rows: 3, dir: "auto" }, kept.text ?? INVENTED);
  const changed = () => keepDraft("rewrite", { text: text.value, ...options(), ...file.values() });
  const file = await fileInput(FILE, properties, Object.keys(preview.properties), kept, changed);
  const options = () => ({ into: [], ...target.values(), ...settings.values() });
  const [output, saving] = [h("div", { "aria-live": "polite" }), h("div")];

  async function rewrite() {
    const inputs = text.value.split("\n").filter((line) => line.trim());
    const { rewrites } = await post(ROUTE, { inputs, ...options() });
    fill(output, table(inputs, rewrites, new Map(choices)));
  }

  const save = (format) => async () => {
    await file.settled();
    if (file.lack()) throw new Error(file.lack());
    const blob = await download(`${ROUTE}/table?format=${format}`, {
      ...options(),
      ...file.values(),
    });
    await saveAs(blob, `rewrites.${format}`);
  };
  return [
    heading("Rewrite text", [
      "Give standard text some features of a variety. To test a system with such pairs, ",
      h("a", { href: formUrl("live-audit") }, "audit it"),
      ".",
    ]),
    caution(
      "Rewritten text is synthetic. It has some features of a variety, is not how anyone speaks, and follows rules that no speaker has checked.",
    ),
    h(
      "form.card",
      { onsubmit: action(output, rewrite), oninput: changed },
      field("Texts, one on each line", text),
      h("div.wide", target.element),
      folded("Settings", settings.element),
      h("div.actions", h("button.button.primary", "Rewrite")),
      output,
      file.element,
      h(
        "div.row.actions",
        ["xlsx", "csv"].map((format) =>
          button(`Save as ${format.toUpperCase()}`, action(saving, save(format))),
        ),
      ),
      saving,
    ),
  ];
}

function table(inputs, rewrites, names) {
  const rows = inputs.flatMap((original, index) => [
    ["Original", original, rewrites[index].length ? "" : "It is in another language."],
    ...rewrites[index].map(({ variety, text, edits }) => [
      names.get(variety),
      text,
      edits
        .map(({ before, after }) => `${before.trim() || "∅"} → ${after.trim() || "∅"}`)
        .join("; ") || "None",
    ]),
  ]);
  return [h("h3", "Rewrites"), grid("Rewrites", ["Features of", "Text", "Edits"], rows)];
}
