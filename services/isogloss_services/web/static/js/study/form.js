// The form that takes a study from its files to a running job.
import { get, path, post, Refusal, remove } from "../api.js";
import { action, folded, h, latest } from "../dom.js";
import { only, schemaFields, without } from "../fields.js";
import { jobUrl } from "../results/addresses.js";
import { requestSchema } from "../spec.js";
import { withStored } from "../stored_choices.js";
import { fileInput } from "./input.js";

/** How long Start waits, in seconds: for the check of the files, and for a job to refuse them. */
const PATIENCE = { check: 10, job: 2 };

/** The form starts as the request `given`, and `onchange` gets the request as it stands. */
export async function studyForm(study, given, onchange) {
  const { properties, required = [] } = await requestSchema(study.service, study.route);
  const preview = await requestSchema(study.service, "/v1/uploads/{id}/preview");
  const inputs = await Promise.all(
    study.files.map((file) =>
      fileInput(file, properties, Object.keys(preview.properties), given, () => filesChanged()),
    ),
  );
  const taken = [...inputs.flatMap(({ takes }) => takes), ...(study.omit ?? [])];
  const left = without(properties, taken);
  const fields = await study.fields?.();
  for (const name of Object.keys(left)) {
    const needed = name === "name" || required.includes(name) || study.needed?.includes(name);
    left[name] = { ...left[name], needed, ...fields?.[name] };
  }
  const offered = await withStored(left, given, study);
  const featured = [...(study.featured ?? []), "name"];
  const [main, more] = [only(offered, featured), without(offered, featured)].map((some) =>
    schemaFields(some, given),
  );
  const [checked, output] = [h("div", { "aria-live": "polite" }), h("div")];
  const checks = latest(checked);
  const files = () => inputs.map(({ values }) => values()).reduce(joined, {});
  const request = () => ({ ...files(), ...main.values(), ...more.values() });
  let checking = Promise.resolve(null);

  function offer(choices) {
    for (const [name, values] of Object.entries(choices)) {
      const pairs = values?.length ? values.map((value) => [value, value]) : undefined;
      for (const group of [main, more]) group.offer(name, pairs);
    }
  }

  function filesChanged() {
    onchange(request());
    const [first] = inputs;
    offer(study.offers?.(first.table()) ?? {});
    checking = Promise.resolve(null);
    if (!study.check || first.lack()) return checks.clear();
    checking = checks.show(async (isWanted) => {
      const { content, choices = {} } = await study.check(files(), first.size());
      if (isWanted()) offer(choices);
      return content;
    }, "Reading…");
  }

  async function start() {
    await Promise.all(inputs.map(({ settled }) => settled()));
    const lack = inputs.map((input) => input.lack()).find(Boolean);
    const cause = lack ?? study.refuses?.(request(), inputs[0]?.table());
    if (cause) throw new Error(cause);
    const waited = new Promise((resolve) => setTimeout(resolve, PATIENCE.check * 1000));
    const failure = await Promise.race([checking, waited]);
    if (failure?.status === 422) throw failure;
    for (const input of inputs) input.handOver();
    const { id } = await post(study.route, request());
    const { error } = await get(`${path("operations", id)}?wait=${PATIENCE.job}`);
    if (!error || error.status >= 500) return location.assign(jobUrl(id));
    await remove(path("operations", id));
    throw new Refusal(error);
  }

  const isChanged = Object.keys(more.values()).length > 0;
  const folding = more.count > 0 && folded("More settings", more.element);
  if (isChanged) folding.open = true;
  const elements = (away) =>
    inputs.filter(({ isFolded }) => Boolean(isFolded) === away).map(({ element }) => element);
  const form = h(
    "form.steps",
    { onsubmit: action(output, start), oninput: () => onchange(request()) },
    inputs.length > 0 &&
      h(
        "section.card",
        h("h2", "Your data"),
        elements(false),
        inputs.some(({ isFolded }) => isFolded) && folded("More files", elements(true)),
        checked,
      ),
    h(
      "section.card",
      h("h2", "Settings"),
      main.element,
      folding,
      output,
      h("div.actions", h("button.button.primary", study.verb)),
    ),
  );
  if (inputs.length) filesChanged();
  return form;
}

/** Several pickers may fill one list, where its order matters. */
function joined(before, added) {
  const lists = Object.keys(added).filter((name) => Array.isArray(before[name]));
  const longer = lists.map((name) => [name, [...before[name], ...added[name]]]);
  return { ...before, ...added, ...Object.fromEntries(longer) };
}
