// Word lists and other dialect data, and what is measured on them.
import { checkRecordings, checkWordList } from "../study/checks.js";

const VALLEY = ["examples/valley.tsv"];
const STORED = { field: "wordlist", kind: "wordlists", label: "Word lists" };
const LEARNED = { costs: [["pmi", "pmi: learned from this list"]] };
const DATA = {
  field: "uploads",
  reading: "reading",
  stored: STORED,
  folder: true,
  featured: ["kind"],
  label: "Word list",
  hint: "A table of sites by words, a table with a form in each row, or a CLDF data set’s files. It may hold transcriptions, answers, numbers or ready distances. Recordings are a folder or a zip file of SITE_WORD.wav.",
};
const COORDINATES = {
  field: "coordinates",
  reading: "coordinate_reading",
  optional: true,
  label: "Coordinates",
  hint: "For the maps, if the word list has none: a KML file, or a table of sites with latitudes and longitudes.",
};
const OUTLINE = {
  field: "outline",
  optional: true,
  plain: true,
  rare: true,
  label: "Outline",
  hint: "The area to map, as KML or GeoJSON. Without one, the map shows coasts and borders.",
};
const recording = (slot, label, hint) => ({
  field: "uploads",
  stored: { ...STORED, field: "wordlists" },
  slot,
  label,
  hint,
  ...(slot ? { optional: true, plain: true, rare: true } : { reading: "reading" }),
});
const fromWordList = ({ id }) => ({ wordlist: id });

export const DIALECTS = {
  atlas: {
    title: "Make a dialect atlas",
    lead: "Measure the distance between sites, and explore their dialect areas and isoglosses on a map.",
    needs: "Transcriptions, answers, measurements or recordings",
    verb: "Make the atlas",
    service: "phonetic",
    route: "/v1/distance-matrices",
    files: [DATA, COORDINATES, OUTLINE],
    check: checkWordList,
    featured: ["costs", "diacritics"],
    also: LEARNED,
    omit: ["cost_upload", "cost_reading"],
    after: { wordlists: fromWordList, "cost-tables": ({ id }) => ({ costs: id }) },
    example: { uploads: VALLEY, coordinates: "examples/valley.kml" },
  },
  change: {
    title: "Study sound change",
    lead: "Compare two recordings of the same sites, and see where speech moved towards the standard and where away.",
    needs: "Two word lists and a standard",
    verb: "Compare",
    service: "phonetic",
    route: "/v1/changes",
    files: [
      recording(
        0,
        "Recordings",
        "One table with rows such as “1985_Ashby”, “2010_Ashby” and “standard”. Or choose the older word list here, and the newer one below.",
      ),
      recording(1, "Newer word list", "If it is a file of its own."),
      recording(2, "Standard forms", "If they are a file of their own."),
      {
        ...COORDINATES,
        field: "sites",
        label: "Sites",
        hint: "For maps and groups: a table of sites with latitudes, longitudes and, if you like, a column “group”.",
      },
      OUTLINE,
      {
        field: "decisions",
        rare: true,
        optional: true,
        plain: true,
        label: "Decisions",
        hint: "To overrule the filter: an earlier study’s table of mismatches, with its column “decision” filled in.",
      },
    ],
    check: checkRecordings,
    featured: ["older", "newer", "standard", "costs"],
    also: LEARNED,
    omit: ["coordinates", "cost_upload", "cost_reading"],
    after: { wordlists: ({ id }) => ({ wordlists: [id] }) },
    example: {
      uploads: ["examples/coast_recordings.tsv"],
      older: "1985",
      newer: "2010",
      sites: "examples/coast_sites.csv",
    },
  },
  wordlist: {
    title: "Store a word list",
    lead: "Read dialect data once, and choose it by name in any later analysis.",
    verb: "Store",
    service: "phonetic",
    route: "/v1/wordlists",
    files: [{ ...DATA, stored: null }, COORDINATES, OUTLINE],
    check: checkWordList,
    example: { uploads: VALLEY, coordinates: "examples/valley.kml" },
  },
  costs: {
    title: "Learn costs",
    lead: "Learn from a word list which sounds often stand for each other, and so should cost little.",
    verb: "Learn",
    service: "phonetic",
    route: "/v1/cost-tables",
    files: [{ ...DATA, folder: false, featured: [], hint: "Transcriptions, as for an atlas." }],
    check: checkWordList,
    featured: ["diacritics"],
    omit: ["coordinates", "coordinate_reading", "outline"],
    after: { wordlists: (list) => list.data_kind === "transcriptions" && fromWordList(list) },
    example: { uploads: VALLEY },
  },
  "cost-table": {
    title: "Store your own costs",
    lead: "Read a table of what it costs to align one sound with another.",
    verb: "Store",
    service: "phonetic",
    route: "/v1/cost-tables/from-table",
    files: [
      {
        field: "upload",
        label: "Costs",
        hint: "A square table of sounds, or a row for each pair of sounds with its cost.",
      },
    ],
    example: { upload: "examples/vowel_costs.csv" },
  },
};
