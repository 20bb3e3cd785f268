// Types IPA symbols where the caret last was.
import { fill, h } from "./dom.js";

const GROUPS = {
  Vowels: "ɨ ʉ ɯ ɪ ʏ ʊ ø ɘ ɵ ɤ ə ɛ œ ɜ ɞ ʌ ɔ æ ɐ ɶ ɑ ɒ",
  Consonants: "ʈ ɖ ɟ ɢ ʔ ɱ ɳ ɲ ŋ ɴ ʙ ʀ ɾ ɽ ɸ β θ ð ʃ ʒ ʂ ʐ ɕ ʑ ç ʝ ɣ χ ʁ ħ ʕ ɦ ɬ ɮ ʋ ɹ ɻ ɥ ʍ ɭ ʎ ɫ",
  Marks: "ˈ ˌ ː ˑ ʰ ʲ ʷ ˠ ˤ ◌̃ ◌̥ ◌̩ ◌̯ ◌̪ ◌̝ ◌̞ ◌͡ ˥ ˦ ˧ ˨ ˩",
};
const STEPS = { ArrowLeft: "previousElementSibling", ArrowRight: "nextElementSibling" };

export function keypad(inputs) {
  const where = h("p.hint");
  let [target, passing] = [inputs[0], false];
  const aim = (input) => {
    target = input;
    fill(where, `Symbols go to “${input.labels[0].textContent}”.`);
  };
  // The way to the keypad leads through the later fields. Passing through one does not choose it.
  for (const input of inputs) {
    input.addEventListener("keydown", ({ key, shiftKey }) => {
      passing = key === "Tab" && !shiftKey;
      if (key !== "Tab" && key !== "Shift") aim(input);
    });
    input.addEventListener("pointerdown", () => aim(input));
    input.addEventListener("focus", () => {
      if (!passing) aim(input);
      passing = false;
    });
    input.addEventListener("keyup", ({ key }) => {
      if (key === "Tab") input.setSelectionRange(input.value.length, input.value.length);
    });
    input.addEventListener("blur", ({ relatedTarget }) => {
      passing &&= inputs.includes(relatedTarget);
    });
  }

  function type(symbol, event) {
    if (inputs.includes(document.activeElement)) aim(document.activeElement);
    target.setRangeText(symbol.replace("◌", ""), target.selectionStart, target.selectionEnd, "end");
    target.dispatchEvent(new Event("input", { bubbles: true }));
    if (event.pointerType === "mouse") target.focus(); // on a phone, that would raise the keyboard
  }

  const key = (symbol, index) =>
    h(
      "button",
      {
        type: "button",
        tabindex: index ? -1 : 0, // Tab reaches each group, and the arrows its symbols
        onmousedown: (event) => event.preventDefault(), // the caret stays where it is
        onkeydown: (event) => event.target[STEPS[event.key]]?.focus(),
        onclick: (event) => type(symbol, event),
      },
      symbol,
    );
  const rows = Object.entries(GROUPS).map(([name, symbols]) =>
    h("div.keypad", { role: "toolbar", "aria-label": name }, symbols.split(" ").map(key)),
  );
  return [rows, where];
}
