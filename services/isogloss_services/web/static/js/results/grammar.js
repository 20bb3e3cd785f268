// A grammar's constructions, with a search.
import { get, path } from "../api.js";
import { h, latest } from "../dom.js";
import { field } from "../fields.js";
import { records } from "./summary.js";

export function constructions(id) {
  const output = h("div");
  const found = latest(output);
  const show = (search) =>
    found.show(async () => {
      const query = new URLSearchParams({ limit: "100", ...(search && { search }) });
      const { items } = await get(`${path("grammars", id, "constructions")}?${query}`);
      return items.length ? records("Constructions", items) : h("p", "No construction has that.");
    }, "Reading…");
  const search = h("input", { type: "search", oninput: () => show(search.value.trim()) });
  show("");
  return [
    h("h2.part", "Constructions"),
    h("div.fields", field("Find a word or class", search)),
    output,
  ];
}
