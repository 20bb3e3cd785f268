// The explorer of a stored matrix or study of change, at #/explore/KIND/ID.
import { get, path } from "../api.js";
import { heading } from "../dom.js";

export async function render(argument) {
  const stored = await get(path(...argument.split("/")));
  return heading(stored.name ?? stored.id, "");
}
