"""Other ways to write one sound, each brought to one spelling. All text here is decomposed."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence

from isogloss.phonetics.sounds import symbols


def pairs(table: str) -> dict[str, str]:
    """Each odd word of a table, with the word after it."""
    words = table.split()
    return dict(zip(words[::2], words[1::2], strict=True))


FIRST = pairs("g ɡ  ǝ ə  ә ə  ε ɛ  ɚ ə˞  ɝ ɜ˞  : ː  · ˑ  \u035c \u0361")
FIRST |= pairs("ʦ t͡s  ʣ d͡z  ʧ t͡ʃ  ʤ d͡ʒ  ʨ t͡ɕ  ʥ d͡ʑ")
"""What release 0.1.0 treated as one sound. The word lists that it stored keep to these."""

SPELLINGS = {
    **FIRST,
    **pairs("γ ɣ  φ ɸ  ϕ ɸ  α ɑ  δ ð  ϑ θ  ϵ ɛ  ι ɩ  ο o  ꞵ β  ꭓ χ  ꭧ ʈ͡ʂ  ꭦ ɖ͡ʐ"),
    **pairs("ɫ l\u0334  ˁ ˤ  ꞉ ː  ∶ ː  ： ː  ˔ \u031d  ˕ \u031e"),
    **pairs("\u030a \u0325  \u030d \u0329  \u0311 \u032f"),  # above a letter, or below it
    **dict(zip("˩˨˧˦˥₀₁₂₃₄₅₆₇₈₉0123456789", "¹²³⁴⁵" + 2 * symbols.RAISED_DIGITS, strict=True)),
}

_TONE = f"[{symbols.RAISED_DIGITS}]"
IN_CONTEXT = {
    "’": (re.compile("(?<=[ptʈckqfθsʃʂɕxχɬ])’"), "ʼ"),
    "-": (re.compile(f"(?<={_TONE})-(?={_TONE})"), "⁻"),
}
"""A symbol that is another only in some places: the mark of an ejective, and of tone sandhi."""

_AFFRICATE = re.compile(f"([{symbols.STOPS}]){symbols.TIE}([{symbols.FRICATIVES}])")


def replacer(spellings: Mapping[str, str]) -> Callable[[str], str]:
    """Replaces each key in one pass, the longest first."""
    pattern = re.compile("|".join(map(re.escape, sorted(spellings, key=len, reverse=True))))
    return lambda text: pattern.sub(lambda found: spellings[found[0]], text) if spellings else text


def followed(merge: Mapping[str, str]) -> dict[str, str]:
    """Where each key ends up: `a=b` and `b=c` both lead to c, and a circle to one member."""
    ends = {}
    for key in merge:
        seen = [key]
        while seen[-1] in merge and merge[seen[-1]] not in seen:
            seen.append(merge[seen[-1]])
        ends[key] = min(seen[seen.index(merge[seen[-1]]) :]) if seen[-1] in merge else seen[-1]
    return ends


def in_order(marks: Sequence[str]) -> list[str]:
    """The marks after a letter in one order. Tone accents keep theirs, which has a meaning."""

    def place(mark: str) -> tuple[int, int, str]:
        group = 3 if mark in "ːˑ" else 2 if mark in "ʰʱʼ" else int(mark in symbols.MODIFIERS)
        return group, unicodedata.combining(mark), "" if mark in symbols.TONE_ACCENTS else mark

    return sorted(marks, key=place)


_LIGATURES = {old: new for old, new in SPELLINGS.items() if symbols.TIE in new}
_TIED = re.compile(f"[{''.join(_LIGATURES)}{symbols.TIE}_]")
_spell_out = replacer({**_LIGATURES, "_": symbols.TIE, "g": "ɡ"})


def has_tie(text: str) -> bool:
    return bool(_TIED.search(text))


def tied_by_word(inputs: Sequence[Sequence[str]], among: Sequence[str] = ()) -> list[str]:
    """The forms of all inputs, `tied_alike`. Each is of one word, and with `among` all are."""
    forms = [*(form for own in inputs for form in own), *among]
    if among or not has_tie("".join(forms)):
        return list(tied_alike(forms))
    return [form for own in inputs for form in tied_alike(own)]


def tied_alike(forms: Sequence[str]) -> Sequence[str]:
    """Forms of one word, with `tʃ` as one segment in all of them if any has `ʧ` or `t͡ʃ`."""
    if not has_tie(text := " ".join(forms)):
        return forms
    tied = {a + b: a + symbols.TIE + b for a, b in _AFFRICATE.findall(_spell_out(text))}
    tied |= {bare.replace("ɡ", "g"): whole for bare, whole in tied.items()}
    return list(map(replacer(tied), forms))
