// The explorer of a study of change: a map, and the alignments of a site or a word.
import { get } from "../api.js";
import { button, fill, h, own, scrolling } from "../dom.js";
import { alignment, field, finder, inBatches, percent, pick, select } from "./parts.js";
import { frame, stage } from "./stage.js";
import { latest, queryOf, View } from "./view.js";

const MEASURES = {
  balance: "Divergence less convergence",
  convergence: "Convergence",
  divergence: "Divergence",
  distance: "All change",
  horizontal: "Change towards neighbours",
};
const SIGNS = { stable: "", convergent: "▲", divergent: "▼", neutral: "○" };
const CHOICE = ["site", "word", "filtered"];

export function changeExplorer(route, title, { geometry, words, measures, finding, notes }) {
  const view = new View(["show", ...CHOICE, "names", "window"]);
  const onchoose = (site) =>
    view.set({ site: geometry.sites[site] === view.fields.site ? null : geometry.sites[site] });
  const { element, siteMap } = stage(route, geometry, view, ["show", ...CHOICE], { onchoose });

  const show = select(Object.fromEntries(measures.map((name) => [name, MEASURES[name]])), (name) =>
    view.set({ show: name }),
  );
  const filter = select({ true: "Left out", false: "Included" }, (filtered) =>
    view.set({ filtered }),
  );
  const site = finder("Find a site", geometry.sites, (name) => view.set({ site: name }));
  const word = finder("Word", words, (name) => view.set({ word: name }));
  view.watch(["show", ...CHOICE], (fields) => {
    show.value = fields.show ?? measures[0];
    filter.value = fields.filtered ?? "true";
    site.input.value = fields.site ?? "";
    word.input.value = fields.word ?? "";
    if (siteMap.map) siteMap.reveal(geometry.sites.indexOf(fields.site));
  });

  const panel = h("section.card.panel");
  const load = async (fields) =>
    fields.site || fields.word
      ? alignments((await get(`${route}/alignments?${queryOf(fields)}`)).forms, view)
      : wordList(words, view);
  view.watch(
    CHOICE,
    latest(panel, load, (content) => fill(panel, content)),
  );
  const controls = [
    field("Map", show),
    field("Likely mismatches", filter),
    site.element,
    word.element,
  ];
  return frame({ route, title, lead: finding, notes, controls, map: element, panel });
}

function wordList(words, view) {
  const list = h("ul.picks");
  return [
    h("h2", "Alignments"),
    h("p.hint", "Choose a site on the map, or a word, to see how its forms changed."),
    list,
    inBatches(
      list,
      words,
      (word) =>
        h(
          "li",
          pick(word, () => view.set({ word })),
        ),
      120,
    ),
  ];
}

function alignments(forms, view) {
  const { site, word } = view.fields;
  const list = h("ul.compared");
  const entry = (form) => {
    const other = site ? "word" : "site";
    const rows = ["older", "newer", "standard"].map((role) => [
      role,
      form.columns.map((column) => column[role]),
    ]);
    const directions = form.columns.map((column) => column.direction);
    return h(
      "li",
      h(
        "div",
        pick(form[other], () => view.set({ site: null, word: null, [other]: form[other] })),
        h(
          "span.hint",
          form.columns.length
            ? `▲${percent(form.convergence)} ▼${percent(form.divergence)}`
            : percent(form.distance),
        ),
      ),
      form.columns.length
        ? h(
            "div.alignments",
            alignment([...rows, ["move", directions.map((way) => SIGNS[way])]], directions),
          )
        : h("div.ipa", own(form.older), " → ", own(form.newer)),
    );
  };
  return [
    h(
      "div.row.spread",
      h("h2", own([word, site].filter(Boolean).join(" in "))),
      button("Clear", () => view.set({ site: null, word: null }), ".quiet"),
    ),
    h(
      "p.hint",
      forms.length
        ? "The most changed come first. ▲ is a move towards the standard, ▼ a move away from it, and ○ neither."
        : "There is no pair of forms here.",
    ),
    forms.length > 0 && scrolling("Alignments", [list, inBatches(list, forms, entry)], ".long"),
  ];
}
