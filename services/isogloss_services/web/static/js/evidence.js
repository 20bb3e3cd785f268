// A text with the spans that pushed a decision marked.
import { h } from "./dom.js";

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
  return h("p.passage.evidence", { dir: "auto" }, pieces);
}

function marked(text, weight, strongest) {
  if (!weight) return text;
  const side = weight > 0 ? "for" : "against";
  const mark = h(
    `mark.${side}`,
    { title: `${side}: ${Math.abs(weight).toFixed(2)} in log-odds` },
    text,
  );
  mark.style.setProperty("--strength", Math.abs(weight) / strongest);
  return mark;
}
