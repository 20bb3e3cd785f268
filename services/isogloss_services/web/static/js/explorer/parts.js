// Small controls and tables that both explorers are made of.
import { button, fill, h, own, scrolling } from "../dom.js";

let made = 0;

export const percent = (share, digits = 0) =>
  share == null ? "–" : `${(100 * share).toFixed(digits)}%`;

export const number = (value) =>
  typeof value === "number"
    ? value.toLocaleString(
        "en",
        Math.abs(value) < 100 ? { maximumSignificantDigits: 4 } : { maximumFractionDigits: 1 },
      )
    : (value ?? "–");

export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** A button that reads as a link, for a site, a word or a form. */
export const pick = (text, onclick, attributes = {}) =>
  h("button.pick", { type: "button", onclick, ...attributes }, own(text));

export function field(label, control, ...after) {
  control.id = `explorer-${++made}`;
  return h("div.field", h("label", { for: control.id }, label), control, after);
}

export const select = (choices, onchange) =>
  h(
    "select",
    { onchange: (event) => onchange(event.target.value) },
    Object.entries(choices).map(([value, text]) => h("option", { value }, text)),
  );

const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();

/** A field that finds one of some names, whatever its case and accents, or from a part of it. */
export function finder(label, names, onfind) {
  const list = h(
    "datalist",
    { id: `explorer-${++made}` },
    names.map((value) => h("option", { value })),
  );
  const input = h("input", {
    type: "search",
    list: list.id,
    autocomplete: "off",
    spellcheck: "false",
  });
  const find = () => {
    const [typed, keys] = [plain(input.value), names.map(plain)];
    const tests = [
      (_, k) => names[k] === input.value,
      (key) => key === typed,
      (key) => key.startsWith(typed),
      (key) => key.includes(typed),
    ];
    const found = names[tests.map((test) => keys.findIndex(test)).find((place) => place >= 0)];
    input.setCustomValidity(found ? "" : "Nothing has that name.");
    if (!typed) onfind(null);
    else if (input.reportValidity()) {
      input.value = found;
      onfind(found);
    }
  };
  input.addEventListener("change", find);
  input.addEventListener("input", (event) => {
    input.setCustomValidity("");
    if (!event.inputType || event.inputType === "insertReplacementText")
      input.value && names.includes(input.value) && find();
  });
  return { input, element: field(label, input, list) };
}

/** Shows the first items in `holder`, and returns a button that shows more. */
export function inBatches(holder, items, render, batch = 40) {
  let shown = 0;
  const more = button("", () => add(5 * batch), ".quiet");
  const add = (count) => {
    holder.append(...items.slice(shown, shown + count).map(render));
    shown += count;
    more.hidden = shown >= items.length;
    fill(more, `Show more (${(items.length - shown).toLocaleString("en")} left)`);
  };
  add(batch);
  return more;
}

/** A table whose rows are made by `render`, a batch at a time. */
export function table(label, columns, items, render, batch = 40) {
  const body = h("tbody");
  const head = h(
    "thead",
    h(
      "tr",
      columns.map((column) => h("th", { scope: "col" }, column)),
    ),
  );
  return [scrolling(label, h("table.grid", head, body)), inBatches(body, items, render, batch)];
}

export const row = (...cells) =>
  h(
    "tr",
    cells.map((cell) => h("td", cell)),
  );

/** Forms as rows of segments. `looks` has a class for each column, and null is a gap. */
export const alignment = (rows, looks) =>
  h(
    "table.aligned",
    h(
      "tbody",
      rows.map(([label, cells]) =>
        h(
          "tr",
          label && h("th", { scope: "row" }, label),
          cells.map((cell, k) => h(`td.${looks[k]}`, cell ?? "–")),
        ),
      ),
    ),
  );

/** A map's own numbers, which can be sorted by any column. */
export function numbers({ columns, rows }, onsite) {
  const holder = h("div");
  const kept = [...columns.keys()].filter((k) => !["longitude", "latitude"].includes(columns[k]));
  const cell = (cells, k) =>
    ["site", "other"].includes(columns[k])
      ? pick(cells[k], () => onsite(cells[k]))
      : own(number(cells[k]));
  const show = (by, sign) => {
    const order = (a, b) =>
      Number(a[by] === null) - Number(b[by] === null) ||
      sign * (a[by] > b[by] ? 1 : a[by] < b[by] ? -1 : 0);
    const heads = kept.map((k) =>
      pick(columns[k].replace("_", " ") + (k === by ? (sign > 0 ? " ↑" : " ↓") : ""), () => {
        show(k, k === by ? -sign : 1);
        holder.querySelectorAll("th button")[kept.indexOf(k)].focus();
      }),
    );
    fill(
      holder,
      table("The map's numbers", heads, [...rows].sort(order), (cells) =>
        row(...kept.map((k) => cell(cells, k))),
      ),
    );
  };
  show(0, 1);
  return holder;
}
