"""What a word's spelling says about its class: its affixes, its shape and its length."""

import numpy as np
from numpy.typing import NDArray

from isogloss.compiled import kernel
from isogloss.features.characters import CODE_MASK, DIGIT, KIND_SHIFT, MARK, character_table
from isogloss.grammar.lookup import MULTIPLIER, Keys
from isogloss.grammar.words import Words

AFFIXES = 5
FORM, SHAPE, LENGTH, MARK_BEFORE = range(4)
PREFIX, SUFFIX = 3, 3 + AFFIXES
"""The hash of the first n letters is in column `PREFIX + n`, and of the last in `SUFFIX + n`."""
FACTS = SUFFIX + AFFIXES + 1

_HALF = np.uint64(32)
_ZERO, _ARABIC = ord("0"), 0x06
_LONG, _RING = 12, 8


@kernel
def _spell(
    characters: NDArray[np.uint32],
    starts: NDArray[np.int64],
    ends: NDArray[np.int64],
    table: NDArray[np.uint32],
    cased: bool,
) -> Keys:
    out, latest = (
        np.zeros((len(starts), FACTS), np.uint64),
        np.empty(_RING, np.uint64),
    )
    for word in range(len(starts)):
        size = shape = 0
        form = suffix = np.uint64(0)
        for code in characters[starts[word] : ends[word]]:
            entry = table[code] if code < len(table) else code
            kind, lower = entry >> KIND_SHIFT, entry & CODE_MASK
            if kind == MARK and code >> 8 == _ARABIC:  # vowel signs are optional
                continue
            if kind == DIGIT:
                lower, shape = _ZERO, shape | 1
            else:  # lower case or capital, at the start or further on
                shape |= (4 if cased and lower != code else 2) << 2 * min(size, 1)
            latest[size % _RING] = lower
            form = (form ^ form >> _HALF ^ np.uint64(lower)) * MULTIPLIER
            size += 1
            if size <= AFFIXES:
                out[word, PREFIX + size] = form
        for n in range(1, min(size, AFFIXES) + 1):
            suffix = (suffix ^ suffix >> _HALF ^ latest[(size - n) % _RING]) * MULTIPLIER
            out[word, SUFFIX + n] = suffix
        out[word, FORM], out[word, SHAPE], out[word, LENGTH] = form, shape, min(size, _LONG)
    return out


def describe(words: Words, *, bare: bool = False) -> Keys:
    """A row of facts for each word. `bare` reads it in lower case, without punctuation."""
    facts = _spell(words.characters, words.starts, words.ends, character_table(), not bare)
    facts[:, MARK_BEFORE] = 0 if bare else words.marks
    return facts


def suffixes(
    characters: NDArray[np.uint32], starts: NDArray[np.int64], ends: NDArray[np.int64]
) -> Keys:
    """Hashes of the last four, three, two and one letters of words; 0 where a word is shorter."""
    return _spell(characters, starts, ends, character_table(), False)[:, SUFFIX + 4 : SUFFIX : -1]
