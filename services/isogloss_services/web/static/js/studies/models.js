// Training a model, and all that is done with one.
import { isStarter } from "../stored_choices.js";
import { checkCorpus } from "../study/checks.js";
import { fromCorpus, TEXTS } from "./texts.js";

const TOWNS = ["examples/town_notes.csv"];
const isYours = (model) => !isStarter(model);
const fromModel = ({ id }) => ({ model: id });
const withCorpus = (model) => model.corpus && fromModel(model);

export const MODELS = {
  model: {
    title: "Train a model",
    lead: "Learn to tell varieties apart from your own texts, and see how well that works and which words do it.",
    needs: "Texts, each with its variety",
    verb: "Train",
    service: "classifier",
    route: "/v1/models",
    files: [TEXTS],
    check: checkCorpus(2),
    featured: ["features"],
    after: {
      corpora: fromCorpus,
      grammars: ({ id }) => ({ features: "constructions", grammar: id }),
    },
    example: { uploads: TOWNS, features: "unigrams", sample_words: 50 },
  },
  predictions: {
    title: "Classify a file",
    lead: "Get the variety of every text in a file, as a spreadsheet.",
    needs: "Texts, one in each row",
    verb: "Classify",
    service: "classifier",
    route: "/v1/predictions",
    files: [
      {
        field: "upload",
        reading: "reading",
        label: "Texts",
        hint: "A spreadsheet or CSV file with a text in each row, or a text file with one on each line.",
        columns: { text: { label: "Text", needed: true } },
      },
    ],
    featured: ["model", "keep"],
    also: { model: [["auto", "Choose by each text’s language"]] },
    offers: (table) => ({ keep: table.columns }),
    after: { models: fromModel },
    example: { model: "en", upload: "examples/located_posts.csv", keep: ["text"] },
  },
  similarity: {
    title: "Compare varieties",
    lead: "See which of a model’s varieties are alike, and which stand apart.",
    needs: "A model",
    verb: "Compare",
    service: "similarity",
    route: "/v1/similarities",
    files: [],
    featured: ["model", "other", "resamples"],
    after: { models: fromModel },
    example: { model: "example-model" },
  },
  evaluation: {
    title: "Evaluate a model",
    lead: "Score a model on labelled texts that it has not seen.",
    verb: "Evaluate",
    service: "classifier",
    route: "/v1/evaluations",
    files: [
      {
        ...TEXTS,
        optional: true,
        hint: `${TEXTS.hint} With none, the model is scored on held-out text of its own corpus.`,
      },
    ],
    check: checkCorpus(1),
    featured: ["model", "sample_words"],
    after: { models: fromModel, corpora: fromCorpus },
    example: { model: "example-model", sample_words: 20 },
  },
  unmasking: {
    title: "Unmask a model",
    lead: "Take a model’s strongest features away, round by round, to see how deep the differences go.",
    verb: "Unmask",
    service: "classifier",
    route: "/v1/unmaskings",
    files: [],
    featured: ["model", "rounds"],
    accepts: { model: isYours },
    after: { models: withCorpus },
    example: { model: "example-model", rounds: 5 },
  },
  "feature-sets": {
    title: "Compare feature sets",
    lead: "Rank function words, word sequences and constructions by how well they tell your varieties apart.",
    verb: "Compare",
    service: "classifier",
    route: "/v1/comparisons/feature-sets",
    files: [TEXTS],
    check: checkCorpus(2),
    featured: ["tagger"],
    after: { corpora: fromCorpus, models: ({ corpus }) => corpus && { corpus } },
    example: { uploads: ["examples/village_letters.csv"], folds: 2 },
  },
  groupings: {
    title: "Compare groupings of places",
    lead: "Find out which way of grouping places into varieties their texts bear out best.",
    verb: "Compare",
    service: "classifier",
    route: "/v1/comparisons/groupings",
    files: [
      { ...TEXTS, hint: "A spreadsheet or CSV file with a text and its place in each row." },
      {
        field: "table",
        plain: true,
        label: "Groupings",
        hint: "A table with the places in its first column, and a column of groups for each grouping.",
      },
    ],
    check: checkCorpus(2),
    omit: ["groupings"],
    after: { corpora: fromCorpus },
    example: { uploads: TOWNS, table: "examples/town_groupings.csv", features: "unigrams" },
  },
};
