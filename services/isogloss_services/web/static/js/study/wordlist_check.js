// Reads a word list as the job will, and says what it found. Nothing of it is kept.
import { get, path, post, remove } from "../api.js";
import { cautions, h, own } from "../dom.js";
import { counted } from "../words.js";

const LAYOUTS = {
  "sites-in-rows": "a site in each row",
  "words-in-rows": "a word in each row",
  long: "a form in each row",
  cldf: "the CLDF layout",
};

export async function checkWordList(files) {
  let operation = await post("/v1/wordlists", files);
  while (!operation.finished) operation = await get(`${path("operations", operation.id)}?wait=20`);
  await remove(path("operations", operation.id));
  if (!operation.result) throw new Error(operation.error?.detail ?? "The check was cancelled.");
  const found = await get(operation.result.url);
  await remove(operation.result.url);
  return summary(found);
}

function summary({ layout, notation, sites, words, forms, gaps, notes }) {
  const some = (names) => [
    names.slice(0, 5).map((name, index) => [index > 0 && ", ", own(name)]),
    names.length > 5 && ", …",
  ];
  const placed = sites.filter(({ latitude }) => latitude != null).length;
  return [
    h(
      "ul",
      h("li", `The file has ${LAYOUTS[layout]}, in ${notation === "ipa" ? "IPA" : "X-SAMPA"}.`),
      h(
        "li",
        h("strong", counted(sites.length, "site")),
        ": ",
        some(sites.map(({ site }) => site)),
      ),
      h("li", h("strong", counted(words.length, "word")), ": ", some(words)),
      h(
        "li",
        `${counted(forms, "form")}, ${counted(gaps, "gap")}, and coordinates for ${counted(placed, "site")}.`,
      ),
    ),
    cautions(notes),
  ];
}
