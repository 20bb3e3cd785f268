"""What the tokeniser knows of each character: its kind, its case and its plain form."""

import unicodedata
from functools import cache

import numpy as np
from numpy.typing import NDArray

# The kinds that make words come first, so that one comparison finds them.
LETTER, DIGIT, MARK, SPACE, SYMBOL, IDEOGRAPH, IGNORED = range(7)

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


@cache
def character_table() -> NDArray[np.uint32]:
    """For each code point, `kind << KIND_SHIFT | lower case`, with the bit CAPITAL if it is one."""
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
    return kinds << np.uint32(KIND_SHIFT) | lower
