// The bar of controls over an atlas.
import { fill, h, own } from "../dom.js";
import { field, finder, select } from "./parts.js";

const SHOWS = {
  areas: "Areas",
  fuzzy: "Fuzzy areas",
  mds: "MDS colours",
  neighbours: "Differences between neighbours",
  bundles: "Bundles of isoglosses",
  beams: "Beams",
  site: "Distance from a site",
  word: "A word",
};
const LINKAGES = {
  ward: "Ward",
  average: "Average (UPGMA)",
  weighted: "Weighted (WPGMA)",
  complete: "Complete",
  single: "Single",
};
const MOST_AREAS = 30;

export function atlasControls({ geometry, words, mds, data_kind: kind }, view, go) {
  const apart = geometry.basis === "world";
  const lacks = {
    word: !words.length,
    neighbours: apart,
    bundles: apart || !["transcriptions", "categorical"].includes(kind),
  };
  const show = select(
    Object.fromEntries(Object.entries(SHOWS).filter(([name]) => !lacks[name])),
    (name) => {
      if (name === "word") go.word(view.fields.word ?? words[0]);
      else if (name === "site")
        view.set({ ...go.cleared, site: view.fields.site ?? geometry.sites[0] });
      else go.show(name);
    },
  );
  const count = mds.filter(Boolean).length;
  const usual = Math.min(6, Math.max(2, Math.round(Math.sqrt(count))));
  // Changing the areas must show them, so a map that has none gives way.
  const regroup = (changes, passing) => {
    const stays = ["areas", "neighbours", "bundles"].includes(show.value);
    view.set({ ...(stays ? {} : go.cleared), ...changes, area: null }, { passing });
  };
  const slider = h("input", { type: "range", min: 1, max: Math.min(count, MOST_AREAS) });
  slider.addEventListener("input", () => regroup({ clusters: slider.value }, true));
  const linkage = select(LINKAGES, (name) => regroup({ linkage: name }, false));
  const [site, word] = [
    finder("Find a site", geometry.sites, go.site),
    finder({ categorical: "Item", numeric: "Variable" }[kind] ?? "Word", words, go.word),
  ];
  const [amount, kept] = [
    h("output"),
    h("ul.kept", { "aria-label": "Isoglosses kept on the map" }),
  ];
  view.watch(["show", "site", "word", "clusters", "linkage", "isogloss"], (fields) => {
    show.value = fields.show ?? (fields.site ? "site" : fields.word ? "word" : "areas");
    slider.value = amount.value = fields.clusters ?? usual;
    linkage.value = fields.linkage ?? "ward";
    site.input.value = fields.site ?? "";
    word.input.value = fields.word ?? "";
    const drop = (line) => () =>
      view.set({ isogloss: fields.isogloss.filter((other) => other !== line) });
    const chip = (line) =>
      h(
        "li",
        h(
          "button.button.quiet",
          { type: "button", "aria-label": `Remove ${line}`, onclick: drop(line) },
          own(line),
          "×",
        ),
      );
    fill(kept, fields.isogloss.map(chip));
  });
  return [
    field("Map", show),
    field("Areas", slider, amount),
    field("Linkage", linkage),
    site.element,
    words.length > 0 && word.element,
    kept,
  ];
}
