// Choose an analysis, and fill in its form.
import { h, heading } from "../dom.js";
import { studyForm } from "../study/form.js";
import { STUDIES } from "../study/studies.js";

// A form keeps its files and settings while the user looks at its job. The menu starts afresh.
const forms = new Map();

export async function render(name) {
  if (!Object.hasOwn(STUDIES, name)) return menu();
  if (!forms.has(name)) forms.set(name, await studyForm(STUDIES[name]));
  return forms.get(name);
}

function menu() {
  forms.clear();
  const tile = ([name, { title, lead, needs }]) =>
    h("a.card", { href: `#/analyse/${name}` }, h("h2", title), h("p", lead), h("p.hint", needs));
  return [
    heading(
      "Analyse your data",
      "Upload a file, check how it was read, and get a report with figures fit for a paper.",
    ),
    h("div.tiles", Object.entries(STUDIES).map(tile)),
  ];
}
