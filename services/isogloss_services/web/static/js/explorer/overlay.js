// What keeps its size as a map is zoomed: symbols, names, badges and the scale bar.
import { s, symbolsAt } from "./svg.js";

const LONGEST = 24;
const DOT = {
  solid: true,
  outline: [1, 0, 0.7, 0.7, 0, 1, -0.7, 0.7, -1, 0, -0.7, -0.7, 0, -1, 0.7, -0.7],
};
const short = (name) => (name.length > LONGEST ? `${name.slice(0, LONGEST - 1).trim()}…` : name);

/** The elements, in pixels, for what `camera` sees of a map. */
export function overlay(geometry, map, camera, withNames) {
  const seen = geometry.spots
    .map((spot, site) => spot && { ...camera.toScreen(spot), site, from: spot.named_from })
    .filter((point) => point && camera.sees(point));
  // Where cells are roomy, an area's number stands below its site, and leaves room for the name.
  const drop = geometry.spacing * camera.scale > 40 ? 14 : 0;
  const badges = map.badges.map((own) => {
    const { x, y } = camera.toScreen(geometry.spots[own.site]);
    return { ...own, x, y: own.kind === "area" ? y + drop : y };
  });
  const named = withNames ? seen.filter((point) => hasRoom(point, geometry, badges, camera)) : [];
  const size = Math.min(Math.max(0.3 * geometry.spacing * camera.scale, 1.8), 3.2);
  const lift = Math.max(6, geometry.radius * camera.scale + 3);
  const plain = (point) => geometry.basis !== "world" && !map.marks[point.site]?.length;
  const markedBy = (number) =>
    seen.flatMap(({ x, y, site }) => {
      const [place, middle] = [map.marks[site].indexOf(number), (map.marks[site].length - 1) / 2];
      return place < 0 ? [] : { x: x + 2.3 * size * (place - middle), y };
    });
  return [
    map.symbols.map((symbol, number) => symbolsAt(symbol, markedBy(number), size)),
    symbolsAt(DOT, (map.show === "beams" ? seen : named).filter(plain), 1.4),
    named.map(({ x, y, site }) => s("text.name", { x, y: y - lift }, short(geometry.sites[site]))),
    badges.map(badge),
    geometry.kilometres && scaleBar(geometry.kilometres / camera.scale, camera.size),
  ];
}

/** The geometry says from which scale names are clear of each other. Badges come first. */
function hasRoom({ x, y, site, from }, geometry, badges, { scale, size }) {
  const half = 3 * short(geometry.sites[site]).length;
  const covers = (own) =>
    Math.abs(x - own.x) < half + 4 * own.text.length + 8 &&
    y - own.y > (own.kind === "area" ? -8 : -22) &&
    y - own.y < 28;
  return from <= scale && x > half && x < size.width - half && y > 16 && !badges.some(covers);
}

function badge({ x, y, text, kind }) {
  if (kind === "area")
    return s("g.badge", {}, s("circle", { cx: x, cy: y, r: 10 }), s("text", { x, y }, text));
  const width = 7.2 * short(text).length + 14;
  return s(
    "g.badge.site",
    {},
    s("circle", { cx: x, cy: y, r: 4 }),
    s("rect", { x: x - width / 2, y: y - 27, width, height: 19, rx: 5 }),
    s("text", { x, y: y - 17.5 }, short(text)),
  );
}

function scaleBar(perPixel, { width, height }) {
  const most = perPixel * Math.min(width / 4, 140);
  const power = 10 ** Math.floor(Math.log10(most));
  const length = [5, 2, 1].map((step) => step * power).find((each) => each <= most) ?? power;
  const [pixels, y] = [length / perPixel, height - 14];
  return s(
    "g.scale-bar",
    {},
    s("path", { d: `M14 ${y - 4}v4h${pixels}v-4` }),
    s("text.name", { x: 14 + pixels / 2, y: y - 5 }, `${length.toLocaleString("en")} km`),
  );
}
