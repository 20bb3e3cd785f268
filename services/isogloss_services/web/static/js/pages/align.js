// Align two transcriptions for their distance, or three for the direction of change.
import { post } from "../api.js";
import { button, caution, cautions, folded, h, heading, latest, scrolling } from "../dom.js";
import { draft, keepDraft } from "../drafts.js";
import { field, only, schemaFields, without } from "../fields.js";
import { keypad } from "../keypad.js";
import { requestSchema } from "../spec.js";
import { withStored } from "../stored_choices.js";
import { counted, decimal, titled } from "../words.js";

const ROUTE = "/v1/alignments";
// Invented transcriptions.
const EXAMPLES = {
  "Two forms": ["mɛlək", "mɔlkə", ""],
  "Three forms": ["huːs", "hœys", "hœys"],
  "A mixed change": ["ʃtʁaːsə", "stʁɔːs", "straːt"],
};
const DIVISORS = {
  alignment: "the length of the alignment",
  longer: "the length of the longer form",
  mean: "the mean length of the forms",
  sum: "the length of both forms together",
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
  const kept = draft("align");
  const offered = await withStored(without(properties, ["inputs"]), kept.settings);
  const settings = schemaFields(
    { ...only(offered, ["costs", "notation"]), ...offered },
    kept.settings,
  );
  const attributes = { autocapitalize: "off", autocomplete: "off", spellcheck: "false" };
  const forms = [true, true, false].map((required, index) =>
    h("input.ipa", { required, value: kept.forms?.[index], ...attributes }),
  );
  const output = h("div", { "aria-live": "polite" });
  const answers = latest(output);
  const changed = () => {
    keepDraft("align", { forms: forms.map(({ value }) => value), settings: settings.values() });
    answers.clear();
  };
  const align = async (event) => {
    event.preventDefault();
    const typed = forms.map(({ value }) => value).filter((form, index) => index < 2 || form.trim());
    await answers.show(async () => {
      const { normalise, ...chosen } = settings.values();
      const { alignments, notes } = await post(ROUTE, { inputs: [typed], normalise, ...chosen });
      const answer =
        typed.length === 2 ? pair(alignments[0], normalise) : triple(alignments[0], normalise);
      return h("section.card", { "aria-label": "Alignment" }, answer, cautions(notes));
    });
    output.firstElementChild?.scrollIntoView({ block: "nearest" });
  };
  const submit = h("button.button.primary", "Align");
  const example = ([label, values]) =>
    button(
      label,
      () => {
        for (const [index, input] of forms.entries()) input.value = values[index];
        changed();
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
      { onsubmit: align, oninput: changed },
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

function pair({ distance, cost, columns }, normalise = "alignment") {
  const divided =
    distance > 0 && normalise !== "none"
      ? `, divided by ${decimal(cost / distance)}, ${DIVISORS[normalise]}`
      : "";
  return [
    h("h2.verdict", `Distance ${decimal(distance)}`),
    h(
      "p.hint",
      `The changes cost ${decimal(cost)}${divided}. Forms that are the same have a distance of 0.`,
    ),
    columnTable(columns, ["first", "second"], "operation", "cost"),
  ];
}

function triple({ convergence, divergence, neutral, length, columns }, normalise) {
  let verdict = convergence > divergence ? "Towards the standard" : "Away from the standard";
  if (convergence === divergence)
    verdict = convergence || neutral ? "Changed, but no nearer or farther" : "No change";
  return [
    h("h2.verdict", verdict),
    h(
      "p.hint",
      `Convergence ${decimal(convergence)}, divergence ${decimal(divergence)} and neutral change ${decimal(neutral)}, as shares of ${counted(length, "column")}.`,
    ),
    normalise && caution("“Normalise” is for two forms. Change is always a share of the columns."),
    columnTable(columns, ["older", "newer", "standard"], "direction", "amount"),
  ];
}

/** A row for each form, and under them what happened in each column and how much it counts. */
function columnTable(columns, forms, kind, amount) {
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
