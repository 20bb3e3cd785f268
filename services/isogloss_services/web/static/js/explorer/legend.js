// What a map's colours and lines mean.
import { h, own } from "../dom.js";
import { lineOf, s, symbolsAt } from "./svg.js";

const sample = (...content) =>
  s("svg.sample", { viewBox: "0 0 22 14", "aria-hidden": true }, content);

export const swatch = (colour, symbol = null) =>
  sample(
    s("rect", { width: 22, height: 14, rx: 3, fill: colour }),
    symbol && symbolsAt(symbol, [{ x: 11, y: 7 }], 3.4),
  );

export function legend({ keys, symbols, scale, strokes }) {
  const entries = [
    ...keys.map((key) => h("li", swatch(key.colour, symbols[key.symbol]), own(key.label))),
    ...strokes
      .filter((stroke) => stroke.label)
      .map((stroke) => h("li", sample(lineOf(stroke, [[1, 7, 21, 7]])), own(stroke.label))),
  ];
  return [
    scale && colourScale(scale),
    entries.length > 0 && h("ul.keys", { "aria-label": "Legend" }, entries),
  ];
}

function colourScale({ label, colours, ticks }) {
  const bar = h("div.bar");
  bar.style.background = `linear-gradient(to right, ${colours.join(",")})`;
  return h(
    "div.colour-scale",
    label,
    h(
      "div",
      bar,
      h(
        "div.readings",
        ticks.map(([, text]) => h("span", text)),
      ),
    ),
  );
}
