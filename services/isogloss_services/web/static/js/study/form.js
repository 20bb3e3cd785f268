// The form that takes a study from its files to a running job.
import { post } from "../api.js";
import { action, button, fill, folded, h, heading } from "../dom.js";
import { only, plain, schemaFields, without } from "../fields.js";
import { requestSchema } from "../spec.js";
import { withChoices } from "../stored_choices.js";
import { picker } from "./picker.js";
import { preview } from "./preview.js";

/** The form that started each job, so that a failed one can be corrected and started again. */
export const origins = new Map();

export async function studyForm(study) {
  const { properties } = await requestSchema(study.service, study.route);
  const tableOptions = Object.keys(
    (await requestSchema(study.service, "/v1/uploads/{id}/preview")).properties,
  );
  const inputs = study.files.map((file) => input(file, properties, tableOptions));
  const left = without(properties, [
    ...inputs.flatMap(({ takes }) => takes),
    ...(study.omit ?? []),
  ]);
  for (const [name, extra] of Object.entries(only(study.choices ?? {}, Object.keys(left))))
    left[name] = await withChoices(left[name], extra);
  const featured = ["name", ...study.featured];
  const [main, more] = [only(left, featured), without(left, featured)].map((some) =>
    schemaFields(some),
  );
  main.element.querySelector("input").required = true; // the name, since ids mean nothing in a list
  const [checked, output] = [h("div", { "aria-live": "polite" }), h("div")];
  const files = async () =>
    (await Promise.all(inputs.map(({ values }) => values(main.values())))).reduce(joined);
  const check = action(checked, async () => {
    fill(checked, h("p.waiting", "Reading…"));
    fill(checked, await study.check(await files()));
  });

  async function start() {
    const operation = await post(study.route, {
      ...(await files()),
      ...main.values(),
      ...more.values(),
    });
    origins.set(operation.id, location.hash);
    location.hash = `#/jobs/${operation.id}`;
  }

  const form = h(
    "form.steps",
    { onsubmit: action(output, start) },
    h(
      "section.card",
      { onchange: () => fill(checked), ondrop: () => fill(checked) },
      h("h2", "Your data"),
      inputs.map(({ element }) => element),
      study.check && [h("div.actions", button("Check what is found", check)), checked],
    ),
    h(
      "section.card",
      h("h2", "Settings"),
      main.element,
      more.count > 0 && folded("More settings", more.element),
      output,
      h("div.actions", h("button.button.primary", study.verb)),
    ),
  );
  // The browser cannot point at a bad value that is folded away.
  form.addEventListener(
    "invalid",
    (event) => event.target.closest("details")?.setAttribute("open", ""),
    true,
  );
  return [heading(study.title, study.lead), form];
}

/** Several pickers may fill one list of uploads, where its order matters. */
function joined(before, added) {
  const uploads = before.uploads &&
    added.uploads && { uploads: [...before.uploads, ...added.uploads] };
  return { ...before, ...added, ...uploads };
}

/**
 * One file field. Its options are in the request's field `file.reading`, or else beside it. One
 * that `follows` another is read with that one's options.
 */
function input(file, properties, tableOptions) {
  const roles = file.columns ?? {};
  const own = file.reading
    ? plain(properties[file.reading]).properties
    : only(properties, [...tableOptions, ...Object.keys(roles)]);
  const table = preview(roles, own, tableOptions);
  const isList = plain(properties[file.field]).type === "array";
  const files = picker(
    { ...file, many: isList && !file.single },
    file.follows ? () => {} : table.show,
  );
  return {
    element: [files.element, table.element],
    takes: [file.field, ...(file.reading ? [file.reading] : Object.keys(own))],
    async values(settings) {
      const ids = (await files.uploaded()).map(({ id }) => id);
      if (!ids.length && !file.optional && !settings[file.unless])
        throw new Error(`Choose a file under “${file.label}” first.`);
      if (!ids.length) return {};
      return {
        [file.field]: isList ? ids : ids[0],
        ...(file.reading ? { [file.reading]: table.values() } : table.values()),
      };
    },
  };
}
