// Everything that is stored, and one result with all that can be done with it.
import { get, page, path } from "../api.js";
import { caution, h, heading, opening, own, problem } from "../dom.js";
import { pagedList } from "../lists.js";
import { resultUrl } from "../results/addresses.js";
import { deleteButton } from "../results/deleting.js";
import { importButton } from "../results/importing.js";
import { resultPanel } from "../results/panel.js";
import { views } from "../results/steps.js";
import { storedKinds } from "../spec.js";
import { isStarter } from "../stored_choices.js";
import { bytes, language, titled, when } from "../words.js";

const FIRST = ["models", "distance-matrices", "changes", "audits", "language-maps"];

let notice = null;

export const render = (address) => (address ? one(...address.split("/")) : all());

const redraw = (said) => {
  notice = said;
  if (location.hash === "#/stored") dispatchEvent(new HashChangeEvent("hashchange"));
  else location.hash = "#/stored";
};

async function all() {
  const { kinds, down } = await storedKinds();
  const order = [...new Set([...FIRST.filter((kind) => kinds.has(kind)), ...kinds.keys()])];
  const cards = await Promise.all([
    ...order.map((kind) =>
      card(kind, (item) => row(kind, item, "report" in kinds.get(kind).routes)),
    ),
    card("uploads", uploaded),
  ]);
  const output = h("div", notice && h("p.notice", { role: "status" }, notice));
  notice = null;
  return [
    heading(
      "Stored results",
      "Everything that this server keeps for you. Using a name again adds a version, and the name then means the newest.",
    ),
    h("div.row.tools", importButton(output)),
    output,
    down.map((service) =>
      caution(`The ${service} service does not answer, so its results are not listed.`),
    ),
    cards,
  ];
}

async function card(kind, item) {
  const section = (content) =>
    h("section.card", { "aria-label": titled(kind) }, h("h2", titled(kind)), content);
  try {
    const first = await page(kind);
    return first.items.length > 0 && section(pagedList(kind, first, item));
  } catch (error) {
    if (error.status < 500) throw error;
    return section(problem(error));
  }
}

const nameOf = (item) => (isStarter(item) ? language(item.name) : (item.name ?? item.id));

const about = (item, files) =>
  isStarter(item)
    ? `Comes with isogloss, as “${item.name}”`
    : [when(item.created), files?.length > 0 && [" · ", own(files.join(", "))]];

function row(kind, item, hasReport) {
  const output = h("div.below");
  const link = h("a", { href: resultUrl(kind, item.id) }, h("strong", own(nameOf(item))));
  const view = ([label, href]) => h("a.button.quiet", { href }, label);
  return h(
    "li",
    h("div", link, h("p.hint", about(item, item.files))),
    h(
      "div.row",
      views(kind, item.id, hasReport)
        .slice(0, kind === "audits" ? 1 : 2)
        .map(view),
      !isStarter(item) && deleteButton(kind, item, nameOf(item), output, redraw),
    ),
    output,
  );
}

function uploaded(item) {
  const output = h("div.below");
  const facts = h("p.hint", `${bytes(item.size)} · ${when(item.created)}`);
  return h(
    "li",
    h("div", h("strong", own(item.filename)), facts),
    deleteButton("uploads", item, item.filename, output, redraw),
    output,
  );
}

async function one(kind, id) {
  const [result, { kinds }] = await Promise.all([get(path(kind, id)), storedKinds()]);
  const { schema } = kinds.get(kind);
  const output = h("div");
  return [
    heading(own(nameOf(result)), [schema.description?.split("\n")[0], " ", about(result), "."]),
    h("section.card", await resultPanel(kind, result)),
    opening("As JSON", () => h("pre", { tabindex: 0 }, JSON.stringify(result, null, 2))),
    h("div.row", !isStarter(result) && deleteButton(kind, result, nameOf(result), output, redraw)),
    output,
  ];
}
