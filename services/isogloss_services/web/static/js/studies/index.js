// The analyses that start a job. What is not said of one here comes from its route's schema.
//
// A study has its `service` and `route`, the `files` that it takes (see study/input.js), and the
// settings that are `featured`. One that says what it `needs` gets a tile in the menu.
//   fields   amends the schemas of settings, such as with `choices`
//   check    reads the files before the job starts (study/checks.js)
//   offers   turns settings into lists of what the first table holds
//   refuses  says why a request must fail, if it must
//   after    for each kind of result that leads on to it, the request to start from
//   example  a request on the invented files; `example-KEY` is the result of that study's example
import { AUDITS } from "./audits.js";
import { DIALECTS } from "./dialects.js";
import { GRAMMARS } from "./grammars.js";
import { MODELS } from "./models.js";

export const AREAS = [
  { title: "Varieties of a language", studies: MODELS },
  {
    title: "Bias in other systems",
    studies: AUDITS,
    pages: [
      ["Compare two audits", "#/compare-audits"],
      ["Rewrite text with a variety’s features", "#/rewrite"],
    ],
  },
  { title: "Dialect atlases", studies: DIALECTS },
  { title: "Corpora and grammars", studies: GRAMMARS },
];

export const STUDIES = Object.assign({}, ...AREAS.map(({ studies }) => studies));

export const exampleName = (key) => `example-${key}`;

/** The key of the study that sends such a request. Of several, it is one that `takes` it. */
export function studyAt(route, request) {
  const keys = Object.keys(STUDIES).filter((key) => STUDIES[key].route === route);
  return (
    keys.find((key) => STUDIES[key].takes?.(request)) ?? keys.find((key) => !STUDIES[key].takes)
  );
}
