// Says which column is which, and what the columns of labels hold.
import { plain, select } from "../controls.js";
import { fill, h, own } from "../dom.js";
import { field } from "../fields.js";
import { counted, decimal } from "../words.js";

const MOST_VALUES = 12;

const key = (column) =>
  column
    .trim()
    .toLowerCase()
    .replaceAll(/[\s_-]+/g, "_");

/**
 * A role has a `label`, perhaps a `hint`, and the `usual` names by which the server finds it. It
 * may be `needed`, `removable` although found, `counted` by value, or `rare` and so folded away.
 */
export function roleFields(roles, properties, { columns, profile }, given) {
  const valuesIn = (column) => profile.columns.find((one) => one.column === column)?.values;
  const fields = Object.entries(roles)
    .filter(([name]) => name in properties)
    .map(([name, role]) => roleField(name, role, columns, [given[name]].flat()[0], valuesIn));
  const inView = fields.filter(({ rare, input }) => !rare || input.value);
  const rest = fields.filter((one) => !inView.includes(one));
  const group = (some) =>
    h(
      "div.fields",
      some.map(({ element }) => element),
    );
  const column = (role) => fields.find(({ name }) => name === role)?.input.value;
  return {
    element: [
      group(inView),
      rest.length > 0 && h("details", h("summary", "More columns"), group(rest)),
    ],
    column,
    used: () => fields.map(({ input }) => input.value).filter(Boolean),
    valuesOf: (role) => Object.keys(valuesIn(column(role)) ?? {}),
    lack() {
      const empty = fields.find(({ needed, input }) => needed && !input.value);
      return empty && `Choose the column that holds the \`${empty.name}\`.`;
    },
    values() {
      // The server finds a column with a usual name by itself, in each of several files.
      const changed = fields.filter(({ input, guess }) => input.value !== guess);
      const value = (name, chosen) =>
        plain(properties[name]).type === "array" ? [chosen] : chosen;
      return Object.fromEntries(changed.map(({ name, input }) => [name, value(name, input.value)]));
    },
  };
}

function roleField(name, role, columns, given, valuesIn) {
  const { label, hint, usual = [name], needed, removable } = role;
  const guess =
    usual.map((wanted) => columns.find((column) => key(column) === wanted)).find(Boolean) ?? "";
  const named = columns.filter(Boolean).map((column) => [column, column]);
  const input = select(
    guess && !removable ? named : [["", needed ? "choose a column…" : "none"], ...named],
    given === "" || columns.includes(given) ? given : guess,
  );
  const element = field(label, input, hint, name);
  if (role.counted) {
    const counts = element.appendChild(h("p.hint.counts"));
    const count = () => fill(counts, input.value && tally(valuesIn(input.value)));
    input.addEventListener("change", count);
    count();
  }
  return { ...role, name, guess, input, element };
}

function tally(values) {
  if (!values) return "It has too many different values to be labels.";
  const all = Object.entries(values);
  const shown = all
    .slice(0, MOST_VALUES)
    .map(([value, rows], index) => [
      index > 0 && " · ",
      h("strong", own(value)),
      ` (${decimal(rows)})`,
    ]);
  return [shown, all.length > MOST_VALUES && ` and ${counted(all.length - MOST_VALUES, "other")}`];
}
