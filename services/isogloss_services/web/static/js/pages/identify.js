// Paste a text, and see its variety and the evidence.
import { get, path, post } from "../api.js";
import { options } from "../controls.js";
import { button, fill, h, heading, latest, problem } from "../dom.js";
import { draft, keepDraft } from "../drafts.js";
import { field } from "../fields.js";
import { answer, LEVEL } from "../identify/answer.js";
import { formUrl } from "../results/addresses.js";
import { isStarter, storedChoices } from "../stored_choices.js";
import { direction, language } from "../words.js";

// An invented sentence for each included model.
const EXAMPLES = {
  en: "We're having a barbie this arvo, so grab some snags from the servo on your way.",
  es: "Si querés, mañana tomamos el colectivo hasta la cancha y después comemos un asado con los pibes.",
  pt: "A equipa apanhou o comboio de manhã, e o treinador está a preparar o jogo.",
  fr: "Mon chum a laissé son char au dépanneur, faque on va magasiner à pied.",
  de: "Im Jänner gibt es bei uns immer Erdäpfel mit Topfen zur Jause.",
  ar: "أنا مش عارف أعمل إيه دلوقتي، عايز أروح البيت بس الدنيا زحمة أوي",
  ru: "Байке сказал, что боорсоки и максым стоят двести сомов.",
};
const INCLUDED = ["auto", ...Object.keys(EXAMPLES)];
const TYPED = "\n"; // which no name can be

export async function render(asked) {
  const kept = draft("identify");
  const model = await chooser(asked || kept.model || "auto", Boolean(asked));
  const attributes = { rows: 4, required: true, spellcheck: "false" };
  const text = h("textarea.passage", attributes, kept.text ?? "");
  const output = h("div", { "aria-live": "polite" });
  const answers = latest(output);

  function changed() {
    text.dir = direction(text.value);
    keepDraft("identify", { text: text.value, model: model.read() });
    answers.clear();
  }

  async function identify(event) {
    event.preventDefault();
    const [sent, name] = [text.value, model.read()];
    await answers.show(async () => {
      const body = { inputs: [sent], explain: true, level: LEVEL };
      const { predictions } = await post(path("models", name, "predict"), body);
      return answer(sent, predictions[0], INCLUDED.includes(name.replace(/^starter-/, "")));
    });
    output.firstElementChild?.scrollIntoView({ block: "nearest" });
  }

  const example = (code) => () => {
    text.value = EXAMPLES[code];
    model.choose("auto");
    changed();
    form.requestSubmit();
  };
  const onkeydown = (event) =>
    event.key === "Enter" && (event.ctrlKey || event.metaKey) && form.requestSubmit();
  const form = h(
    "form.card",
    { onsubmit: identify, oninput: changed, onkeydown },
    field("Text", text),
    h(
      "div.row.examples",
      h("span.hint", "Invented examples:"),
      Object.keys(EXAMPLES).map((code) => button(language(code), example(code), ".quiet")),
    ),
    h("div.ask", model.element, h("button.button.primary", "Identify")),
  );
  text.dir = direction(text.value);
  if (model.failure) fill(output, problem(model.failure));
  return [
    heading(
      "Which variety is this?",
      "Paste a text to see which variety of its language it resembles, how sure that is, and which words give it away.",
    ),
    form,
    output,
    h("p.hint", "Many texts? ", h("a", { href: formUrl("predictions") }, "Classify a file.")),
  ];
}

/** A key may allow predictions and not lists. Then the name of a user's model has to be typed. */
async function chooser(wanted, wasAsked) {
  const reference = wanted.replace(/^starter-/, "");
  const yours = await storedChoices("models", wanted, (item) => !isStarter(item)).catch((error) =>
    error.status === 403 ? null : Promise.reject(error),
  );
  const isKnown = INCLUDED.includes(reference) || yours?.some(([value]) => value === wanted);
  const failure = wasAsked && yours && !isKnown && (await get(path("models", wanted)).catch(gone));
  const chosen = isKnown
    ? INCLUDED.includes(reference)
      ? reference
      : wanted
    : !yours
      ? TYPED
      : "auto";
  const included = Object.keys(EXAMPLES)
    .map((code) => [code, language(code)])
    .sort((a, b) => a[1].localeCompare(b[1]));
  const group = (label, choices) =>
    choices.length > 0 && h("optgroup", { label }, options(choices, failure ? null : chosen));
  const list = h(
    "select",
    { required: true, onchange: () => choose(list.value) },
    failure && h("option", { value: "" }, "choose…"),
    group("Included", [["auto", "Choose by the text’s language"], ...included]),
    group("Yours", yours ?? [[TYPED, "Another model…"]]),
  );
  const name = h("input", { value: isKnown ? "" : wanted });
  const named = field("Its name", name);
  function choose(value) {
    list.value = value;
    name.required = value === TYPED;
    named.hidden = !name.required;
  }
  choose(list.value);
  return {
    element: [field("Model", list), named],
    read: () => (list.value === TYPED ? name.value.trim() : list.value),
    choose,
    failure,
  };
}

const gone = (error) =>
  error.status === 404 ? new Error("That model was deleted. Choose another.") : error;
