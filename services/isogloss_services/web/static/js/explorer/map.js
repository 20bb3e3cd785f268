// A map of sites, which paints what the server says and reports which site is chosen.
import { fill, h, own } from "../dom.js";
import { Camera } from "./camera.js";
import { overlay } from "./overlay.js";
import { lineOf, nearest, pathOf, s } from "./svg.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const HELP =
  "Map. Arrow keys go from site to site, Enter chooses one, Escape clears the choice, " +
  "and plus and minus zoom.";

export class SiteMap {
  /** `onchoose` gets a site's place, or null. `onpoint` gets the site that is pointed at. */
  constructor(geometry, view, { onchoose, onpoint = (_site) => {} }) {
    this.geometry = geometry;
    this.view = view;
    this.onpoint = onpoint;
    this.map = null;
    this.pointed = null;
    this.frame = 0;
    this.cells = geometry.spots.map(
      (spot, site) => spot && s("path", { d: pathOf(spot.cell, "Z"), "data-site": site }),
    );
    this.lines = s("g");
    this.ring = s("path.pointed");
    const land = pathOf(geometry.land, "Z");
    this.ground = s(
      "svg.ground",
      { "aria-hidden": true },
      s("path.land", { d: land }),
      s("g.cells", {}, this.cells),
      geometry.basis !== "world" && s("path.coast", { d: land }),
      s("path.frontier", { d: pathOf(geometry.borders) }),
      this.lines,
    );
    // The ring has a layer of its own, so that moving the pointer repaints no cells.
    this.pointing = s("svg.over", { "aria-hidden": true }, this.ring);
    this.over = s("svg.over", { "aria-hidden": true });
    this.tip = h("div.tip", { role: "status" });
    const attributes = { tabindex: 0, role: "application", "aria-label": HELP };
    const canvas = h("div.canvas", attributes, this.ground, this.pointing, this.over, this.tip);
    const onrest = () =>
      canvas.isConnected && view.set({ window: this.camera.window }, { passing: true });
    this.camera = new Camera(canvas, geometry, () => this.#redraw(), onrest);
    this.element = h(`div.map.${geometry.basis}`, canvas);
    this.buttons = this.#zoomButtons();
    this.element.style.setProperty("--shape", geometry.width / geometry.height);
    this.#listen(canvas, onchoose);
    view.watch(["window", "names"], (fields) => {
      this.camera.window = fields.window;
      this.#redraw();
    });
  }

  paint(map) {
    this.map = map;
    this.element.dataset.show = map.show;
    for (const [site, cell] of this.cells.entries()) cell?.setAttribute("fill", map.colours[site]);
    fill(
      this.lines,
      map.strokes.map((stroke) => lineOf(stroke)),
    );
    this.point(this.pointed);
    this.#redraw();
  }

  /** Outline a site and say what it has, or with null stop doing so. */
  point(site) {
    const spot = this.geometry.spots[site];
    this.pointed = spot ? site : null;
    this.ring.setAttribute("d", spot ? pathOf(spot.cell, "Z") : "");
    fill(
      this.tip,
      spot && [h("strong", own(this.geometry.sites[site])), " ", own(this.map?.texts[site])],
    );
  }

  /** Bring a site into view, if it is not. */
  reveal(site) {
    const spot = this.geometry.spots[site];
    if (spot && !this.camera.sees(this.camera.toScreen(spot), 30)) this.camera.moveTo(spot);
  }

  #redraw() {
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => {
      const { camera, map } = this;
      for (const layer of [this.ground, this.pointing])
        layer.setAttribute("viewBox", camera.box.join(" "));
      this.element.classList.toggle("zoomed", camera.zoom > 1);
      if (map)
        fill(this.over, overlay(this.geometry, map, camera, this.view.fields.names !== "false"));
    });
  }

  #zoomButtons() {
    const zoom = (text, label, factor) =>
      h(
        "button.button",
        {
          type: "button",
          "aria-label": label,
          title: label,
          onclick: () => this.camera.zoomBy(factor),
        },
        text,
      );
    return h(
      "div.zoom",
      zoom("+", "Zoom in", 1.8),
      zoom("−", "Zoom out", 1 / 1.8),
      zoom("□", "Show the whole map", 0),
    );
  }

  #listen(canvas, onchoose) {
    const under = ({ target }) => (target.dataset.site ? Number(target.dataset.site) : null);
    const point = (site) => {
      if (site === this.pointed) return;
      this.point(site);
      this.onpoint(site);
    };
    canvas.addEventListener("pointermove", (event) => point(under(event)));
    canvas.addEventListener(
      "pointerleave",
      (event) => event.pointerType === "mouse" && point(null),
    );
    canvas.addEventListener("click", (event) => {
      if (this.camera.dragged) return;
      point(under(event));
      onchoose(under(event));
    });
    canvas.addEventListener("keydown", (event) => {
      const factor = { "+": 1.8, "=": 1.8, "-": 1 / 1.8 }[event.key];
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.key in ARROWS) point(this.#next(ARROWS[event.key]));
      else if (factor) this.camera.zoomBy(factor);
      else if (event.key === "Enter" || event.key === " ") onchoose(this.pointed);
      else if (event.key === "Escape") onchoose(null);
      else return;
      event.preventDefault();
      this.reveal(this.pointed);
    });
  }

  /** The next site in a direction. A step sideways counts double. */
  #next([dx, dy]) {
    const { spots } = this.geometry;
    const from = spots[this.pointed];
    if (!from) return nearest(spots, this.camera);
    const ahead = spots.map((spot) => {
      const [x, y] = [spot?.x - from.x, spot?.y - from.y];
      return x * dx + y * dy > 0 ? { x: x * dx + y * dy, y: 2 * (x * dy + y * dx) } : null;
    });
    return nearest(ahead, { x: 0, y: 0 }) ?? this.pointed;
  }
}
