// The analyses that start from files. What is not said here comes from the route's schema.
import { checkWordList } from "./wordlist_check.js";

const required = "choose a column…";
const COSTS = { kind: "cost-tables", fixed: ["unit", "pmi"] };
const COORDINATES = {
  field: "coordinates",
  reading: "coordinate_reading",
  optional: true,
  label: "Coordinates",
  hint: "For the maps, if the word list has none: a KML file, or a table of sites with latitudes and longitudes.",
};

export const STUDIES = {
  model: {
    title: "Train a model",
    lead: "Learn to tell varieties apart from your own texts, and see how well that works and which words do it.",
    needs: "Texts, each with its variety",
    verb: "Train",
    service: "classifier",
    route: "/v1/models",
    files: [
      {
        field: "uploads",
        reading: "reading",
        folder: true,
        unless: "corpus",
        label: "Texts",
        hint: "A spreadsheet or CSV file with a text and its variety in each row, or a folder that holds a folder of texts for each variety.",
        columns: {
          text: { label: "Text", unset: required },
          variety: { label: "Variety", usual: ["variety", "varieties"], unset: required },
          group: {
            label: "Group",
            hint: "An author or a site. Its texts are never both learned from and tested on.",
          },
        },
      },
    ],
    featured: ["features", "corpus"],
    choices: {
      corpus: {
        kind: "corpora",
        description: "A stored one, such as a language map’s, in place of files.",
      },
      grammar: { kind: "grammars" },
      tagger: { kind: "taggers" },
    },
  },
  atlas: {
    title: "Make a dialect atlas",
    lead: "Measure the phonetic distance between sites, and see the dialect areas in maps and a dendrogram.",
    needs: "A word list, and the sites’ coordinates",
    verb: "Make the atlas",
    service: "phonetic",
    route: "/v1/distance-matrices",
    files: [
      {
        field: "uploads",
        reading: "reading",
        label: "Word list",
        hint: "Transcriptions in IPA or X-SAMPA: a table of sites by words as for Gabmap, a table with a form in each row, or a CLDF Wordlist’s files.",
      },
      COORDINATES,
    ],
    check: checkWordList,
    featured: ["costs", "diacritics"],
    choices: { costs: COSTS },
    omit: ["wordlist", "cost_upload", "cost_reading"],
  },
  change: {
    title: "Study sound change",
    lead: "Compare two recordings of the same sites, and see where speech moved towards the standard and where away.",
    needs: "Two word lists and a standard",
    verb: "Compare",
    service: "phonetic",
    route: "/v1/changes",
    files: [
      {
        field: "uploads",
        reading: "reading",
        single: true,
        label: "Recordings",
        hint: "One table with rows such as “1985_Sneek”, “2010_Sneek” and “standard”. Or choose the older word list here, and the newer one below.",
      },
      {
        field: "uploads",
        optional: true,
        single: true,
        follows: true,
        label: "Newer word list",
        hint: "If it is a file of its own.",
      },
      {
        field: "uploads",
        optional: true,
        single: true,
        follows: true,
        label: "Standard forms",
        hint: "If they are a file of their own.",
      },
      {
        ...COORDINATES,
        field: "sites",
        label: "Sites",
        hint: "For maps and groups: a table of sites with latitudes, longitudes and, if you like, a column “group”.",
      },
    ],
    featured: ["older", "newer", "standard", "costs", "contrast"],
    choices: { costs: COSTS },
    omit: ["wordlists", "coordinates", "decisions", "cost_upload", "cost_reading"],
  },
  audit: {
    title: "Audit a system",
    lead: "Find out whether a classifier, a filter or a recogniser works worse for some varieties than for others.",
    needs: "A table of the system’s outputs",
    verb: "Audit",
    service: "auditor",
    route: "/v1/audits",
    files: [
      {
        field: "upload",
        label: "Outputs",
        hint: "A spreadsheet or CSV file with a row for each text: its variety, what the system said and, if you know it, the right answer.",
        columns: {
          variety: {
            label: "Variety",
            removable: true,
            hint: "If there is none, choose a model below to infer it from the text.",
          },
          label: { label: "Label", removable: true, hint: "The right answer." },
          prediction: {
            label: "Prediction",
            removable: true,
            hint: "The system’s answer, as a class.",
          },
          score: {
            label: "Score",
            removable: true,
            hint: "Or its answer as a number, with a threshold below.",
          },
          measure: {
            label: "Measure",
            usual: [],
            hint: "Or a number to average, such as an error rate.",
          },
          text: { label: "Text", removable: true },
          author: { label: "Author", removable: true, hint: "One author’s rows count as related." },
          register_column: {
            label: "Register",
            usual: ["register"],
            removable: true,
            hint: "Gaps are also given within registers.",
          },
          pair: { label: "Pair", removable: true, hint: "Links versions of the same content." },
        },
      },
    ],
    featured: ["reference", "threshold", "positive", "tolerance", "model"],
    choices: { model: { kind: "models" } },
  },
  correction: {
    title: "Correct an audit",
    lead: "An audit of inferred varieties has no verdict until a sample is labelled. Its report gives you the sample.",
    needs: "The sample, with its varieties filled in",
    verb: "Correct",
    service: "auditor",
    route: "/v1/audits/corrections",
    files: [
      {
        field: "upload",
        label: "Labelled sample",
        hint: "The audit’s “Sample to label”, with a variety in each row.",
      },
    ],
    featured: ["audit"],
    choices: { audit: { kind: "audits" } },
  },
  map: {
    title: "Map languages",
    lead: "Count the words of each language in each country, and get a corpus for each language that is ready to train on.",
    needs: "Located posts, or a web crawl",
    verb: "Map",
    service: "featurizer",
    route: "/v1/language-maps",
    files: [
      {
        field: "uploads",
        reading: "reading",
        label: "Posts or pages",
        hint: "A table of texts with web addresses, coordinates or countries, or WARC and WET files.",
        columns: {
          text: { label: "Text", usual: ["text", "html"], unset: required },
          url_column: { label: "Web address", usual: ["url"] },
          country: { label: "Country" },
          lat: { label: "Latitude", usual: ["lat", "latitude"] },
          lon: { label: "Longitude", usual: ["lon", "longitude"] },
          group: { label: "Author", usual: ["group", "author", "user"] },
        },
      },
    ],
    featured: ["variety_words"],
    omit: ["inbox"],
  },
};
