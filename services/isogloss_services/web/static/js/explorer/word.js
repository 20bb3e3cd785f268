// One word: its forms in their multiple alignment, and the ways to pick some for an isogloss.
import { button, fill, h, own } from "../dom.js";
import { swatch } from "./legend.js";
import { counted, field, pick, row, table } from "./parts.js";
import { players } from "./sound.js";

export const NOTHING_PICKED = { form: [], sound: null, column: null, pattern: null };

/** How many of a word's forms the user has asked to see. */
const opened = new WeakMap();

const literally = (form) => form.replace(/[*?[]/g, "[$&]");

/** Fields for a sound and a pattern. With no word, they look through all words. */
export function picker(view, kind) {
  const input = (name, placeholder) =>
    h("input.ipa", {
      value: name === "sound" && view.fields.column ? "" : view.fields[name],
      placeholder,
      "data-key": name,
      autocapitalize: "off",
      spellcheck: "false",
      onchange: ({ target }) =>
        view.set({ ...NOTHING_PICKED, show: "word", [name]: target.value.trim() || null }),
    });
  return [
    h(
      "div.pickers",
      kind === "transcriptions" && field("Sound", input("sound", "ə")),
      field("Pattern", input("pattern", "*n|*m")),
    ),
    h("p.hint", "In a pattern, * is anything, ? one letter, [ae] one of those, and | means or."),
  ];
}

export function wordPanel(found, { route, kind }, view, go) {
  const { word, forms, sites } = found;
  const title = h(
    "div.row.spread",
    h("h2", own(word)),
    button("Clear", () => go.word(null), ".quiet"),
  );
  const has = (site) =>
    kind === "sound"
      ? players(route, site.site, word, site.forms)
      : h("span.ipa", own(site.forms.join(" / ") || "no answer"));
  const chosen = sites.filter(
    ({ site }) => site === view.fields.site || site === view.fields.second,
  );
  const here = chosen.map((site) => h("p", h("strong", own(site.site)), ": ", has(site)));
  if (!forms.length) {
    const answered = sites.filter((site) => site.forms.length);
    const entry = (site) =>
      row(
        pick(site.site, () => go.site(site.site)),
        has(site),
      );
    return [
      title,
      here,
      table("Each site", ["Site", kind === "sound" ? "Recordings" : "Values"], answered, entry, 12),
    ];
  }
  const how = forms[0].segments
    ? "Tick forms, or choose a sound in the alignment,"
    : "Tick answers";
  return [
    title,
    here,
    h("p.hint", `${counted(forms.length, "form")}. ${how} to draw their isogloss.`),
    formTable(forms, view),
    picker(view, kind),
    keeper(found, view),
  ];
}

function formTable(forms, view) {
  const { form: ticked, sound, column } = view.fields;
  const choose = (changes) => view.set({ ...NOTHING_PICKED, show: "word", ...changes });
  const tick = ({ form, colour }) =>
    h(
      "label.ipa",
      h("input", {
        type: "checkbox",
        checked: ticked.includes(form),
        "data-key": `form ${form}`,
        onchange: ({ target }) =>
          choose({
            form: target.checked ? [...ticked, form] : ticked.filter((other) => other !== form),
          }),
      }),
      swatch(colour),
      own(form),
    );
  const segment = ({ form, segments }, k) => {
    const [text, place] = [segments[k] ?? "-", String(k + 1)];
    const on = sound === text && column === place;
    const attributes = {
      "aria-pressed": String(on),
      "aria-label": `${segments[k] ?? "A gap"} in column ${place}`,
      "data-key": `${form} ${place}`,
    };
    return h(
      "td.segment.ipa",
      pick(segments[k] ?? "·", () => choose(on ? {} : { sound: text, column: place }), attributes),
    );
  };
  // A column that only the rarer forms fill comes into view with them.
  const holder = h("div.forms");
  const show = (count) => {
    const shown = forms.slice(0, count);
    const columns = [...(forms[0].segments ?? []).keys()].filter((k) =>
      shown.some(({ segments }) => segments[k]),
    );
    const entry = (form) =>
      h(
        "tr",
        h("td", tick(form)),
        h("td", String(form.sites)),
        columns.map((k) => segment(form, k)),
      );
    const heads = ["Form", "Sites", ...columns.map((k) => String(k + 1))];
    const more = () => {
      opened.set(forms, count + 100);
      show(count + 100)
        .querySelectorAll("input")
        [count].focus({ preventScroll: true });
    };
    return fill(
      holder,
      table("The word's forms", heads, shown, entry, count),
      count < forms.length && button(`Show more (${forms.length - count} left)`, more, ".quiet"),
    );
  };
  return show(
    opened.get(forms) ?? Math.max(12, 1 + forms.findLastIndex(({ form }) => ticked.includes(form))),
  );
}

/** A button that keeps the present isogloss on the map, so that others can be drawn beside it. */
function keeper({ word, forms }, view) {
  const { form, sound, column, pattern, isogloss } = view.fields;
  const has = ({ segments }) =>
    column ? (segments?.[column - 1] ?? "-") === sound : segments?.includes(sound);
  const picked = sound ? forms.filter(has).map((each) => each.form) : form;
  const kept = `${word}=${pattern ?? picked.map(literally).join("|")}`;
  if (!(pattern || picked.length) || isogloss.includes(kept) || isogloss.length >= 6) return null;
  return h(
    "p",
    button("Keep this isogloss on the map", () => view.set({ isogloss: [...isogloss, kept] })),
  );
}
