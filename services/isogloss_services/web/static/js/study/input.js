// One file field of a form: its picker, its preview, and its part of the request.
import { plain } from "../controls.js";
import { only } from "../fields.js";
import { picker } from "./picker.js";
import { preview } from "./preview.js";

/**
 * `file` says how a study takes a file. Its id goes in the request's `field`, at `slot` if several
 * pickers share a list. Its options are in the field `reading`, or else beside it, unless it has
 * none of its own and so is `plain`. `stored` is a field that takes a stored result in its place.
 * One that is `rare` is folded away until it is used.
 */
export async function fileInput(file, properties, tableOptions, given, onchange) {
  const roles = file.columns ?? {};
  const beside = file.plain ? [] : [...tableOptions, ...Object.keys(roles)];
  const own = file.reading ? plain(properties[file.reading]).properties : only(properties, beside);
  const isList = (field) => plain(properties[field]).type === "array";
  const part = (field) => {
    const all = [given[field] ?? []].flat();
    return file.slot == null ? all : all.slice(file.slot, file.slot + 1);
  };
  const table = preview(roles, own, tableOptions, file.featured ?? [], onchange);
  const show = (uploads, options) => table.show(file.plain ? [] : uploads, options);
  const files = await picker(
    { ...file, many: isList(file.field) && file.slot == null },
    { ids: part(file.field), stored: file.stored && part(file.stored.field)[0] },
    async (uploads) => {
      await show(uploads, {}); // reading options belong to the file that they were set for
      onchange();
    },
  );
  await show(files.uploads(), file.reading ? (given[file.reading] ?? {}) : given);
  const under = (field, values) => ({ [field]: isList(field) ? values : values[0] });
  return {
    element: [files.element, table.element],
    isFolded: file.rare && !files.uploads().length && !files.stored(),
    takes: [file.field, file.stored?.field, ...(file.reading ? [file.reading] : Object.keys(own))],
    settled: () => files.settled().then(table.settled),
    handOver: files.handOver,
    table: table.found,
    size: () => files.uploads().reduce((sum, { size }) => sum + size, 0),
    /** Why the job cannot start with this field as it is, if it cannot. */
    lack() {
      if (files.uploads().length) return table.lack();
      return file.optional || files.stored() ? null : `Choose a file under “${file.label}” first.`;
    },
    values() {
      if (files.stored()) return under(file.stored.field, [files.stored()]);
      const ids = files.uploads().map(({ id }) => id);
      if (!ids.length) return {};
      const options = file.plain ? {} : table.values();
      const isSet = file.reading && Object.keys(options).length > 0;
      return { ...under(file.field, ids), ...(isSet ? { [file.reading]: options } : options) };
    },
  };
}
