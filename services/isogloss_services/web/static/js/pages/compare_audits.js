// Whether a later audit's gaps are larger than an earlier one's.
import { get, path } from "../api.js";
import { action, cautions, fill, grid, h, heading } from "../dom.js";
import { only, schemaFields } from "../fields.js";
import { describe, queryProperties } from "../spec.js";
import { withStored } from "../stored_choices.js";
import { decimal, titled } from "../words.js";

const ROUTE = "/v1/audits/{name}/comparison";
const VERDICTS = {
  worse: "A gap has grown",
  better: "A gap has shrunk, and none has grown",
  no_worse: "No gap has grown",
  inconclusive: "These rows cannot tell",
};

export async function render(audit) {
  const declared = queryProperties((await describe("auditor")).paths[ROUTE].get);
  const properties = {
    before: { type: "string", needed: true, label: "Earlier audit" },
    audit: { type: "string", needed: true, label: "Later audit" },
    ...only(declared, ["tolerance"]),
  };
  const fields = schemaFields(await withStored(properties, { audit }), { audit });
  const output = h("div", { "aria-live": "polite" });
  async function compare() {
    const { audit: later, ...query } = fields.values();
    const found = await get(`${path("audits", later, "comparison")}?${new URLSearchParams(query)}`);
    fill(output, h("section.card", { "aria-label": "Comparison" }, answer(found)));
  }
  return [
    heading("Compare two audits", "See whether a new release of a system has made a gap grow."),
    h(
      "form.card",
      { onsubmit: action(output, compare) },
      fields.element,
      h("button.button.primary", "Compare"),
    ),
    output,
  ];
}

function answer({ verdict, reference, changes, notes, rows_needed: needed }) {
  const number = (value) => (value == null ? "" : decimal(value));
  const row = (one) => [
    one.variety,
    [titled(one.metric), one.positive, one.within, one.standardised && "standardised"]
      .filter(Boolean)
      .join(", "),
    ...[one.before, one.after, one.growth].map(number),
    one.low == null ? "" : `${number(one.low)} to ${number(one.high)}`,
    one.verdict ? titled(one.verdict) : "Not judged",
  ];
  const columns = [
    "Variety",
    "Metric",
    "Gap before",
    "Gap after",
    "Growth",
    "Its interval",
    "Verdict",
  ];
  return [
    h("h2.verdict", VERDICTS[verdict]),
    needed && h("p", `About ${decimal(needed)} rows in each audit would probably decide it.`),
    h("p.hint", `Each gap is a variety’s difference from ${reference}. Growth above 0 is worse.`),
    grid("Gaps", columns, changes.map(row)),
    cautions(notes),
  ];
}
