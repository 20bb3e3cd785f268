// An option that names something stored becomes a list to choose from.
import { everything } from "./api.js";
import { plain } from "./controls.js";
import { language, when } from "./words.js";

/** The kind that each such option names, in every request, and values that need nothing stored. */
const STORED = {
  audit: ["audits"],
  before: ["audits"],
  comparison: ["comparisons"],
  corpus: ["corpora"],
  costs: ["cost-tables", "unit", "phonetic"],
  cxg1: ["grammars"],
  cxg2: ["grammars"],
  evaluation: ["evaluations"],
  grammar: ["grammars"],
  judge: ["systems"],
  model: ["models"],
  other: ["models"],
  system: ["systems"],
  tagger: ["taggers"],
  unmasking: ["unmaskings"],
  wordlist: ["wordlists"],
};

export const isStarter = ({ id }) => id.startsWith("starter-");

/** Each name of a kind, and any other version that is `wanted`, as pairs of a value and a label. */
export async function storedChoices(kind, wanted, accepts = (_item) => true) {
  const choices = new Map();
  const names = new Set();
  for (const found of (await everything(kind)).filter(accepts)) {
    const item = typeof found === "string" ? { id: "", name: found } : found; // as systems are
    const { id, name } = item;
    const isNewest = name != null && !names.has(name);
    names.add(name);
    const label = isStarter(item) ? `${language(name)}, included` : name;
    if (isNewest) choices.set(id === wanted ? id : name, label);
    else if (id === wanted) choices.set(id, `${name ?? "unnamed"}, of ${when(item.created)}`);
  }
  return [...choices];
}

/** The properties, with choices for those that name something stored. */
export async function withStored(properties, given = {}, { also = {}, accepts = {} } = {}) {
  const offered = Object.entries(properties).map(async ([name, declared]) => {
    const schema = plain(declared);
    if (!(name in STORED) || schema.type !== "string") return [name, declared];
    const [kind, ...fixed] = STORED[name];
    // The list may be out of this key's reach, or its service down. The name can then be typed.
    const stored = await storedChoices(kind, given[name], accepts[name]).catch(() => null);
    if (!stored) return [name, declared];
    const always = [...fixed.map((value) => [value, value]), ...(also[name] ?? [])];
    const unset = schema.needed ? "choose…" : "none";
    return [name, { ...schema, unset, choices: [...always, ...stored] }];
  });
  return Object.fromEntries(await Promise.all(offered));
}
