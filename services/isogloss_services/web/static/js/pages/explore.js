// The explorer of a stored matrix or study of change, at #/explore/KIND/ID.
import { get, path } from "../api.js";
import { atlasExplorer } from "../explorer/atlas.js";
import { changeExplorer } from "../explorer/change.js";

const EXPLORERS = { "distance-matrices": atlasExplorer, changes: changeExplorer };

export async function render(argument) {
  const [kind, name] = argument.split("/");
  if (!Object.hasOwn(EXPLORERS, kind) || !name)
    throw new Error("Open a distance matrix or a study of change from the stored results.");
  const route = path(kind, name);
  const [stored, overview] = await Promise.all([get(route), get(`${route}/overview`)]);
  return EXPLORERS[kind](route, stored.name ?? overview.file ?? stored.id, overview);
}
