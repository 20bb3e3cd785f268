"""Comparing many pairs of forms, most of which repeat."""

from dataclasses import replace

import numpy as np

from isogloss.arrays import Floats, Integers
from isogloss.phonetics import UNIT, Costs, Segmented, align_pairs

_PAIRS_AT_ONCE = 200_000


def distinct(first: Integers, second: Integers) -> tuple[Integers, Integers, Integers]:
    """The different pairs, and which of them each given pair is."""
    keys, inverse = np.unique(first.astype(np.int64) << 32 | second, return_inverse=True)
    return keys >> 32, keys & 0xFFFFFFFF, inverse


def distances(forms: Segmented, costs: Costs, first: Integers, second: Integers) -> Floats:
    """The cost of each pair over the length of its longest optimal alignment."""
    first, second, inverse = distinct(np.minimum(first, second), np.maximum(first, second))
    found, costs = np.empty(len(first)), replace(costs, finer=None)  # ties are equally far
    for start in range(0, len(first), _PAIRS_AT_ONCE):
        part = slice(start, start + _PAIRS_AT_ONCE)
        paths = align_pairs(forms, costs, first[part], second[part])
        found[part] = paths.cost / (UNIT * paths.length)
    return found[inverse]
