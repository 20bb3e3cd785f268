// One site and those most like it, or two sites and the words behind their distance.
import { button, h, own, scrolling } from "../dom.js";
import { alignment, counted, inBatches, number, pick, row, table } from "./parts.js";
import { players } from "./sound.js";

const heading = (title, go) =>
  h(
    "div.row.spread",
    h("h2", title),
    button("Clear", () => go.site(null), ".quiet"),
  );

/** `map` is that of the distances from the site. */
export function sitePanel(site, map, area, go) {
  const others = map.rows
    .filter(([name, , , distance]) => name !== site && distance !== null)
    .sort((a, b) => a[3] - b[3]);
  return [
    heading(own(site), go),
    h(
      "p.hint",
      area && ["In ", pick(`area ${area.area}`, () => go.area(area.area)), ". "],
      "Choose a second site to compare the two, word by word.",
    ),
    table(
      "The sites most like it",
      ["Most like it", "Distance"],
      others,
      ([name, , , distance]) =>
        row(
          pick(name, () => go.second(name)),
          number(distance),
        ),
      8,
    ),
  ];
}

export function pairPanel(pair, { route, kind }, go) {
  const { first, second, distance, words } = pair;
  const list = h("ul.compared");
  const side = (site, word, forms) =>
    kind === "sound" ? players(route, site, word, forms) : own(forms.join(" / "));
  const entry = (word) =>
    h(
      "li",
      h(
        "div",
        pick(word.word, () => go.word(word.word)),
        h("span.hint", word.distance.toFixed(3)),
      ),
      word.alignments.length
        ? h("div.alignments", word.alignments.map(aligned))
        : h(
            "div",
            h("div", side(first, word.word, word.first)),
            h("div", side(second, word.word, word.second)),
          ),
    );
  const mean = words.length
    ? `, the mean of ${counted(words.length, "word")}. The most different come first, with the first site above the second, and variants in every pairing`
    : "";
  return [
    heading([own(first), " and ", own(second)], go),
    h(
      "p.hint",
      distance === null
        ? "They have no word in common."
        : `Their distance is ${number(distance)}${mean}.`,
    ),
    words.length > 0 &&
      scrolling("The words of both sites", [list, inBatches(list, words, entry, 25)], ".long"),
  ];
}

function aligned({ columns }) {
  const costs = columns.map(({ cost }) => (cost ? String(+cost.toFixed(2)).replace(/^0/, "") : ""));
  const rows = [
    columns.map((column) => column.first),
    columns.map((column) => column.second),
    costs,
  ];
  return alignment(
    rows.map((cells) => [null, cells]),
    columns.map((column) => column.operation),
  );
}
