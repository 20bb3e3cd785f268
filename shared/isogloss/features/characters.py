"""What the tokeniser knows of each character: its kind, its case and its plain form."""

import unicodedata
from functools import cache
from hashlib import sha256
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from isogloss.features.cached import cached

# The kinds that make words come first, so that one comparison finds them.
LETTER, DIGIT, MARK, SPACE, SYMBOL, IDEOGRAPH, IGNORED = range(7)
SIGN = 7
"""A symbol that takes in the spaces on both sides of it."""
LIGATURE = 8
"""Several letters, whose entries stand after the table proper, up to a zero."""

KIND_SHIFT = 24
CAPITAL = 1 << (KIND_SHIFT - 1)
CODE_MASK = CAPITAL - 1
TABLE_SIZE = 0x20000
"""Above this lie only rare ideographs, tags and private use, which need no table."""

_KINDS = {"L": LETTER, "N": DIGIT, "M": MARK, "Z": SPACE}
_UNSPACED = [(0x3041, 0x3096), (0x30A1, 0x30FA), (0x3400, 0x4DBF), (0x4E00, 0x9FFF)]
_JOINERS = [0x200C, 0x200D]
# The soft hyphen, marks of writing direction, the word joiner and the byte-order mark.
_INVISIBLE = [0xAD, 0x61C, 0x200E, 0x200F, *range(0x202A, 0x202F), *range(0x2060, 0x206A), 0xFEFF]
_BLANK = [*range(0x20), *range(0x7F, 0xA0), 0x200B]
# The shape of a quotation mark tells of a publisher's house style, and misleads on other sources.
_QUOTES = [ord(mark) for mark in "«»“”„‟‹›"]

_COMPATIBLE = [*range(0xA0, 0x3400), *range(0xFB00, 0xFFF0), *range(0x1D400, 0x1D800)]
# Tatweel, Arabic vowel and recitation marks, and variation selectors.
_ORNAMENTS = [0x640, *range(0x64B, 0x660), 0x670, *range(0x6D6, 0x6EE), *range(0xFE00, 0xFE10)]
_LOOK_ALIKES = {"'": "‘’‚‛`´ʼ′", "-": "‐‑‒–—―−"}
_ARABIC_SPELLINGS = {"ا": "أإآٱ", "ي": "ىی", "ه": "ة", "ك": "ک"}
_SHIFT = np.uint32(KIND_SHIFT)

Table = NDArray[np.uint32]


@cache
def character_table(version: int = 1) -> Table:
    """For each code point, `kind << KIND_SHIFT | lower case`, with the bit CAPITAL if it is one.

    Version 2 also reads compatibility forms, such as full-width letters, as the plain ones, and
    passes over Arabic vowel marks and the spaces around punctuation.
    """
    rules = sha256(Path(__file__).read_bytes()).hexdigest()[:16]
    key = f"characters-{unicodedata.unidata_version}-{rules}"
    return cached(
        key, [str(version)], lambda: [_first_table() if version == 1 else _second_table()]
    )[0]


def _second_table() -> Table:
    table = character_table(1).copy()
    table[_ORNAMENTS] = IGNORED << KIND_SHIFT
    table[table >> _SHIFT == SYMBOL] += np.uint32(SIGN - SYMBOL << KIND_SHIFT)
    forms = {code: unicodedata.normalize("NFKC", chr(code)) for code in _COMPATIBLE}
    forms |= {ord(mark): plain for plain, marks in _LOOK_ALIKES.items() for mark in marks}
    return _respelled(table, {code: form for code, form in forms.items() if form != chr(code)})


@cache
def word_table(*, case: bool = False, spelling: bool = False, accents: bool = True) -> Table:
    """A table that reads words and currency signs alone. All else is a space.

    Args:
        case: Keep the bit CAPITAL, the letter ß, and hyphens.
        spelling: Keep apart the Arabic letters that writers confuse, such as ة and ه.
        accents: Keep the accents of Latin letters.
    """
    table = character_table(2).copy()
    kinds = table >> _SHIFT
    money = [code for code in range(0x20D0) if unicodedata.category(chr(code)) == "Sc"]
    signs = (kinds == SIGN) & ~np.isin(table & CODE_MASK, [*money, ord("-")] if case else money)
    table[signs | (kinds == DIGIT)] = table[ord(" ")]
    plain = {} if spelling else {c: to for to, many in _ARABIC_SPELLINGS.items() for c in many}
    if not accents:
        plain |= {chr(c): unicodedata.normalize("NFD", chr(c))[0] for c in range(0xE0, 0x180)}
    letters = np.flatnonzero((kinds == LETTER) & (table & CODE_MASK < 0x700))
    codes = np.arange(0x700, dtype=np.uint32)
    codes[list(map(ord, plain))] = list(map(ord, plain.values()))
    table[letters] = table[letters] & np.uint32(CAPITAL) | codes[table[letters] & CODE_MASK]
    if case:
        return table
    table &= ~np.uint32(CAPITAL)
    return table if spelling else _respelled(table, {ord("ß"): "ss", ord("ẞ"): "ss"})


def _respelled(table: Table, forms: dict[int, str]) -> Table:
    """Read characters as others. Three bytes may become four letters at most."""
    tail: list[int] = []
    for code, form in forms.items():
        entries = table.take(list(map(ord, form.strip() or " ")), mode="clip").tolist()
        entries = [entry for entry in entries if entry >> KIND_SHIFT != IGNORED]
        if len(entries) < 2:
            table[code] = entries[0] if entries else IGNORED << KIND_SHIFT
        elif chr(code).isalpha() and form.isalpha() and len(form) <= grown(len(chr(code).encode())):
            table[code] = LIGATURE << KIND_SHIFT | len(table) + len(tail)
            tail += [*entries, 0]
    return np.append(table, np.array(tail, np.uint32))


def grown(size: int) -> int:
    """The most characters that so many bytes can be read as."""
    return size + size // 3


def _first_table() -> Table:
    codes = np.arange(TABLE_SIZE, dtype=np.uint32)
    characters = codes.tobytes().decode("utf-32-le", "replace")
    initials = np.frombuffer("".join(map(unicodedata.category, characters)).encode(), np.uint8)[::2]
    kinds = np.full(TABLE_SIZE, SYMBOL, np.uint32)
    for initial, kind in _KINDS.items():
        kinds[initials == ord(initial)] = kind
    for first, last in _UNSPACED:
        kinds[first : last + 1] = IDEOGRAPH
    kinds[_JOINERS], kinds[_INVISIBLE], kinds[_BLANK] = MARK, IGNORED, SPACE

    lower = codes.copy()
    for code in np.flatnonzero(np.strings.istitle(codes.view("U1"))).tolist():
        lower[code] = ord(chr(code).lower()[0]) | CAPITAL
    lower[ord("ς")] = ord("σ")
    lower[_QUOTES] = ord('"')
    lower[kinds == SPACE] = ord(" ")
    return kinds << _SHIFT | lower
