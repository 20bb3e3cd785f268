// An option that names something stored becomes a list to choose from.
import { named } from "./api.js";

/** The option's schema, with `fixed` and the names of the results of `kind` as its choices. */
export async function withChoices(
  declared,
  { kind, fixed = [], description = declared.description },
) {
  const stored = await named(kind).catch(() => new Map()); // the option can be done without
  return {
    description,
    default: declared.default,
    unset: "none",
    enum: [...new Set([...fixed, ...stored.keys()])],
  };
}
