// The user's API key. It lasts as long as the tab, unless they ask for it to be remembered.
import { ask, h, problem } from "./dom.js";
import { field } from "./fields.js";

const ITEM = "isogloss-key";
let asking = null;

export const currentKey = () => sessionStorage.getItem(ITEM) ?? localStorage.getItem(ITEM);

export const keysInUse = () => "needsKey" in document.body.dataset || currentKey() != null;

/** Resolves to whether the key was changed. Requests that fail together share one dialog. */
export function askForKey(complaint) {
  asking ??= showDialog(complaint).finally(() => (asking = null));
  return asking;
}

async function showDialog(complaint) {
  const key = h("input", {
    type: "password",
    autocomplete: "off",
    pattern: "[ -~]*",
    autofocus: true,
  });
  const remember = h("input", { type: "checkbox" });
  const hint = currentKey()
    ? "Leave it empty to forget the present one."
    : "Whoever runs this server can give you one.";
  const fields = h(
    "div.fields",
    field("API key", key, hint),
    field("Remember it on this computer", remember),
  );
  const content = [complaint && problem({ message: complaint }), fields];
  if (!(await ask("Enter your key", content, "Use this key"))) return false;
  sessionStorage.removeItem(ITEM);
  localStorage.removeItem(ITEM);
  if (key.value.trim())
    (remember.checked ? localStorage : sessionStorage).setItem(ITEM, key.value.trim());
  return true;
}
