// The dendrogram, which hangs down to a strip of sites in the colours of the map.
import { fill, h } from "../dom.js";
import { pointIn, s } from "./svg.js";

const [WIDTH, FOOT, STRIP] = [300, 150, 14];

export class Tree {
  /** The callbacks get a site's place, or an area's number. */
  constructor(places, { onchoose, onpoint, onarea }) {
    this.places = places;
    this.onarea = onarea;
    this.leaves = [];
    this.branches = s("g.branches");
    this.strip = s("g.strip-cells");
    this.marks = s("g");
    const label = "Dendrogram. The list of areas holds the same groups.";
    const svg = s(
      "svg",
      { viewBox: `-2 -4 ${WIDTH + 4} ${FOOT + STRIP + 24}`, role: "img", "aria-label": label },
      this.branches,
      this.strip,
      this.marks,
    );
    const under = (event) => {
      const { x, y } = pointIn(svg, event);
      const site = this.leaves[Math.floor((x / WIDTH) * this.leaves.length)];
      return y > FOOT - 2 && y < FOOT + STRIP + 2 ? (site ?? null) : null;
    };
    svg.addEventListener("pointermove", (event) => onpoint(under(event)));
    svg.addEventListener("pointerleave", () => onpoint(null));
    svg.addEventListener("click", (event) => under(event) !== null && onchoose(under(event)));
    this.note = h("p.hint");
    this.element = h("div.tree", svg, this.note);
  }

  /** Draw a tree that is cut into `areas`, of which the one numbered `chosen` stands out. */
  draw(tree, areas, chosen) {
    const count = tree.labels.length;
    const areaOf = new Map(areas.flatMap((area) => area.sites.map((name) => [name, area])));
    const top = tree.merges.at(-1).height || 1;
    const nodes = tree.labels.map((name) => ({ x: 0, y: FOOT, area: areaOf.get(name) }));
    for (const [column, leaf] of tree.order.entries())
      nodes[leaf].x = ((column + 0.5) / count) * WIDTH;
    const paths = new Map();
    for (const { left, right, height } of tree.merges) {
      const [a, b, y] = [nodes[left], nodes[right], FOOT * (1 - height / top)];
      const area = a.area === b.area ? a.area : null;
      nodes.push({ x: (a.x + b.x) / 2, y, area });
      paths.set(area, `${paths.get(area) ?? ""}M${a.x} ${a.y}V${y}H${b.x}V${b.y}`);
    }
    this.leaves = tree.order.map((leaf) => this.places.get(tree.labels[leaf]));
    let start = 0;
    const blocks = areas.map((area) => {
      const [x, width] = [start, (area.sites.length / count) * WIDTH];
      start += width;
      return s(
        area.area === chosen ? "g.area-block.chosen" : "g.area-block",
        { onclick: () => this.onarea(area.area), "data-area": area.area },
        s("rect", { x, width, y: 0, height: FOOT - 2 }),
        s("rect.foot", { x, width, y: FOOT + STRIP + 3, height: 15, fill: area.colour }),
        width > 4 + 6 * String(area.area).length &&
          s("text", { x: x + width / 2, y: FOOT + STRIP + 11 }, String(area.area)),
      );
    });
    const thin = count > 150 ? 0.7 : 1.3;
    const lines = [...paths].map(([area, d]) =>
      s(area ? "path.within" : "path", {
        d,
        stroke: area?.colour ?? "#566270",
        "stroke-width": area ? thin : 1,
      }),
    );
    fill(this.branches, blocks, lines);
    const fit = tree.cophenetic_correlation?.toFixed(2);
    fill(
      this.note,
      "Choose a branch for its area, or the strip for a site.",
      fit && ` Cophenetic r = ${fit}.`,
    );
  }

  paint(colours) {
    const width = WIDTH / this.leaves.length;
    const runs = new Map();
    for (const [column, site] of this.leaves.entries())
      runs.set(
        colours[site],
        `${runs.get(colours[site]) ?? ""}M${column * width} ${FOOT}h${width}v${STRIP}h${-width}z`,
      );
    fill(
      this.strip,
      [...runs].map(([colour, d]) => s("path", { d, fill: colour })),
    );
  }

  mark(sites) {
    const columns = sites.map((site) => this.leaves.indexOf(site)).filter((column) => column >= 0);
    const pin = (column) =>
      `M${((column + 0.5) / this.leaves.length) * WIDTH} ${FOOT + STRIP}v${-STRIP}l-4 -8h8l-4 8`;
    fill(
      this.marks,
      columns.map((column) => s("path.pin", { d: pin(column) })),
    );
  }
}
