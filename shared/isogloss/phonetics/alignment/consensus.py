"""Aligning two forms with the help of other forms of the same word.

Two segments probably correspond if they align with the same segments elsewhere. The idea is that of
T-Coffee (Notredame, Higgins & Heringa 2000).
"""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from isogloss import limits
from isogloss.phonetics.alignment.costs import Costs
from isogloss.phonetics.alignment.paths import Paths, align_pairs, count_columns
from isogloss.phonetics.sounds.segments import Segmented

_ROUNDS = 3


def align_by_consensus(
    forms: Segmented, costs: Costs, first: ArrayLike, second: ArrayLike
) -> Paths:
    """As `align_pairs`, where all of `forms` are of one word.

    An alignment may then cost more than the cheapest one.
    """
    spellings: dict[bytes, int] = {}
    keys = [forms[form].tobytes() for form in range(len(forms))]
    own = np.array([spellings.setdefault(key, len(spellings)) for key in keys])
    sounds = np.concatenate([[0], np.frombuffer(b"".join(spellings), np.int32)])
    where = "segments in the different forms of one word"
    limits.check(len(sounds) - 1, limits.SEGMENT_TYPES, where, "Give fewer forms.")

    # Each place in each form gets a code of its own, so that it can have its own costs.
    offsets = np.cumsum([0, *(len(key) // 4 for key in spellings)])
    places = replace(forms, codes=np.arange(1, len(sounds), dtype=np.int32), offsets=offsets)
    plain = Costs(costs.values[np.ix_(sounds, sounds)], costs.allowed[np.ix_(sounds, sounds)])
    pairs = np.column_stack(np.triu_indices(len(spellings), 1)).astype(np.int32)
    worth, guided = 2 * np.median(costs.values[0, np.unique(sounds[1:])]), plain
    for _ in range(_ROUNDS):
        met = count_columns(places, guided, pairs, np.ones(len(pairs)))[1:, 1:].astype(np.float32)
        np.fill_diagonal(met, 1)
        shared, partners = met @ met, np.sqrt(met.sum(axis=0, dtype=np.float64))
        agreement = shared / np.outer(partners, partners)
        bonus = np.pad(np.rint(worth * (agreement - 0.5)).astype(np.int64), (1, 0))
        guided = Costs(plain.values - bonus, plain.allowed)
    found = align_pairs(places, guided, own[np.asarray(first)], own[np.asarray(second)])
    return Paths.of(sounds[found.codes].astype(np.int32), found.length, costs)
