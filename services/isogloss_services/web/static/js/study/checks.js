// Reads files as the job will, and says what was found. Nothing of that is kept.
import { finished, get, path, post, remove } from "../api.js";
import { cautions, folded, grid, h, own } from "../dom.js";
import { only } from "../fields.js";
import { counted, decimal, language, spelt } from "../words.js";

const MOST_BYTES = 50e6;
const TOO_LARGE = {
  content: h("p.hint", "This is too large to check first. The job will say what it read."),
};
const LAYOUTS = {
  "sites-in-rows": "a site in each row",
  "words-in-rows": "a word in each row",
  long: "a form in each row",
  cldf: "the CLDF layout",
  matrix: "a matrix of distances",
  files: "a file for each recording",
};
const NOTATIONS = { ipa: "IPA", xsampa: "X-SAMPA", asjp: "ASJP" };
const CELLS = { categorical: "answers", numeric: "numbers", matrix: "distances", sound: "sound" };

async function trial(kind, request) {
  const started = await post(path(kind), request);
  const { result } = await finished(started).finally(() => remove(path("operations", started.id)));
  return get(result.url).finally(() => remove(`${result.url}?keep_uploads=true`));
}

/** A check of a study's texts, which must have `least` varieties. */
export const checkCorpus = (least) => async (files, size) => {
  if (!files.corpus && !files.uploads) return { content: null };
  if (size > MOST_BYTES) return TOO_LARGE;
  const request = { ...only(files, ["uploads", "reading"]), labelled: least > 0 };
  const found = await (files.corpus
    ? get(path("corpora", files.corpus))
    : trial("corpora", request));
  if (found.varieties.length < least) {
    const names = found.varieties.map(({ variety }) => `“${variety}”`).join(", ");
    throw Object.assign(
      new Error(`This needs ${least} varieties or more, and the texts have only ${names}.`),
      { status: 422 },
    );
  }
  const sizes = found.varieties.map((one) => [
    one.variety,
    decimal(one.documents),
    decimal(one.words),
  ]);
  const labels = grid("Varieties", ["Variety", "Texts", "Words"], sizes);
  const tongue = found.language ? ` of ${language(found.language)}` : "";
  const kept = `Kept ${decimal(found.kept)} of ${counted(found.rows, "text")}, with ${counted(found.words, "word")}${tongue}.`;
  const table =
    sizes.length > 12 ? folded(`${sizes.length} varieties`, labels) : sizes.length > 0 && labels;
  return { content: section(h("p", kept), table, cautions(found.warnings)) };
};

export async function checkWordList(files, size) {
  if (size > MOST_BYTES) return TOO_LARGE;
  const request = only(files, ["uploads", "reading", "coordinates", "coordinate_reading"]);
  const found = await (files.wordlist
    ? get(path("wordlists", files.wordlist))
    : trial("wordlists", request));
  return { content: wordList(found, true), found };
}

/** With both recordings in one list, their names become the choices for Older and Newer. */
export async function checkRecordings({ uploads = [], wordlists = [], reading }, size) {
  const { content, found } = await checkWordList(
    { uploads: uploads.slice(0, 1), wordlist: wordlists[0], reading },
    size,
  );
  if (!found) return { content };
  const recordings = uploads.length + wordlists.length === 1 ? found.recordings : [];
  const sites = found.sites.map(({ site }) => site);
  const unmarked = sites.filter((site) => !recordings.some((mark) => site.includes(mark)));
  const standard = recordings.length ? unmarked : [];
  return {
    content: wordList(found, false),
    choices: { older: recordings, newer: recordings, standard },
  };
}

const section = (...content) => h("div.found", h("h3", "What was found"), content);

function wordList(found, withPlaces) {
  const { layout, notation, sites, words, forms, gaps, notes, doubts, roles } = found;
  const some = (names) => [
    names.slice(0, 5).map((name, index) => [index > 0 && ", ", own(name)]),
    names.length > 5 && ", …",
  ];
  const placed = sites.filter(({ latitude }) => latitude != null).length;
  const cells = CELLS[found.data_kind] ?? `transcriptions in ${NOTATIONS[notation]}`;
  const places = withPlaces ? `, and coordinates for ${counted(placed, "site")}` : "";
  const doubt = ({ site, word, form, message }) => [site, word ?? "", form ?? "", spelt(message)];
  const doubtful =
    doubts.length > 0 &&
    folded(
      `${counted(doubts.length, "thing")} to check`,
      grid("Things to check", ["Site", "Word", "Form", "Why"], doubts.map(doubt), ".tall"),
    );
  if (doubtful) doubtful.open = doubts.length <= 10;
  return section(
    h(
      "ul",
      h("li", `The file has ${LAYOUTS[layout]}, and holds ${cells}.`),
      h(
        "li",
        h("strong", counted(sites.length, "site")),
        ": ",
        some(sites.map(({ site }) => site)),
      ),
      words.length > 0 && h("li", h("strong", counted(words.length, "word")), ": ", some(words)),
      roles?.metadata.length > 0 && h("li", "Not measured: ", some(roles.metadata)),
      h("li", `${counted(forms, "form")}, ${counted(gaps, "gap")}${places}.`),
    ),
    cautions(notes),
    doubtful,
  );
}
