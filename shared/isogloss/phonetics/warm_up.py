"""Compile this package's kernels ahead of their first use."""

import numpy as np

from isogloss.phonetics.acoustics.warping import warped_distances
from isogloss.phonetics.alignment.cost_tables import phonetic_costs
from isogloss.phonetics.alignment.costs import cost_matrix, priced
from isogloss.phonetics.alignment.pairwise import FormComparer
from isogloss.phonetics.alignment.paths import align_columns, align_pairs, count_columns
from isogloss.phonetics.atlas.aggregation import aggregate, resampled_totals
from isogloss.phonetics.atlas.words import Word, between_cells, distinct_forms
from isogloss.phonetics.sounds.segments import segment


def warm_up() -> None:
    """Call each kernel once, for short forms and for long ones."""
    forms = segment(["ta", "da", "ta" * 40])
    costs = cost_matrix(forms.segments)
    align_pairs(forms, costs, [0], [1])
    align_pairs(*priced(forms, table=phonetic_costs()), [0], [1])
    count_columns(forms, costs, np.array([[0, 1]], dtype=np.int32), np.ones(1))
    words = [Word(0, np.arange(n), np.arange(n) // (n - 1), np.arange(n)) for n in (2, 3)]
    empty = np.empty(0, np.int64)
    distinct_forms(forms.codes, forms.offsets, empty, empty)
    comparer = FormComparer(forms, costs, "alignment")
    found = [between_cells(word, comparer.distances(word.forms), "paired") for word in words]
    align_columns(np.zeros((2, 2), np.int64))
    warped_distances([np.ones((2, 2), np.float32)] * 2)
    aggregate(found, 2)
    resampled_totals(found, np.ones((1, 2), dtype=np.float32), 2)
