// The areas of an atlas, and one area's members and the forms that mark it.
import { button, h, own } from "../dom.js";
import { swatch } from "./legend.js";
import { counted, inBatches, number, percent, pick, row, table } from "./parts.js";

const name = (area) => [swatch(area.colour), `${area.area}. `, own(area.centre ?? "Too few words")];

/** `go` has the steps that lead on: `area`, `site` and `word`. */
export function areasPanel(areas, chosen, go) {
  const area = areas[chosen - 1];
  if (area) return oneArea(area, go);
  const entry = (each) =>
    h(
      "li",
      h("button.pick", { type: "button", onclick: () => go.area(each.area) }, name(each)),
      h("span.hint", counted(each.sites.length, "site")),
    );
  return [
    h("h2", "Areas"),
    h(
      "p.hint",
      "Choose an area to see what marks it. Choose a site on the map to measure from it.",
    ),
    h("ul.areas", areas.map(entry)),
  ];
}

function oneArea(area, go) {
  const columns = ["Inside", "Outside"];
  const members = h("ul.picks");
  const form = (mark) =>
    row(
      own(mark.word),
      h(
        "span.ipa",
        pick(mark.form, () => go.word(mark.word, [mark.form])),
      ),
      percent(mark.inside),
      percent(mark.outside),
    );
  const value = (mark) =>
    row(
      pick(mark.word, () => go.word(mark.word)),
      number(mark.inside),
      number(mark.outside),
    );
  return [
    h(
      "div.row.spread",
      h("h2", name(area)),
      button("All areas", () => go.area(null), ".quiet"),
    ),
    area.forms.length > 0 && [
      h(
        "p.hint",
        "The forms that mark it, with the share of sites that use each. Choose one for its isogloss.",
      ),
      table("Forms that mark the area", ["Word", "Form", ...columns], area.forms, form, 6),
    ],
    area.values.length > 0 &&
      table("Values that mark the area", ["Mean of", ...columns], area.values, value, 6),
    h("h3", counted(area.sites.length, "site")),
    members,
    inBatches(members, area.sites, (site) =>
      h(
        "li",
        pick(site, () => go.site(site)),
      ),
    ),
  ];
}
