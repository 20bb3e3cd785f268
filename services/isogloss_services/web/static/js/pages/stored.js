// Browse, export and delete what is stored.
import { page, path, remove } from "../api.js";
import { action, ask, button, caution, h, heading, own, problem } from "../dom.js";
import { pagedList } from "../lists.js";
import { detailsButton, reportUrl, saveButton, tryUrl } from "../results.js";
import { storedKinds } from "../spec.js";
import { bytes, titled, when } from "../words.js";

const FIRST = ["models", "distance-matrices", "changes", "audits", "language-maps"];

export async function render() {
  const { kinds, down } = await storedKinds();
  const order = [...new Set([...FIRST.filter((kind) => kinds.has(kind)), ...kinds.keys()])];
  const cards = await Promise.all([
    ...order.map((kind) => card(kind, (item) => result(kind, item, kinds.get(kind).report))),
    card("uploads", uploaded),
  ]);
  return [
    heading(
      "Stored results",
      "Everything that this server keeps. Using a name again adds a version, and the name then means the newest.",
    ),
    down.map((service) =>
      caution(`The ${service} service does not answer, so its results are not listed.`),
    ),
    cards.some(Boolean)
      ? cards
      : h(
          "p.card.empty",
          "Nothing is stored yet. ",
          h("a", { href: "#/analyse" }, "Analyse your own data."),
        ),
  ];
}

async function card(kind, row) {
  const section = (content) =>
    h("section.card", { "aria-label": titled(kind) }, h("h2", titled(kind)), content);
  try {
    const first = await page(kind);
    return first.items.length > 0 && section(pagedList(kind, first, row));
  } catch (error) {
    if (error.status < 500) throw error;
    return section(problem(error));
  }
}

function result(kind, item, hasReport) {
  const [output, name, included] = [
    h("div.below"),
    item.name ?? item.id,
    item.id.startsWith("starter-"),
  ];
  return h(
    "li",
    h(
      "div",
      h("strong", own(name)),
      h("p.hint", included ? "Comes with isogloss" : when(item.created)),
    ),
    h(
      "div.row",
      hasReport && h("a.button.quiet", { href: reportUrl(kind, item.id) }, "Report"),
      kind === "models" && h("a.button.quiet", { href: tryUrl(item) }, "Try"),
      detailsButton(kind, item.id, output, ".quiet"),
      saveButton("Export", path(kind, item.id, "export"), `${name}.zip`, output, ".quiet"),
      !included && deleteButton(kind, item, name, output),
    ),
    output,
  );
}

function uploaded(item) {
  const output = h("div.below");
  const about = h("p.hint", `${bytes(item.size)} · ${when(item.created)}`);
  return h(
    "li",
    h("div", h("strong", own(item.filename)), about),
    deleteButton("uploads", item, item.filename, output),
    output,
  );
}

function deleteButton(kind, { id, created }, name, output) {
  const confirmed = async () => {
    const warning = h("p", `This deletes the one stored on ${when(created)}. It cannot be undone.`);
    if (!(await ask(`Delete “${name}”?`, warning, "Delete"))) return;
    await remove(path(kind, id));
    const row = output.closest("li");
    const neighbour = (row.nextElementSibling ?? row.previousElementSibling)?.querySelector(
      "a, button",
    );
    const section = row.closest("section");
    row.remove();
    if (!section.querySelector("button:not([hidden])")) section.remove();
    (neighbour ?? document.querySelector("h1")).focus();
  };
  return button("Delete", action(output, confirmed), ".quiet.danger");
}
