// Which part of a map is in view, and the dragging, pinching and scrolling that move it.
const DEEPEST = 200;
const within = (value, low, high) => Math.min(Math.max(value, low), high);

export class Camera {
  /** `onmove` is called at every step, and `onrest` once a gesture has ended. */
  constructor(element, { width, height }, onmove, onrest) {
    this.element = element;
    this.whole = { width, height };
    this.onmove = onmove;
    this.onrest = onrest;
    this.size = { width: 1, height: 1 };
    this.window = null;
    this.dragged = false;
    this.timer = 0;
    new ResizeObserver(() => {
      if (!element.clientWidth) return;
      this.size = { width: element.clientWidth, height: element.clientHeight };
      onmove();
    }).observe(element);
    this.#listen();
  }

  /** The middle and the zoom as the API takes them, or null for the whole map. */
  get window() {
    return this.zoom > 1 ? [this.x, this.y, this.zoom].map((v) => +v.toFixed(2)).join(",") : null;
  }

  set window(text) {
    const [x, y, zoom] = (text ?? "").split(",").map(Number);
    this.#place(x || 0, y || 0, zoom || 1);
  }

  /** The pixels to a unit of the map. */
  get scale() {
    const { size, whole } = this;
    return this.zoom * Math.min(size.width / whole.width, size.height / whole.height);
  }

  /** What is in view, as an SVG's `viewBox`. */
  get box() {
    const [width, height] = [this.size.width / this.scale, this.size.height / this.scale];
    return [this.x - width / 2, this.y - height / 2, width, height];
  }

  toScreen({ x, y }) {
    const { scale, size } = this;
    return { x: (x - this.x) * scale + size.width / 2, y: (y - this.y) * scale + size.height / 2 };
  }

  sees({ x, y }, margin = 0) {
    const { width, height } = this.size;
    return x > margin && y > margin && x < width - margin && y < height - margin;
  }

  moveTo({ x, y }, zoom = this.zoom) {
    this.#place(x, y, zoom);
    this.onmove();
    clearTimeout(this.timer);
    this.timer = setTimeout(this.onrest, 250);
  }

  /** Zoom about a point of the window, by default the middle of the map, which stays put. */
  zoomBy(factor, about = null) {
    const { left, top, width, height } = this.element.getBoundingClientRect();
    const zoom = within(this.zoom * factor, 1, DEEPEST);
    const shift = (1 - this.zoom / zoom) / this.scale;
    const [dx, dy] = about ? [about.x - left - width / 2, about.y - top - height / 2] : [0, 0];
    this.moveTo({ x: this.x + dx * shift, y: this.y + dy * shift }, zoom);
  }

  #place(x, y, zoom) {
    const { width, height } = this.whole;
    this.zoom = within(zoom, 1, DEEPEST);
    const edge = Math.max(0, 1 / this.zoom - 0.5);
    this.x = within(x, width * edge, width * (1 - edge));
    this.y = within(y, height * edge, height * (1 - edge));
  }

  #listen() {
    const pointers = new Map();
    const on = (name, listener) =>
      this.element.addEventListener(name, listener, { passive: false });
    on("wheel", (event) => {
      if (this.zoom === 1 && event.deltaY > 0) return; // so that the page still scrolls
      event.preventDefault();
      this.zoomBy(2 ** (-within(event.deltaY, -100, 100) / 220), event);
    });
    on("pointerdown", (event) => {
      if (event.isPrimary) pointers.clear();
      this.dragged = !event.isPrimary;
      pointers.set(event.pointerId, event);
    });
    on("pointermove", (event) => {
      const last = pointers.get(event.pointerId);
      if (!last || !event.buttons) return;
      const [dx, dy] = [event.x - last.x, event.y - last.y];
      if (!this.dragged && Math.hypot(dx, dy) < 5) return;
      this.dragged = true;
      this.element.setPointerCapture(event.pointerId);
      pointers.set(event.pointerId, event);
      const other = [...pointers.values()].find((each) => each !== event);
      const apart = (from) => Math.hypot(from.x - other.x, from.y - other.y) || 1;
      if (other) this.zoomBy(apart(event) / apart(last), other);
      else this.moveTo({ x: this.x - dx / this.scale, y: this.y - dy / this.scale });
    });
    on("pointerup", (event) => pointers.delete(event.pointerId));
    on("pointercancel", (event) => pointers.delete(event.pointerId));
  }
}
