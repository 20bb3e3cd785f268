// The explorer of a distance matrix: a map, a dendrogram, an MDS plot and a panel, all linked.
import { get } from "../api.js";
import { fill, h } from "../dom.js";
import { areasPanel } from "./areas.js";
import { atlasControls } from "./controls.js";
import { pairPanel, sitePanel } from "./pair.js";
import { counted } from "./parts.js";
import { Plot } from "./plot.js";
import { frame, savers, stage } from "./stage.js";
import { Tree } from "./tree.js";
import { latest, queryOf, View } from "./view.js";
import { NOTHING_PICKED, picker, wordPanel } from "./word.js";

const AREAS = ["linkage", "clusters"];
const CHOICE = [
  "show",
  "area",
  "site",
  "second",
  "word",
  ...Object.keys(NOTHING_PICKED),
  "isogloss",
];

export function atlasExplorer(route, title, overview) {
  const { geometry, words, data_kind: kind } = overview;
  const view = new View([...CHOICE, ...AREAS, "names", "window"], ["form", "isogloss"]);
  const places = new Map(geometry.sites.map((name, site) => [name, site]));
  const go = steps(view);
  const ask = recent(route);
  const chosen = () => [view.fields.site, view.fields.second].map((name) => places.get(name));
  const mark = (pointed = null) => {
    for (const each of [tree, plot]) each.mark([...new Set([...chosen(), pointed])]);
  };
  const linked = {
    onchoose: (site) => go.click(geometry.sites[site] ?? null),
    onarea: (area) => go.area(String(area) === view.fields.area ? null : area),
    onpoint: (site) => {
      siteMap.point(site);
      mark(site);
    },
  };
  const [tree, plot] = [new Tree(places, linked), new Plot(overview.mds, geometry.sites, linked)];
  const paint = () => {
    const colours =
      siteMap.map?.show === "beams" ? geometry.sites.map(() => "#8793a0") : siteMap.map?.colours;
    for (const each of colours ? [tree, plot] : []) each.paint(colours);
    mark();
  };
  const { element, siteMap } = stage(route, geometry, view, [...CHOICE, ...AREAS], {
    ...linked,
    onpaint: paint,
  });
  view.watch(["site"], ({ site }) => siteMap.map && siteMap.reveal(places.get(site)));

  const areasOf = async ({ linkage, clusters }) =>
    (await ask("areas", { linkage, clusters })).areas;
  const treeStatus = h("div");
  const loadTree = (fields) =>
    Promise.all([ask("tree", { linkage: fields.linkage }), areasOf(fields)]);
  view.watch(
    [...AREAS, "area"],
    latest(treeStatus, loadTree, ([found, areas], { area }) => {
      fill(treeStatus);
      tree.draw(found, areas, Number(area));
      paint();
    }),
  );

  const panel = h("section.card.panel", h("p.waiting", "Loading…"));
  const panelOf = async (fields) => {
    const { show, site, second, word } = fields;
    if (word && show !== "site")
      return wordPanel(await ask(`words/${encodeURIComponent(word)}`), { route, kind }, view, go);
    if (show === "word") return [h("h2", "In all words"), picker(view, kind)];
    if (site && second)
      return pairPanel(await ask("alignments", { first: site, second }), { route, kind }, go);
    const areas = await areasOf(fields);
    if (!site) return areasPanel(areas, fields.area, go);
    return sitePanel(
      site,
      await ask("map", { site }),
      areas.find((area) => area.sites.includes(site)),
      go,
    );
  };
  view.watch(
    [...CHOICE, ...AREAS],
    latest(panel, panelOf, (content) => refill(panel, content)),
  );

  const figure = (heading, name, ...content) => {
    const fields = () => ({
      figure: name,
      linkage: view.fields.linkage,
      clusters: view.fields.clusters,
    });
    return h(
      "section.card",
      h("h2", heading),
      content,
      savers(route, fields, () => name, ["svg", "pdf", "png", "csv"]),
    );
  };
  return frame({
    route,
    title,
    lead: [
      counted(geometry.sites.length, "site"),
      words.length > 0 && ` and ${counted(words.length, "word")}`,
      ` from ${overview.file}`,
    ],
    notes: overview.notes,
    controls: atlasControls(overview, view, go),
    map: element,
    panel,
    figures: [
      figure("Dendrogram", "dendrogram", treeStatus, tree.element),
      figure("MDS plot", "mds-plot", plot.element),
    ],
  });
}

/** The steps from one view to the next. */
function steps(view) {
  const noWord = { ...NOTHING_PICKED, word: null };
  const cleared = { ...noWord, show: null, area: null, site: null, second: null };
  const go = {
    cleared,
    area: (area) => view.set({ ...cleared, area }),
    // A word's map stays while its sites are looked at.
    site: (site) => {
      const { show, word } = view.fields;
      view.set({
        site,
        second: null,
        area: null,
        show: word || show === "word" ? "word" : site || show === "site" ? null : show,
      });
    },
    second: (second) => view.set({ second }),
    word: (word, form = []) =>
      view.set({ ...noWord, word, form, area: null, show: word && "word" }),
    show: (show) => view.set({ ...cleared, show }),
    /** A first click chooses a site, a second compares, and a third starts again. */
    click: (name) => {
      const { site, second, word, show } = view.fields;
      if (name && site && name !== site && !second && !word && show !== "word") go.second(name);
      else go.site(name === site && !second ? null : name);
    },
  };
  return go;
}

/** Gets parts of the atlas, and keeps the last few, since several panels ask for the same. */
function recent(route) {
  const kept = new Map();
  return (part, fields = {}) => {
    const url = `${route}/${part}?${queryOf(fields)}`;
    if (!kept.has(url)) {
      kept.set(url, get(url));
      kept.get(url).catch(() => kept.delete(url));
      if (kept.size > 30) kept.delete(kept.keys().next().value);
    }
    return kept.get(url);
  };
}

/** Replace what a panel holds, and keep the keyboard's place in it. */
function refill(panel, content) {
  const focused = panel.contains(document.activeElement) && document.activeElement;
  fill(panel, content);
  if (!focused) return;
  const key = focused.getAttribute("data-key");
  const same = key && panel.querySelector(`[data-key="${CSS.escape(key)}"]`);
  panel.tabIndex = -1;
  (same || panel).focus({ preventScroll: true });
}
