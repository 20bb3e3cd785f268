// A map with its title, its legend, its numbers and the buttons that save it.
import { download, get } from "../api.js";
import { action, button, cautions, fill, folded, h, own, saveAs } from "../dom.js";
import { legend } from "./legend.js";
import { SiteMap } from "./map.js";
import { counted, numbers } from "./parts.js";
import { latest, queryOf } from "./view.js";

const FORMATS = {
  svg: "SVG",
  pdf: "PDF",
  png: "PNG",
  csv: "CSV",
  xlsx: "Excel",
  geojson: "GeoJSON",
};

/** Buttons that save the view that `fields` gives, each in one of `formats`. */
export function savers(route, fields, filename, formats) {
  const failure = h("div");
  const save = (format) => async () =>
    saveAs(
      await download(`${route}/map.${format}?${queryOf(fields())}`),
      `${filename()}.${format}`,
    );
  return [
    h(
      "div.row.savers",
      "Save",
      formats.map((format) => button(FORMATS[format], action(failure, save(format)), ".quiet")),
    ),
    failure,
  ];
}

/** The map follows the fields of `view` that are `asked`. `onpaint` gets each map that is shown. */
export function stage(
  route,
  geometry,
  view,
  asked,
  { onchoose, onpoint = undefined, onpaint = (_map) => {} },
) {
  const siteMap = new SiteMap(geometry, view, { onchoose, onpoint });
  const [title, status, keys, caption] = [
    h("h2", "Map"),
    h("div.status"),
    h("div.legend"),
    h("p.hint"),
  ];
  const rows = h("div");
  const details = folded("The map's numbers", rows);
  const tabulate = () =>
    fill(
      rows,
      details.open &&
        siteMap.map &&
        numbers(siteMap.map, (name) => onchoose(geometry.sites.indexOf(name))),
    );
  details.addEventListener("toggle", tabulate);
  const show = (map) => {
    fill(status);
    fill(title, own(map.title));
    fill(keys, legend(map));
    fill(caption, map.caption);
    siteMap.paint(map);
    tabulate();
    onpaint(map);
  };
  view.watch(
    asked,
    latest(status, (fields) => get(`${route}/map?${queryOf(fields)}`), show),
  );
  const names = h("input", { type: "checkbox", checked: view.fields.names !== "false" });
  names.addEventListener("change", () => view.set({ names: names.checked ? null : "false" }));
  const formats = Object.keys(FORMATS).filter(
    (format) => format !== "geojson" || geometry.basis !== "layout",
  );
  const element = h(
    geometry.width > 1.25 * geometry.height ? "section.card.stage.landscape" : "section.card.stage",
    h("div.row", title, h("label.names", names, "Names"), siteMap.buttons),
    status,
    siteMap.element,
    keys,
    caption,
    savers(
      route,
      () => view.fields,
      () => title.textContent.replace(/[^\p{L}\p{M}\p{N}]+/gu, " ").trim(),
      formats,
    ),
    details,
  );
  return { element, siteMap };
}

/** The whole explorer: its name, a bar of controls, the map, a panel and further figures. */
export const frame = ({ route, title, lead, notes, controls, map, panel, figures = [] }) =>
  h(
    "div.explorer",
    h(
      "header",
      h("h1", { tabindex: -1 }, own(title)),
      h("p.lead", lead),
      h("a", { href: route.replace("/v1/", "#/stored/") }, "Tables and next steps"),
    ),
    h("div.controls", controls),
    map,
    panel,
    figures.length > 0 && h("div.figures", figures),
    notes.length > 0 && folded(`${counted(notes.length, "note")} on the data`, cautions(notes)),
  );
