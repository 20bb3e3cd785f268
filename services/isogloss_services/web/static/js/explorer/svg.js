// Builds SVG, and the marks that both a map and its legend draw.
import { fill } from "../dom.js";

/** As `h`, for SVG. */
export function s(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value != null) element.setAttribute(name, value);
  }
  if (classes.length) element.classList.add(...classes);
  return fill(element, children);
}

/** Rings or lines, each as x and y in turn, as the data of one path. */
export const pathOf = (runs, end = "") => runs.map((run) => `M${run.join(" ")}${end}`).join("");

/** One symbol at each of some points. */
export function symbolsAt(symbol, points, size) {
  const at = ({ x, y }) => symbol.outline.map((v, k) => ((k % 2 ? y : x) + v * size).toFixed(1));
  return s(symbol.solid ? "path.solid" : "path.hollow", { d: pathOf(points.map(at), "Z") });
}

export const lineOf = (stroke, runs = stroke.lines) =>
  s(`path.line.${stroke.kind}`, {
    d: pathOf(runs),
    stroke: stroke.colour,
    "stroke-width": stroke.width,
    "stroke-dasharray": stroke.dashes.join(" ") || null,
    "stroke-linecap": stroke.dashes.length ? "butt" : "round",
  });

/** Where a pointer's event is, in the units of an SVG's `viewBox`. */
export const pointIn = (svg, event) =>
  new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());

/** The place of the point that is nearest to `to`, if any is within `reach`. Some may be null. */
export function nearest(points, to, reach = Number.POSITIVE_INFINITY) {
  let [best, least] = [null, reach];
  points.forEach((point, place) => {
    const away = point && Math.hypot(point.x - to.x, point.y - to.y);
    if (point && away < least) [best, least] = [place, away];
  });
  return best;
}
