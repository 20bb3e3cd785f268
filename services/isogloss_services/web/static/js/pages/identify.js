// Paste a text, and see its variety and the evidence.
import { named, path, post } from "../api.js";
import { action, button, caution, fill, folded, h, heading, own } from "../dom.js";
import { highlighted } from "../evidence.js";
import { field, options } from "../fields.js";
import { reportUrl } from "../results.js";
import { counted, country, language, percent } from "../words.js";

// Invented sentences.
const EXAMPLES = {
  pt: "A equipa apanhou o comboio de manhã, e o treinador está a preparar o plantel para o jogo desta época.",
  es: "Si querés, mañana tomamos el colectivo hasta la cancha y después comemos un asado con los pibes del barrio.",
  en: "The council said the neighbouring car park would stay shut for a fortnight whilst lorries clear the rubbish.",
  ar: "شو بدك تعمل هلق؟ أنا كتير تعبان وما فيني روح عالشغل بكرا، خلينا نضل بالبيت",
};
const REASONS = {
  no_words: () => "There are no words in this text.",
  other_language: (found) =>
    `This looks like ${found.language ? language(found.language) : "another language"}, which the model does not know.`,
  too_little_evidence: () => "There is too little to go on. A longer text would help.",
};
const MOST_SHARES = 6;
const LEVEL = 0.9;

const text = h("textarea.passage", { rows: 4, dir: "auto", required: true, spellcheck: "false" });
const output = h("div", { "aria-live": "polite" });
let lastModel;

export async function render(asked) {
  // A key may allow predictions and not lists, and then the model's name has to be typed.
  const models = await named("models").catch((error) =>
    error.status === 403 ? null : Promise.reject(error),
  );
  const starters = [...(models?.keys() ?? [])].filter(
    (name) => models.get(name).id.startsWith("starter-") && name !== "auto",
  );
  const model = models
    ? chooser(models, starters, asked || lastModel)
    : h("input", { value: asked || "auto", required: true });
  const identify = async () => {
    const [sent, name] = [text.value, (lastModel = model.value)];
    const { predictions } = await post(path("models", name, "predict"), {
      inputs: [sent],
      explain: true,
      level: LEVEL,
    });
    fill(output, answer(sent, predictions[0], name === "auto" || starters.includes(name)));
    output.scrollIntoView({ block: "nearest" });
  };
  const submit = h("button.button.primary", "Identify");
  const example = (code) => () => {
    [text.value, model.value] = [EXAMPLES[code], "auto"];
    submit.click();
  };
  const offered = Object.keys(EXAMPLES).filter((code) => starters.includes(code));
  const onkeydown = (event) =>
    event.key === "Enter" && (event.ctrlKey || event.metaKey) && submit.click();
  return [
    heading(
      "Which variety is this?",
      "Paste a text to see which variety of its language it resembles, how sure that is, and which words give it away.",
    ),
    models?.size === 0 &&
      caution(
        "There is no model yet. ",
        h("a", { href: "#/analyse/model" }, "Train one on your own texts."),
      ),
    h(
      "form.card",
      { onsubmit: action(output, identify), onkeydown },
      field("Text", text),
      offered.length > 0 &&
        h(
          "div.row.examples",
          h("span.hint", "Invented examples:"),
          offered.map((code) => button(language(code), example(code), ".quiet")),
        ),
      h("div.ask", field("Model", model), submit),
    ),
    output,
  ];
}

function chooser(models, starters, chosen) {
  const yours = [...models.keys()].filter((name) => name !== "auto" && !starters.includes(name));
  const group = (label, choices) =>
    choices.length > 0 && h("optgroup", { label }, options(choices, chosen));
  const included = starters
    .map((code) => [code, language(code)])
    .sort((a, b) => a[1].localeCompare(b[1]));
  return h(
    "select",
    { required: true },
    group(
      "Included",
      starters.length ? [["auto", "Choose by the text’s language"], ...included] : [],
    ),
    group(
      "Yours",
      yours.map((name) => [name, name]),
    ),
  );
}

const starterCaveat = (code) =>
  h(
    "p.hint.caveat",
    "An included model knows only these countries, some from official texts alone, and can be far off on everyday speech. ",
    h("a", { href: reportUrl("models", `starter-${code}`) }, "See what it learned from."),
  );

/** Only the included models' labels are known to be countries. */
function answer(sent, prediction, isStarter) {
  const { variety, probability, candidates, spans, reason, words } = prediction;
  const name = (label) => own(isStarter ? country(label) : label);
  const ranked = Object.entries(prediction.probabilities).sort((a, b) => b[1] - a[1]);
  const inView = ranked.length > MOST_SHARES + 2 ? MOST_SHARES : ranked.length;
  const shares = (entries) =>
    h(
      "div.shares",
      entries.map(([label, share]) =>
        h(
          "div",
          { class: candidates.includes(label) && "candidate" },
          name(label),
          h("progress", { value: share, "aria-hidden": "true" }),
          h("span", percent(share)),
        ),
      ),
    );
  const read = `Read ${counted(words, "word")}${prediction.language ? ` of ${language(prediction.language)}` : ""}.`;
  const fits =
    prediction.varieties?.length > 1 &&
    h(
      "p",
      "The text fits several varieties: ",
      prediction.varieties.map((label, index) => [index > 0 && ", ", name(label)]),
      ".",
    );
  return h(
    "section.card",
    { "aria-label": "Answer" },
    variety == null
      ? [h("h2.verdict", "No answer"), h("p", REASONS[reason]?.(prediction))]
      : [
          h("h2.verdict", name(variety), " ", h("small", `${percent(probability)} likely`)),
          h("p.hint", read),
          fits,
        ],
    prediction.unfamiliar &&
      caution(
        "This text is unlike what the model learned from, so it may be surer than it should be.",
      ),
    ranked.length > 0 && shares(ranked.slice(0, inView)),
    ranked.length > inView &&
      folded(`${ranked.length - inView} more`, shares(ranked.slice(inView))),
    ranked.length > 0 &&
      h(
        "p.hint",
        `A variety with a blue bar cannot be ruled out. On text like the model’s own, the true one is among those ${percent(LEVEL)} of the time.`,
      ),
    variety != null &&
      spans?.length > 0 &&
      ranked.length > 1 && [
        h("h3", "Evidence"),
        highlighted(sent, spans),
        h(
          "p.hint",
          h("mark.for", "Speaks for ", name(variety)),
          " · ",
          h("mark.against", "speaks for ", name(ranked[1][0])),
          ". A variety belongs to a text, and proves nothing about its writer.",
        ),
      ],
    variety != null && isStarter && starterCaveat(prediction.language),
  );
}
