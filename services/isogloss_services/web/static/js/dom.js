// Builds elements. Strings always become text, so nothing a user wrote is ever read as markup.
import { spelt } from "./words.js";

/** `h("a.button", { href, onclick }, "Open")`. The attributes are optional. */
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

export const problem = (error) => h("p.problem", { role: "alert" }, spelt(error.message));

export const caution = (...content) => h("p.caution", content);

export const cautions = (notes = []) => notes.map((note) => caution(spelt(note)));

export const button = (label, onclick, look = "") =>
  h(`button.button${look}`, { type: "button", onclick }, label);

export const folded = (title, ...content) => h("details", h("summary", title), content);

/** Something wide, which the keyboard can scroll too. */
export const scrolling = (label, content, look = "") =>
  h(`div.scroll${look}`, { tabindex: 0, role: "group", "aria-label": label }, content);

/** A handler that ignores further clicks while `work` runs, and shows a failure in `output`. */
export function action(output, work) {
  return async (event) => {
    event.preventDefault();
    const control = event.submitter ?? event.currentTarget;
    if (control.ariaBusy) return;
    control.ariaBusy = "true";
    output.querySelector(".problem")?.remove();
    try {
      await work();
    } catch (error) {
      fill(output, problem(error)).scrollIntoView({ block: "nearest" });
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

/** Hand a file to the browser's downloads. */
export function saveAs(blob, filename) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
