"""Finds the names among words, so that a model knows them however they are typed."""

import re
from functools import cache

import numpy as np

from isogloss.arrays import Flags, Floats
from isogloss.features import pack
from isogloss.features.matching import Vocabulary
from scripts.starters.rates import COUNTED_WORDS, Keys
from scripts.starters.texts import cells, drawn

_WITHIN_A_SENTENCE = re.compile(r"(?<=[\w,] )[^\W\d_]{2,}\b")


@cache
def _capitals(source: str, language: str) -> tuple[Keys, Floats]:
    """Each use of a word, with 1 if it has a capital and -1 if it has none."""
    texts = (
        row.text for rows in cells(source, language).values() for row in drawn(rows, COUNTED_WORDS)
    )
    # A text that is all in one case shows nothing.
    cased = (text for text in texts if not text.islower() and not text.isupper())
    words = [word for text in cased for word in _WITHIN_A_SENTENCE.findall(text)]
    offsets, keys = Vocabulary.keys_of(pack(words))
    return keys, np.repeat([1.0 if word[0].isupper() else -1.0 for word in words], np.diff(offsets))


def names_among(words: Vocabulary, language: str, sources: list[str]) -> Flags:
    """A name is a word that the sources mostly give a capital, as German does every noun."""
    keys, votes = map(np.concatenate, zip(*(_capitals(s, language) for s in sources), strict=True))
    known = np.isin(keys, words.keys)
    return np.bincount(words.keys.searchsorted(keys[known]), votes[known], len(words.keys)) > 0
