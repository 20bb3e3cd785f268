// Corpora, from files or from a crawl, and the grammars that are learned from them.
import { checkCorpus } from "../study/checks.js";
import { fromCorpus, TEXTS, UNLABELLED_TEXTS } from "./texts.js";

const LETTERS = ["examples/village_letters.csv"];

export const GRAMMARS = {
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
          text: { label: "Text", usual: ["text", "html"], needed: true },
          url_column: { label: "Web address", usual: ["url"] },
          country: { label: "Country", counted: true },
          lat: { label: "Latitude", usual: ["lat", "latitude"] },
          lon: { label: "Longitude", usual: ["lon", "longitude"] },
          group: { label: "Author", usual: ["group", "author", "user"] },
        },
      },
    ],
    refuses: (_, { columns, column }) =>
      columns &&
      !(column("url_column") || column("country") || (column("lat") && column("lon"))) &&
      "Choose what places a text: its web address, its country, or its latitude and longitude.",
    featured: ["variety_words"],
    omit: ["inbox"],
    example: { uploads: ["examples/located_posts.csv"] },
  },
  grammar: {
    title: "Learn a grammar",
    lead: "Find the constructions of a language in your texts, to tell varieties apart by their syntax.",
    needs: "Texts, which need no labels",
    verb: "Learn",
    service: "featurizer",
    route: "/v1/grammars",
    files: [UNLABELLED_TEXTS],
    check: checkCorpus(0),
    featured: ["tagger", "content_words"],
    after: { corpora: fromCorpus, taggers: ({ id }) => ({ tagger: id }) },
    example: { uploads: LETTERS },
  },
  corpus: {
    title: "Store a corpus",
    lead: "Read texts once, and choose them by name in any later analysis.",
    verb: "Store",
    service: "featurizer",
    route: "/v1/corpora",
    files: [
      {
        ...TEXTS,
        stored: null,
        columns: {
          ...TEXTS.columns,
          variety: { ...TEXTS.columns.variety, needed: false, counted: true },
        },
      },
    ],
    featured: ["labelled"],
    example: { uploads: LETTERS },
  },
  tagger: {
    title: "Train a tagger",
    lead: "Learn parts of speech from a treebank, so that a grammar’s slots have their usual names.",
    verb: "Train",
    service: "featurizer",
    route: "/v1/taggers",
    files: [{ field: "uploads", plain: true, label: "Treebank", hint: "CoNLL-U files." }],
    example: { uploads: ["examples/village_tagged.conllu"] },
  },
  density: {
    title: "Measure a grammar’s fit",
    lead: "Count how often a grammar’s constructions occur in each variety.",
    verb: "Measure",
    service: "featurizer",
    route: "/v1/densities",
    files: [TEXTS],
    check: checkCorpus(1),
    featured: ["grammar"],
    after: { grammars: ({ id }) => ({ grammar: id }) },
    example: { grammar: "example-grammar", uploads: LETTERS },
  },
};
