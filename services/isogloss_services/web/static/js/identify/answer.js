// A prediction in plain words: a variety, a region or "Not sure", and the words that tell.
import { caution, folded, h, own } from "../dom.js";
import { reportUrl } from "../results/addresses.js";
import { counted, country, language, percent } from "../words.js";
import { highlighted, tellingWords } from "./evidence.js";

export const LEVEL = 0.9;

const UNJUDGED = {
  no_words: () => "There are no words in this text.",
  other_language: (found) =>
    `This looks like ${found.language ? language(found.language) : "another language"}, which the model does not know.`,
  too_little_evidence: () => "There is too little to go on. A longer text would help.",
};
const MOST_SHARES = 5;
const LIKELY = 0.5;

/** Only the included models' labels are known to be countries. */
export function answer(sent, prediction, isIncluded) {
  const card = (...content) => h("section.card", { "aria-label": "Answer" }, content);
  if (prediction.reason in UNJUDGED)
    return card(
      h("h2.verdict.unsure", "No answer"),
      h("p", UNJUDGED[prediction.reason](prediction)),
    );

  const name = (label) => own(isIncluded ? country(label) : label);
  const ranked = Object.entries(prediction.probabilities).sort((a, b) => b[1] - a[1]);
  const isNamed = prediction.variety != null && prediction.probability >= LIKELY;
  const isPlaced = isNamed || prediction.region != null;
  const read = `Read ${counted(prediction.words, "word")}${prediction.language ? ` of ${language(prediction.language)}` : ""}.`;
  const bars = shares(ranked, prediction.candidates, name);
  return card(
    verdict(prediction, isNamed, name),
    h("p.hint", read),
    prediction.varieties?.length > 1 &&
      h("p", "The text fits several varieties: ", listed(prediction.varieties, name), "."),
    isPlaced &&
      prediction.unfamiliar &&
      caution("This text is unlike what the model learned from, so take the answer with care."),
    tellingWords(prediction.spans ?? [], isPlaced, [
      name(ranked[0][0]),
      ranked[1] && name(ranked[1][0]),
    ]),
    isNamed ? bars : folded("The probability of each variety", bars),
    isPlaced && prediction.spans?.length > 0 && highlighted(sent, prediction.spans),
    h(
      "p.hint.caveat",
      "A variety belongs to a text, and proves nothing about its writer. ",
      isIncluded &&
        h(
          "a",
          { href: reportUrl("models", `starter-${prediction.language}`) },
          "See how often this model is right.",
        ),
    ),
  );
}

const listed = (labels, name) => labels.map((label, index) => [index > 0 && ", ", name(label)]);

function verdict({ variety, probability, region }, isNamed, name) {
  const likely = (share) => h("small", `${percent(share)} likely`);
  if (isNamed) return h("h2.verdict", name(variety), " ", likely(probability));
  if (region)
    return [
      h("h2.verdict", own(region.name), " ", likely(region.probability)),
      h("p", "The text does not tell which of these: ", listed(region.varieties, name), "."),
    ];
  return [
    h("h2.verdict.unsure", "Not sure"),
    h("p", "Nothing in this text points clearly to one variety. Most short texts are like that."),
  ];
}

function shares(ranked, candidates, name) {
  const inView = ranked.length > MOST_SHARES + 2 ? MOST_SHARES : ranked.length;
  const row = ([label, share]) =>
    h(
      "div",
      { class: candidates.includes(label) && "candidate" },
      name(label),
      h("progress", { value: share, "aria-hidden": "true" }),
      h("span", percent(share)),
    );
  return [
    h("div.shares", ranked.slice(0, inView).map(row)),
    ranked.length > inView &&
      folded(`${ranked.length - inView} more`, h("div.shares", ranked.slice(inView).map(row))),
    h(
      "p.hint",
      `A variety in bold cannot be ruled out: the true one is among those ${percent(LEVEL)} of the time.`,
    ),
  ];
}
