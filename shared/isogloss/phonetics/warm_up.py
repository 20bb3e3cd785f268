"""Compile this package's kernels ahead of their first use."""

import numpy as np

from isogloss.phonetics.alignment.costs import cost_matrix
from isogloss.phonetics.alignment.paths import align_pairs, count_columns
from isogloss.phonetics.atlas.aggregation import aggregate, resampled_totals
from isogloss.phonetics.atlas.words import Word, word_distances
from isogloss.phonetics.sounds.segments import segment
from isogloss.schemas.phonetics.atlases import DistanceOptions


def warm_up() -> None:
    """Call each kernel once, for short forms and for long ones."""
    forms = segment(["ta", "da", "ta" * 40])
    costs = cost_matrix(forms.segments)
    align_pairs(forms, costs, [0], [1])
    count_columns(forms, costs, np.array([[0, 1]], dtype=np.int32), np.ones(1))
    words = [Word(0, np.arange(n), np.arange(n) // (n - 1), np.arange(n)) for n in (2, 3)]
    found = list(word_distances(words, forms, costs, DistanceOptions()))
    aggregate(found, 2)
    resampled_totals(found, np.ones((1, 2), dtype=np.float32), 2)
