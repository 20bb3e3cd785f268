// Builds elements. Strings always become text, so nothing a user wrote is ever read as markup.
import { spelt } from "./words.js";

/**
 * `h("a.button", { href, onclick }, "Open")`. The attributes are optional.
 * @returns {any} The kind of element follows from the selector.
 */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value != null && value !== false)
      element.setAttribute(name, value === true ? "" : value);
  }
  element.classList.add(...classes);
  return fill(element, children);
}

/** Replace what an element holds. Lists are flattened, and null and false are left out. */
export function fill(element, ...children) {
  const kept = children.flat(Infinity).filter((child) => child != null && child !== false);
  element.replaceChildren(...kept);
  return element;
}

/** A user's words, which may run right to left. */
export const own = (text) => h("bdi", text);

/** A description from the API, in which backticks mark code. */
export const prose = (text = "") =>
  text.split("`").map((part, index) => (index % 2 ? h("code", part) : part));

export const heading = (title, lead) => [h("h1", { tabindex: -1 }, title), h("p.lead", lead)];

/** An error. An option that it names is called as its field is, if that is `within` an element. */
export function problem(error, within) {
  const label = (option) => fieldOf(option, within)?.querySelector("label").textContent;
  return h("p.problem", { role: "alert" }, spelt(error.message, label));
}

const fieldOf = (option, within) => within?.querySelector(`[data-option="${option}"]`);

/** Open whatever an element is folded away in. */
export function unfold(element) {
  for (let at = element.closest("details"); at; at = at.parentElement.closest("details"))
    at.open = true;
}

/** Go to the first field that an error names. */
function pointAt(error, form) {
  const named = [];
  spelt(error.message, (option) => void named.push(fieldOf(option, form)));
  const input = named.find(Boolean)?.querySelector("input, select, textarea");
  if (!input) return;
  unfold(input);
  input.focus({ preventScroll: true });
}

export const caution = (...content) => h("p.caution", content);

export const cautions = (notes = []) => notes.map((note) => caution(spelt(note)));

export const button = (label, onclick, look = "") =>
  h(`button.button${look}`, { type: "button", onclick }, label);

export const folded = (title, ...content) => h("details", h("summary", title), content);

/** As `folded`, for content that is built only when it is first opened. */
export function opening(title, content) {
  const details = folded(title);
  details.addEventListener("toggle", () => details.append(h("div", content())), { once: true });
  return details;
}

/** Something wide, which the keyboard can scroll too. */
export const scrolling = (label, content, look = "") =>
  h(`div.scroll${look}`, { tabindex: 0, role: "group", "aria-label": label }, content);

/** A table of users' text. */
export function grid(label, columns, rows, look = "") {
  const cells = (tag, row) =>
    h(
      "tr",
      row.map((cell) => h(tag, { dir: "auto" }, cell)),
    );
  const head = h(
    "thead",
    h(
      "tr",
      columns.map((name) => h(name ? "th" : "td", { dir: "auto" }, name)),
    ),
  );
  return scrolling(
    label,
    h(
      "table.grid",
      head,
      h(
        "tbody",
        rows.map((row) => cells("td", row)),
      ),
    ),
    look,
  );
}

/** Shows in `output` what the last piece of work gives, however late earlier ones finish. */
export function latest(output) {
  let turn = 0;
  return {
    clear() {
      turn++;
      fill(output);
    },
    /** Resolves to the work's failure, if it has one. */
    async show(work, waiting) {
      const mine = ++turn;
      if (waiting) fill(output, h("p.waiting", waiting));
      try {
        const content = await work(() => mine === turn);
        if (mine === turn) fill(output, content);
      } catch (error) {
        if (mine === turn) fill(output, problem(error, output.closest("form")));
        return error;
      }
    },
  };
}

/** A handler that ignores further clicks while `work` runs, and shows a failure in `output`. */
export function action(output, work) {
  return async (event) => {
    event.preventDefault();
    const control = event.submitter ?? event.currentTarget;
    if (control.ariaBusy) return;
    control.ariaBusy = "true";
    const form = control.closest("form");
    output.querySelector(".problem")?.remove();
    try {
      await work();
    } catch (error) {
      pointAt(error, form);
      fill(output, problem(error, form)).scrollIntoView({ block: "nearest" });
    } finally {
      control.ariaBusy = null;
    }
  };
}

/** Show a dialog. It resolves to whether the user agreed. */
export function ask(title, content, agree) {
  const dialog = h("dialog", { "aria-label": title });
  const onsubmit = (event) => {
    event.preventDefault();
    dialog.close("agreed");
  };
  const choices = h(
    "div.row",
    button("Cancel", () => dialog.close()),
    h("button.button.primary", agree),
  );
  document.body.append(fill(dialog, h("form", { onsubmit }, h("h2", title), content, choices)));
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "agreed");
    });
  });
}

// The browser cannot point at a bad value that is folded away.
document.addEventListener("invalid", ({ target }) => unfold(target), true);

/** Hand a file to the browser's downloads. Spreadsheets need a CSV file to have a byte-order mark. */
export async function saveAs(blob, filename) {
  const lacksMark =
    filename.endsWith(".csv") && new Uint8Array(await blob.slice(0, 1).arrayBuffer())[0] !== 0xef;
  const href = URL.createObjectURL(lacksMark ? new Blob(["\ufeff", blob]) : blob);
  h("a", { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
