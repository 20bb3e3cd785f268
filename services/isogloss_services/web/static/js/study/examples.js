// Runs a study on the invented files that come with the page.
import { download, finished, get, path, post, upload } from "../api.js";
import { exampleName, STUDIES } from "../studies/index.js";

const FILE = /^examples\//;

/** A study's example, with each file replaced by what `convert` makes of its path. */
export function exampleRequest(key, convert) {
  const replaced = (_, value) =>
    FILE.test(value) && !Array.isArray(value) ? convert(value) : value;
  return { name: exampleName(key), ...JSON.parse(JSON.stringify(STUDIES[key].example), replaced) };
}

/** The studies whose examples this one's example starts from. */
export const prerequisites = (key) =>
  Object.keys(STUDIES).filter((other) =>
    Object.values(STUDIES[key].example).includes(exampleName(other)),
  );

export async function runExample(key) {
  for (const other of prerequisites(key)) {
    const { items } = await get(`${path(STUDIES[other].route.split("/")[2])}?limit=1000`);
    if (!items.some(({ name }) => name === exampleName(other)))
      await finished(await runExample(other));
  }
  const ids = new Map();
  exampleRequest(key, (file) => ids.set(file, null));
  for (const file of ids.keys()) {
    const content = new File([await download(`/static/${file}`)], file.replace(FILE, ""));
    ids.set(file, (await upload(content)).id);
  }
  return post(
    STUDIES[key].route,
    exampleRequest(key, (file) => ids.get(file)),
  );
}
