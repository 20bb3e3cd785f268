// All that can be done with one stored result, for its own page and for the job that made it.
import { h } from "../dom.js";
import { storedKinds } from "../spec.js";
import { fileList } from "./files.js";
import { constructions } from "./grammar.js";
import { againButton, nextSteps, views } from "./steps.js";
import { summary } from "./summary.js";

export async function resultPanel(kind, result) {
  const { routes = {}, schema = {} } = (await storedKinds()).kinds.get(kind) ?? {};
  const [output, saving] = [h("div"), h("div")];
  const view = ([label, href], index) =>
    h(index ? "a.button" : "a.button.primary", { href }, label);
  const steps = nextSteps(kind, result);
  return [
    h(
      "div.row",
      views(kind, result.id, "report" in routes).map(view),
      againButton(kind, result, output),
    ),
    output,
    steps.length > 0 && [h("h2.part", "Next steps"), h("div.row", steps)],
    h("h2.part", "Download"),
    fileList(kind, result, routes, saving),
    saving,
    kind === "grammars" && constructions(result.id),
    !("report" in routes) && [h("h2.part", "What it holds"), summary(result, schema)],
  ];
}
