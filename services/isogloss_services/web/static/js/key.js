// The user's API key. It lasts as long as the tab, unless they ask for it to be remembered.
import { ask, button, h, problem } from "./dom.js";
import { field } from "./fields.js";

const ITEM = "isogloss-key";
let asking = null;

export const currentKey = () => sessionStorage.getItem(ITEM) ?? localStorage.getItem(ITEM);

export const keysInUse = () => "needsKey" in document.body.dataset || currentKey() != null;

export function forgetKey() {
  sessionStorage.removeItem(ITEM);
  localStorage.removeItem(ITEM);
}

/** Resolves to whether the key was changed. Requests that fail together share one dialog. */
export function askForKey(complaint) {
  asking ??= showDialog(complaint).finally(() => {
    asking = null;
  });
  return asking;
}

async function showDialog(complaint) {
  const present = currentKey();
  const key = h("input", {
    type: "password",
    autocomplete: "off",
    pattern: "[ -~]*",
    autofocus: true,
    required: !present,
  });
  const remember = h("input", { type: "checkbox", checked: localStorage.getItem(ITEM) != null });
  const hint = present
    ? "Leave it empty to keep the present one."
    : "Whoever runs this server can give you one.";
  const forget = (event) => {
    forgetKey();
    event.target.closest("dialog").close();
  };
  const content = [
    complaint && problem({ message: complaint }),
    h("div.fields", field("API key", key, hint), field("Remember it on this computer", remember)),
    present && button("Forget the key", forget, ".quiet.danger"),
  ];
  if (await ask("Enter your key", content, "Use this key")) {
    forgetKey();
    const chosen = key.value.trim() || present;
    if (chosen) (remember.checked ? localStorage : sessionStorage).setItem(ITEM, chosen);
  }
  return currentKey() !== present;
}
