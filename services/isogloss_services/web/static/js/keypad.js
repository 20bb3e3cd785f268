// Types IPA symbols into whichever field was used last.
import { h } from "./dom.js";

const GROUPS = {
  Vowels: "ɨ ʉ ɯ ɪ ʏ ʊ ø ɘ ɵ ɤ ə ɛ œ ɜ ɞ ʌ ɔ æ ɐ ɶ ɑ ɒ",
  Consonants: "ʈ ɖ ɟ ɢ ʔ ɱ ɳ ɲ ŋ ɴ ʙ ʀ ɾ ɽ ɸ β θ ð ʃ ʒ ʂ ʐ ɕ ʑ ç ʝ ɣ χ ʁ ħ ʕ ɦ ɬ ɮ ʋ ɹ ɻ ɥ ʍ ɭ ʎ ɫ",
  Marks: "ˈ ˌ ː ˑ ʰ ʲ ʷ ˠ ˤ ◌̃ ◌̥ ◌̩ ◌̯ ◌̪ ◌̝ ◌̞ ◌͡ ˥ ˦ ˧ ˨ ˩",
};
const STEPS = { ArrowLeft: "previousElementSibling", ArrowRight: "nextElementSibling" };

export function keypad(inputs) {
  let target = inputs[0];
  for (const input of inputs) input.addEventListener("focus", () => (target = input));
  const key = (symbol, index) =>
    h(
      "button",
      {
        type: "button",
        tabindex: index ? -1 : 0, // Tab reaches each group, and the arrows its symbols
        onmousedown: (event) => event.preventDefault(), // the caret stays where it is
        onkeydown: (event) => event.target[STEPS[event.key]]?.focus(),
        onclick: (event) => {
          target.setRangeText(
            symbol.replace("◌", ""),
            target.selectionStart,
            target.selectionEnd,
            "end",
          );
          if (event.pointerType === "mouse") target.focus(); // on a phone, that would raise the keyboard
        },
      },
      symbol,
    );
  return Object.entries(GROUPS).map(([name, symbols]) =>
    h("div.keypad", { role: "toolbar", "aria-label": name }, symbols.split(" ").map(key)),
  );
}
