// Align two transcriptions for their distance, or three for the direction of change.
import { post } from "../api.js";
import { action, button, cautions, fill, folded, h, heading, scrolling } from "../dom.js";
import { field, schemaFields, without } from "../fields.js";
import { keypad } from "../keypad.js";
import { requestSchema } from "../spec.js";
import { withChoices } from "../stored_choices.js";
import { counted, decimal, titled } from "../words.js";

const ROUTE = "/v1/alignments";
// Invented transcriptions.
const EXAMPLES = {
  "Two forms": ["mɛlək", "mɔlkə", ""],
  "Three forms": ["huːs", "hœys", "hœys"],
  "A mixed change": ["ʃtʁaːsə", "stʁɔːs", "straːt"],
};
const CAPTIONS = {
  match: "",
  substitution: "changed",
  deletion: "deleted",
  insertion: "inserted",
  stable: "",
  neutral: "neutral",
  convergent: "towards",
  divergent: "away",
};

export async function render() {
  const { properties } = await requestSchema("phonetic", ROUTE);
  const costs = await withChoices(properties.costs, { kind: "cost-tables", fixed: ["unit"] });
  const settings = schemaFields({
    costs,
    notation: properties.notation,
    ...without(properties, ["inputs", "costs"]),
  });
  const forms = [true, true, false].map((required) =>
    h("input.ipa", { required, autocapitalize: "off", autocomplete: "off", spellcheck: "false" }),
  );
  const output = h("div", { "aria-live": "polite" });
  const align = async () => {
    const typed = forms
      .map((input) => input.value)
      .filter((form, index) => index < 2 || form.trim());
    const { alignments, notes } = await post(ROUTE, { inputs: [typed], ...settings.values() });
    const answer = typed.length === 2 ? pair(alignments[0]) : triple(alignments[0]);
    fill(
      output,
      h("section.card", { "aria-label": "Alignment" }, answer, cautions(notes)),
    ).scrollIntoView({ block: "nearest" });
  };
  const submit = h("button.button.primary", "Align");
  const example = ([label, values]) =>
    button(
      label,
      () => {
        forms.forEach((input, index) => (input.value = values[index]));
        submit.click();
      },
      ".quiet",
    );
  return [
    heading(
      "Align transcriptions",
      "Two forms give their phonetic distance. Add the standard form to see whether a word moved towards it or away.",
    ),
    h(
      "form.card",
      { onsubmit: action(output, align) },
      h(
        "div.fields",
        field("First or older form", forms[0]),
        field("Second or newer form", forms[1]),
        field("Standard form, if any", forms[2]),
      ),
      h(
        "div.row.examples",
        h("span.hint", "Invented examples:"),
        Object.entries(EXAMPLES).map(example),
      ),
      folded("IPA symbols", keypad(forms)),
      folded("Settings", settings.element),
      h("div.actions", submit),
    ),
    output,
  ];
}

function pair({ distance, cost, length, columns }) {
  return [
    h("h2.verdict", `Distance ${decimal(distance)}`),
    h(
      "p.hint",
      `The changes cost ${decimal(cost)} over ${counted(length, "column")}. Forms that are the same have a distance of 0.`,
    ),
    grid(columns, ["first", "second"], "operation", "cost"),
  ];
}

function triple({ convergence, divergence, neutral, length, columns }) {
  let verdict = convergence > divergence ? "Towards the standard" : "Away from the standard";
  if (convergence === divergence)
    verdict = convergence || neutral ? "Changed, but no nearer or farther" : "No change";
  return [
    h("h2.verdict", verdict),
    h(
      "p.hint",
      `Convergence ${decimal(convergence)}, divergence ${decimal(divergence)} and neutral change ${decimal(neutral)}, as shares of ${counted(length, "column")}.`,
    ),
    grid(columns, ["older", "newer", "standard"], "direction", "amount"),
  ];
}

/** A row for each form, and under them what happened in each column and how much it counts. */
function grid(columns, forms, kind, amount) {
  const row = (label, cell, text) =>
    h(
      "tr",
      h("th", { scope: "row" }, label),
      columns.map((column) => h(`${cell}.${column[kind]}`, text(column))),
    );
  const table = h(
    "table.alignment",
    forms.map((form) => row(titled(form), "td.ipa", (column) => column[form] ?? "–")),
    row("Change", "td.hint", (column) => CAPTIONS[column[kind]]),
    row(titled(amount), "td", (column) => (column[amount] ? decimal(column[amount]) : "")),
  );
  return scrolling("Columns", table);
}
