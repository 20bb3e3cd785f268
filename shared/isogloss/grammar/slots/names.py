"""Names of places and people, which a grammar without content words must not see."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from isogloss.features.characters import CAPITAL, character_table
from isogloss.grammar.lookup import Lookup
from isogloss.grammar.words import END, Words

Flags = NDArray[np.bool_]

_NAMING_SHARES = (0.002, 0.2)
"""With a smaller share of words in capitals a text has no case, and with a larger it is German."""
_MOSTLY = 0.7


class Names(NamedTuple):
    known: Flags
    """Which words of a lexicon are mostly names."""
    capitals: bool
    """Whether a capital inside a sentence marks a name in this kind of text."""

    def among(self, words: Words, forms: NDArray[np.int32]) -> Flags:
        """Which of some words are names. `forms` has their places in the lexicon, or -1."""
        found: Flags = self.known[forms] & (forms >= 0)
        if self.capitals:
            inside, capital = _capitals(words)
            found |= capital & (inside | (forms < 0))
        return found


def find_names(text: Iterable[Words], known: Lookup, tagged: Flags, language: str | None) -> Names:
    """The words that mostly have a capital inside a sentence, and those `tagged` as names."""
    seen, capitalised = np.zeros((2, len(tagged) + 1))
    for words in text:
        inside, capital = _capitals(words)
        forms = known.find(words.hashes)[inside] + 1
        seen += np.bincount(forms, minlength=len(seen))
        capitalised += np.bincount(forms, capital[inside], len(seen))
    least, most = _NAMING_SHARES
    capitals = language != "de" and least * seen.sum() < capitalised.sum() < most * seen.sum()
    return Names(tagged | (capitals & (capitalised > _MOSTLY * seen + 1)[1:]), bool(capitals))


def _capitals(words: Words) -> tuple[Flags, Flags]:
    """Which words are inside a sentence, and which have a capital and then a small letter."""
    real = words.hashes != END
    if not real.any():
        return real, real
    first, second = (
        character_table().take(words.characters.take(at, mode="clip"), mode="clip") & CAPITAL > 0
        for at in (words.starts, words.starts + 1)
    )
    inside = real & np.roll(real, 1) & np.isin(words.marks, (0, ord(",")))
    return inside, first & ~second & (words.ends - words.starts > 1)
