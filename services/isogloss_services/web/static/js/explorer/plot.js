// The MDS plot, with each site in its colour on the map.
import { fill, h } from "../dom.js";
import { nearest, pointIn, s } from "./svg.js";

const [WIDTH, HEIGHT, MARGIN] = [300, 230, 10];

export class Plot {
  /** `mds` has each site's dimensions, or null. The callbacks get a site's place. */
  constructor(mds, names, { onchoose, onpoint }) {
    const known = mds.filter(Boolean);
    const spans = [0, 1].map((axis) => {
      const values = known.map((point) => point[axis]);
      const [low, high] = [Math.min(...values), Math.max(...values)];
      return { middle: (low + high) / 2, length: high - low || 1e-12 };
    });
    const scale = Math.min(
      (WIDTH - 2 * MARGIN) / spans[0].length,
      (HEIGHT - 2 * MARGIN) / spans[1].length,
    );
    this.names = names;
    this.points = mds.map(
      (point) =>
        point && {
          x: WIDTH / 2 + (point[0] - spans[0].middle) * scale,
          y: HEIGHT / 2 - (point[1] - spans[1].middle) * scale,
        },
    );
    const r = Math.min(Math.max(55 / Math.sqrt(known.length), 1.3), 5);
    this.dots = this.points.map((point) => point && s("circle", { cx: point.x, cy: point.y, r }));
    this.marks = s("svg.over", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-hidden": true });
    const label = "MDS plot. The table of the MDS colour map holds its numbers.";
    const svg = s(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
      s("g.dots", {}, this.dots),
    );
    const under = (event) => nearest(this.points, pointIn(svg, event), 14);
    svg.addEventListener("pointermove", (event) => onpoint(under(event)));
    svg.addEventListener("pointerleave", () => onpoint(null));
    svg.addEventListener("click", (event) => under(event) !== null && onchoose(under(event)));
    this.element = h(
      "div",
      h("div.plot", svg, this.marks),
      h("p.hint", "The nearer two points, the more alike. Colours are those of the map."),
    );
  }

  paint(colours) {
    for (const [site, dot] of this.dots.entries()) dot?.setAttribute("fill", colours[site]);
  }

  mark(sites) {
    const marks = sites
      .filter((site) => this.points[site])
      .map((site, _, all) => {
        const { x, y } = this.points[site];
        const lowest = all.length > 1 && all.every((other) => this.points[other].y <= y);
        const side = x > WIDTH / 2 ? "end" : "start";
        return [
          s("circle.pin-ring", { cx: x, cy: y, r: 6 }),
          s(
            `text.name.${side}`,
            { x: x + (side === "end" ? -4 : 4), y: y + (lowest ? 14 : -6) },
            this.names[site],
          ),
        ];
      });
    fill(this.marks, marks);
  }
}
