// The words that pushed a decision: as a list, and marked in their text.
import { h, own, scrolling } from "../dom.js";
import { direction } from "../words.js";

const MOST_WORDS = 8;

/**
 * Entries of the lexicon are listed with what they mean. Other words are listed only if the text
 * `isPlaced`, as speaking for the likeliest variety or the next.
 */
export function tellingWords(spans, isPlaced, [likeliest, next]) {
  const known = spans.filter(({ marker }) => marker);
  const shown = known.length || !isPlaced ? known : spans;
  const keys = shown.map(({ marker, text }) => marker?.entry ?? text.toLowerCase());
  const distinct = shown.filter((_, index) => keys.indexOf(keys[index]) === index);
  const row = ({ text, marker, weight, construction }) =>
    h(
      "li",
      h("strong", own(text)),
      marker
        ? [" “", marker.meaning, "”: ", marker.places]
        : [" speaks for ", (weight > 0 ? likeliest : next)?.cloneNode(true)],
      construction && [", as ", h("code", construction)],
    );
  const rows = distinct.slice(0, MOST_WORDS).map(row);
  return rows.length > 0 && [h("h3", "Telling words"), h("ul.telling", rows)];
}

/** Offsets count code points, and where spans overlap their weights add up. */
export function highlighted(text, spans) {
  const characters = Array.from(text);
  const weights = new Float64Array(characters.length);
  for (const { start, end, weight } of spans) {
    for (let at = start; at < end; at++) weights[at] += weight;
  }
  const strongest = weights.reduce((most, weight) => Math.max(most, Math.abs(weight)), 0);
  const pieces = [];
  for (let start = 0, end = 1; start < characters.length; end++) {
    if (weights[end] === weights[start]) continue;
    pieces.push(marked(characters.slice(start, end).join(""), weights[start], strongest));
    start = end;
  }
  return [
    h("h3", "In the text"),
    scrolling(
      "The marked text",
      h("p.passage.evidence", { dir: direction(text) }, pieces),
      ".tall",
    ),
    h(
      "p.hint",
      h("mark.for", "Speaks for the likeliest variety"),
      " · ",
      h("mark.against", "speaks for the next"),
    ),
  ];
}

function marked(text, weight, strongest) {
  if (!weight) return text;
  const side = weight > 0 ? "for" : "against";
  const title = `${side}: ${Math.abs(weight).toFixed(2)} in log-odds`;
  const mark = h(`mark.${side}`, { title }, text);
  mark.style.setProperty("--strength", Math.abs(weight) / strongest);
  return mark;
}
