// A list that the API gives a page at a time.
import { page } from "./api.js";
import { action, button, h } from "./dom.js";

/** The items of `first`, each as `row(item)`, and a button that fetches more. */
export function pagedList(kind, first, row) {
  const list = h("ul.list", first.items.map(row));
  const output = h("div");
  let next = first.next;
  const more = button(
    "Show more",
    action(output, async () => {
      const found = await page(kind, next);
      list.append(...found.items.map(row));
      next = found.next;
      more.hidden = !next;
    }),
    ".quiet",
  );
  more.hidden = !next;
  return [list, more, output];
}
