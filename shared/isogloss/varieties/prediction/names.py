"""Keeps the names in a short text from making a starter model sure.

Whoever writes of Singapore may live there, or may be going on holiday. So a short text is read with
its names and without them, and its probabilities are a mixture of the two readings.
"""

from typing import NamedTuple

import numpy as np

from isogloss.arrays import Codes, Flags, Integers, Singles
from isogloss.features.base import Occurrences
from isogloss.varieties.prediction.calibration import softmax

_SENTENCE, _PASSAGE = 40, 80
"""Up to the first length in words, the readings can weigh the same. From the second, names count in
full, since a passage has several and most are near its writer's home."""


class Nameless(NamedTuple):
    """The second reading of the short texts that have a name."""

    rows: Integers
    terms: Singles


def short_and_named(found: Occurrences, names: Flags, words: Codes) -> Integers:
    """The texts to read again. `names` says which of the words that were found are names."""
    named = np.diff(np.flatnonzero(names).searchsorted(found.offsets)) > 0
    return np.flatnonzero(named & (words < _PASSAGE))


def mixed(whole: Singles, nameless: Singles, words: Codes) -> tuple[Singles, Singles]:
    """The log-odds of the mixture of two readings, and how much of the names' weight it keeps.

    The surer the whole text is, the more it is doubted, and the more again if its names point
    away from the rest of it. A name that agrees earns nothing, since people visit their neighbours.
    """
    one, other, names = (
        softmax(own.astype(np.float64)) for own in (whole, nameless, whole - nameless)
    )
    doubt = np.interp(words, [_SENTENCE, _PASSAGE], [0.5, 0]) * one.max(axis=1)
    agreement = np.minimum((names * other).sum(axis=1) * other.shape[1], 1)
    logits = np.log(((1 - doubt) * agreement)[:, None] * one + doubt[:, None] * other + 1e-300)
    full, kept = (
        own - own.mean(axis=1, keepdims=True) for own in (whole - nameless, logits - nameless)
    )
    heed = (kept * full).sum(axis=1) / np.maximum(np.square(full).sum(axis=1), 1e-9)
    return (nameless + kept).astype(np.float32), heed.clip(0, 1).astype(np.float32)
