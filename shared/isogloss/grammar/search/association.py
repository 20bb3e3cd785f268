"""ΔP between neighbouring fillers (Dunn 2019, 2.2)."""

from itertools import product

import numpy as np
from numpy.typing import ArrayLike, NDArray

from isogloss.grammar.lookup import Keys, Lookup, frequent
from isogloss.grammar.slots.lexicon import Fillers
from isogloss.progress import Progress, silent

FEWEST_PAIRS = 10
UNSEEN = np.float32(-2)
"""The score of a transition that was seen too seldom, which is below any ΔP."""


def delta_p(
    pairs: ArrayLike, left: ArrayLike, right: ArrayLike, words: int
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """ΔP from left to right and from right to left, given the counts of XY, of X and of Y.

    Each runs from -1 to 1, and is 0 where one filler says nothing about the other.
    """
    a = np.asarray(pairs, np.float64)
    b, c = np.subtract(left, a), np.subtract(right, a)
    d = words - a - b - c
    return a / (a + c) - b / np.maximum(b + d, 1), a / (a + b) - c / np.maximum(c + d, 1)


def _pairs(left: NDArray[np.int32], right: NDArray[np.int32]) -> Keys:
    keys: Keys = (left.astype(np.int64) << 32 | right).view(np.uint64)
    return keys


class Association:
    """The larger ΔP of each pair of fillers that stand side by side often enough."""

    def __init__(self, fillers: Fillers, progress: Progress = silent) -> None:
        singles = np.sum([np.bincount(kind, minlength=fillers.max() + 1) for kind in fillers.T], 0)
        words = int(np.count_nonzero(fillers[:, 0]))
        self._tables: list[tuple[Lookup, NDArray[np.float32]]] = []
        for done, (one, other) in enumerate(product(range(3), repeat=2)):
            progress(done / 9, "Measuring association")
            keys, counts = frequent(_pairs(fillers[:-1, one], fillers[1:, other]), FEWEST_PAIRS)
            left, right = np.divmod(keys.view(np.int64), 1 << 32)
            real = (left > 0) & (right > 0)
            both = delta_p(counts[real], singles[left[real]], singles[right[real]], words)
            scores = np.append(np.maximum(*both), UNSEEN).astype(np.float32)
            self._tables.append((Lookup(keys[real]), scores))

    def transitions(self, fillers: Fillers) -> NDArray[np.float32]:
        """Shape (words, 3, 3): from each kind of filler of a word to each kind of the next."""
        out = np.full((len(fillers), 3, 3), UNSEEN)
        kinds = product(range(3), repeat=2)
        for (one, other), (lookup, scores) in zip(kinds, self._tables, strict=True):
            out[:-1, one, other] = scores[
                lookup.find(_pairs(fillers[:-1, one], fillers[1:, other]))
            ]
        return out
