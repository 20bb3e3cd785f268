// Choose an analysis, and fill in its form.
import { action, button, h, heading } from "../dom.js";
import { draft, keepDraft } from "../drafts.js";
import { asked, formUrl, jobUrl } from "../results/addresses.js";
import { AREAS, STUDIES } from "../studies/index.js";
import { runExample } from "../study/examples.js";
import { studyForm } from "../study/form.js";

export async function render(key) {
  if (!Object.hasOwn(STUDIES, key)) return menu();
  if (asked().with) {
    keepDraft(key, JSON.parse(asked().with));
    history.replaceState(null, "", formUrl(key));
  }
  const { title, lead } = STUDIES[key];
  const output = h("div");
  const afresh = () => {
    keepDraft(key, {});
    dispatchEvent(new HashChangeEvent("hashchange"));
  };
  const example = async () => location.assign(jobUrl((await runExample(key)).id));
  return [
    heading(title, lead),
    h(
      "div.row.tools",
      STUDIES[key].example && button("Run an invented example", action(output, example)),
      button("Clear the form", afresh, ".quiet"),
    ),
    output,
    await studyForm(STUDIES[key], draft(key), (request) => keepDraft(key, request)),
  ];
}

function menu() {
  const tile = ([key, { title, lead, needs }]) =>
    h("a.card", { href: formUrl(key) }, h("h3", title), h("p", lead), h("p.hint", needs));
  const link = ([key, { title }]) => h("a.button", { href: formUrl(key) }, title);
  const area = ({ title, studies, pages = [] }) => {
    const all = Object.entries(studies);
    return h(
      "section.area",
      h("h2", title),
      h("div.tiles", all.filter(([, study]) => study.needs).map(tile)),
      h(
        "div.row",
        all.filter(([, study]) => !study.needs).map(link),
        pages.map(([label, href]) => h("a.button", { href }, label)),
      ),
    );
  };
  return [
    heading(
      "Analyse your data",
      "Upload a file, check how it was read, and get a report with figures fit for a paper. Each analysis has an example to try first.",
    ),
    AREAS.map(area),
  ];
}
